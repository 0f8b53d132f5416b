//! The colours of particles and scales, after look.wgsl.

use freefall_model::scenes::fluid::liquid::LiquidParticle;
use freefall_model::scenes::fluid::substance::COLOURS;
use glam::{Vec3, vec3};

use crate::pictures::saturate;

/// In sRGB.
const SCALE: [Vec3; 5] = [
    vec3(0.11, 0.16, 0.42),
    vec3(0.16, 0.42, 0.75),
    vec3(0.18, 0.72, 0.7),
    vec3(0.7, 0.87, 0.4),
    vec3(1.0, 0.96, 0.75),
];

pub fn tint(particle: &LiquidParticle) -> Vec3 {
    let (liquid, dye) = (COLOURS[particle.liquid().unwrap_or_default() as usize], particle.dye);
    if dye == Vec3::ZERO { liquid } else { (liquid * dye.exp()).min(Vec3::ONE) }
}

pub fn foam_of(particle: &LiquidParticle) -> f32 {
    (particle.traits >> 16) as f32 / f32::from(u16::MAX)
}

pub fn scale_colour(share: f32) -> Vec3 {
    let place = 4.0 * saturate(share);
    let stop = (place as usize).min(3);
    SCALE[stop].lerp(SCALE[stop + 1], place - stop as f32).powf(2.2)
}
