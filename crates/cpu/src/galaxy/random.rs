//! The random numbers of shaders/common/random.wgsl, so that both engines draw the same lots.

use glam::Vec3;

/// The PCG hash (Jarzynski & Olano 2020).
pub fn hash(value: u32) -> u32 {
    let state = value.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
    let word = ((state >> ((state >> 28) + 4)) ^ state).wrapping_mul(277_803_737);
    (word >> 22) ^ word
}

/// Uniform in [0, 1), the same every time for the same key and stream.
pub fn random(key: u32, stream: u32) -> f32 {
    (hash(key ^ hash(stream)) >> 8) as f32 / 16_777_216.0
}

pub fn random_vector(key: u32) -> Vec3 {
    Vec3::new(random(key, 1), random(key, 2), random(key, 3))
}
