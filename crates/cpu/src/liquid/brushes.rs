//! What fingers, sources and drains do to particles.

use freefall_model::scenes::fluid::liquid::{LiquidBrush, LiquidParticle, LiquidStep};
use freefall_model::scenes::fluid::substance::dye_for;
use glam::Vec2;
use wide::f32x4;

use super::batch::{Motion, in_fours};
use super::lanes::{Vec2x4, at_least, lanes_where, saturate};
use crate::random::random;

/// From 1 along the middle of the brush's path in this step, to 0 at its edge and beyond.
#[inline]
fn grip(brush: &LiquidBrush, position: Vec2x4) -> f32x4 {
    let (path, offset) =
        (Vec2x4::splat(brush.velocity), position - Vec2x4::splat(brush.centre - brush.velocity));
    let aside = offset - path * saturate(offset.dot(path) / at_least(path.dot(path), 1e-12));
    at_least(1.0 - aside.dot(aside) / (brush.radius * brush.radius), 0.0)
}

/// Dye and drains act on `particles`, and the other brushes on their `motion`.
#[inline]
pub fn apply(brush: &LiquidBrush, motion: &mut Motion, particles: &mut [LiquidParticle; 4]) {
    let Motion { position, velocity } = motion;
    let grip = grip(brush, *position);
    let is_held = grip.simd_gt(0.0);
    if is_held.none() {
        return;
    }
    let away = ((*position - Vec2x4::splat(brush.centre)) * (0.3 * brush.radius).recip()).limited(1.0);
    let (thrust, carried) = (away * (brush.strength * grip), Vec2x4::splat(brush.velocity));
    match brush.action {
        LiquidBrush::STIR => *velocity = velocity.lerp(carried, 0.4 * grip),
        LiquidBrush::PUSH => *velocity = *velocity + thrust,
        LiquidBrush::PULL => *velocity = velocity.lerp(carried, 0.08 * grip) - thrust,
        LiquidBrush::DYE => lanes_where(is_held).for_each(|lane| {
            let dye = dye_for(brush.dye, particles[lane].liquid().unwrap_or_default());
            particles[lane].dye = particles[lane].dye.lerp(dye, saturate(2.0 * grip).as_array()[lane]);
        }),
        LiquidBrush::DRAIN => lanes_where(is_held).for_each(|lane| particles[lane].traits = 0),
        _ => {}
    }
}

/// Dyes or drains, for a clock that is stopped.
pub fn dab(particles: &mut [LiquidParticle], brush: &LiquidBrush) {
    in_fours(particles, |_, four| apply(brush, &mut Motion::of(four.each_ref()), four));
}

/// Puts new particles into the lowest vacant slots. A brush's particles fill the strip that its stream covers in
/// one step, and a full pocket takes none.
pub fn pour(
    particles: &mut [LiquidParticle],
    tank: &LiquidStep,
    brushes: &[LiquidBrush],
    is_pocket_full: impl Fn(Vec2) -> bool,
) {
    let newcomers = brushes.iter().flat_map(|brush| (0..brush.count).map(move |rank| (brush, rank as f32)));
    let vacancies = particles.iter_mut().filter(|particle| particle.liquid().is_none());
    for ((brush, rank), slot) in newcomers.take(tank.newcomers as usize).zip(vacancies) {
        let across = 2.0 * (rank * 0.618_034 + random(tank.number, tank.seed)).fract() - 1.0;
        let downstream = (rank + 0.5) / brush.count as f32 - 0.5;
        let sideways = brush.velocity.perp().normalize();
        let position = brush.centre + sideways * across * brush.radius + brush.velocity * downstream;
        *slot = LiquidParticle {
            position: position.clamp(Vec2::ZERO, tank.size.as_vec2()),
            velocity: brush.velocity,
            dye: brush.dye,
            traits: if is_pocket_full(brush.centre) || is_pocket_full(position) {
                0
            } else {
                brush.liquid + 1
            },
        };
    }
}
