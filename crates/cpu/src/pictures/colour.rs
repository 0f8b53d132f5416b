//! From light to bytes, as in shaders/common/colour.wgsl.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};

/// Enough that neighbours differ by half an 8-bit level at most, near black.
const LEVELS: usize = 8192;

static ENCODED: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let encode =
        |light: f32| if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (0..=LEVELS).map(|level| encode(level as f32 / LEVELS as f32)).collect()
});

#[inline]
pub fn encode_srgb(light: Vec3) -> Vec3 {
    let table = ENCODED.as_slice();
    light.map(|light| table[((light * LEVELS as f32 + 0.5) as usize).min(LEVELS)])
}

/// From 0 to 1, and far from that of the pixels around.
#[inline]
pub fn noise(pixel: Vec2) -> f32 {
    let fract = |value: f32| value - (value as i32) as f32;
    fract(52.982_918 * fract(pixel.dot(vec2(0.067_110_56, 0.005_837_15))))
}

/// `rounding` is 0.5, or [`noise`] to hide banding.
#[inline]
pub fn to_bytes(srgb: Vec3, rounding: f32) -> [u8; 4] {
    let levels = 255.0 * srgb + rounding;
    [levels.x as u8, levels.y as u8, levels.z as u8, u8::MAX]
}
