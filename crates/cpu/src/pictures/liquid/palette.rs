//! The colours of liquids, inks and scales, after look.wgsl.

use freefall_model::scenes::fluid::liquid::LiquidParticle;
use glam::{Vec3, vec3};

use crate::pictures::saturate;

pub const LIQUIDS: [Vec3; 3] = [vec3(0.03, 0.42, 0.85), vec3(0.95, 0.66, 0.06), vec3(0.62, 0.13, 0.02)];
const INKS: [Vec3; 3] = [vec3(1.0, 0.07, 0.36), vec3(1.0, 0.72, 0.1), vec3(0.06, 0.95, 0.5)];
/// In sRGB.
const SCALE: [Vec3; 5] = [
    vec3(0.11, 0.16, 0.42),
    vec3(0.16, 0.42, 0.75),
    vec3(0.18, 0.72, 0.7),
    vec3(0.7, 0.87, 0.4),
    vec3(1.0, 0.96, 0.75),
];

/// Inks mix as filters do, by multiplying.
pub fn tint(particle: &LiquidParticle) -> Vec3 {
    let (liquid, dye) = (LIQUIDS[particle.liquid().unwrap_or_default() as usize], particle.dye);
    if dye == Vec3::ZERO {
        return liquid;
    }
    let inked = dye.x * INKS[0].ln() + dye.y * INKS[1].ln() + dye.z * INKS[2].ln();
    (saturate(1.0 - dye.element_sum()) * liquid.ln() + inked).exp()
}

pub fn foam_of(particle: &LiquidParticle) -> f32 {
    (particle.traits >> 16) as f32 / f32::from(u16::MAX)
}

pub fn scale_colour(share: f32) -> Vec3 {
    let place = 4.0 * saturate(share);
    let stop = (place as usize).min(3);
    SCALE[stop].lerp(SCALE[stop + 1], place - stop as f32).powf(2.2)
}
