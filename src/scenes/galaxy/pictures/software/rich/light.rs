//! How light is given and dimmed: what the rich picture takes from shaders/galaxy/view/{look,sight,tint}.wgsl.

use freefall_cpu::pictures::smoothstep;
use glam::{Vec3, vec3};

use crate::scenes::galaxy::view::{Look, Sight};

/// M☉ / pc³.
pub const CLOUD_DENSITY: f32 = 0.04;
pub const REDDENING: Vec3 = vec3(0.78, 1.0, 1.3);

pub fn luminosity(age: f32) -> f32 {
    ((age + 12.0) / 5000.0).powf(-0.66)
}

/// From 0 outside the galaxy to 1 in its midst.
pub fn immersion(look: &Look) -> f32 {
    smoothstep(0.0, 1.0, 1.0 - look.distance / (1.2 * look.extent))
}

/// How far past the camera's target, in extents.
pub fn depth_of(look: &Look, seen: Sight) -> f32 {
    ((seen.distance - look.distance) / look.extent).clamp(-4.0, 4.0)
}

/// How much light gets through dust of optical depth `dust`, from `behind` extents beyond its middle.
pub fn transmission(dust: f32, behind: f32) -> Vec3 {
    let depth = dust / (1.0 + dust / 9.0) * REDDENING + 1e-3;
    let through = (-depth).exp();
    let among = (1.0 - through) / depth;
    let side = (behind * 12.0 + 0.35).max((dust / 25.0 - 1.0).min(0.93)).clamp(-1.0, 1.0);
    if side > 0.0 { among.lerp(through, side) } else { among.lerp(Vec3::ONE, -0.8 * side) }
}
