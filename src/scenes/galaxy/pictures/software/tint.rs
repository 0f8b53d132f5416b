//! The colour of a body: shaders/galaxy/view/tint.wgsl.

use freefall_cpu::pictures::saturate;
use freefall_model::scenes::galaxy::body::{Kind, Life};
use freefall_model::scenes::galaxy::params::Colouring;
use glam::{Vec3, Vec4, vec3};

use crate::scenes::galaxy::view::Look;

const STARLIGHT: [Vec3; 3] = [vec3(1.42, 0.92, 0.50), vec3(0.86, 0.99, 1.42), vec3(0.42, 0.92, 2.5)];
const BY_AGE: [Vec3; 3] = [vec3(2.2, 0.42, 0.2), vec3(1.4, 1.0, 0.2), vec3(0.2, 1.1, 2.6)];
const BY_SPEED: [Vec3; 3] = [vec3(0.15, 0.5, 2.8), vec3(1.7, 0.42, 1.2), vec3(1.9, 1.15, 0.15)];
const BY_LINE_OF_SIGHT: [Vec3; 3] = [vec3(0.05, 0.55, 3.4), vec3(0.75, 0.85, 0.7), vec3(2.8, 0.16, 0.08)];
const BY_GALAXY: [Vec3; 8] = [
    vec3(1.9, 0.85, 0.25),
    vec3(0.25, 1.0, 2.4),
    vec3(0.5, 1.3, 0.55),
    vec3(2.0, 0.45, 1.7),
    vec3(0.15, 1.3, 1.3),
    vec3(2.6, 0.35, 0.3),
    vec3(1.2, 1.15, 0.1),
    vec3(0.95, 0.65, 2.8),
];
const AGELESS_GAS: Vec3 = vec3(0.1, 0.3, 0.2);

fn ramp([low, middle, high]: &[Vec3; 3], along: f32) -> Vec3 {
    if along < 0.5 {
        low.lerp(*middle, saturate(2.0 * along))
    } else {
        middle.lerp(*high, saturate(2.0 * along - 1.0))
    }
}

pub fn starlight(youth: f32) -> Vec3 {
    ramp(&STARLIGHT, youth)
}

/// Myr.
pub fn age_of(look: &Look, life: Life) -> f32 {
    (look.now - life.since).max(0.0)
}

pub fn youth(age: f32) -> f32 {
    saturate((11_000.0 / (age + 30.0)).log2() / 7.0)
}

/// `None` where the colouring is the natural one.
pub fn false_colour(look: &Look, life: Life, velocity: Vec4) -> Option<Vec3> {
    let is = |colouring: Colouring| look.colouring == colouring as u32;
    if is(Colouring::Natural) {
        None
    } else if is(Colouring::Age) {
        Some(if life.kind() == Kind::Gas {
            AGELESS_GAS
        } else {
            ramp(&BY_AGE, 1.3 * youth(age_of(look, life)))
        })
    } else if is(Colouring::Speed) {
        Some(ramp(&BY_SPEED, velocity.truncate().length() / look.fast))
    } else if is(Colouring::LineOfSight) {
        Some(ramp(&BY_LINE_OF_SIGHT, 0.5 + velocity.truncate().dot(look.forward) / look.fast))
    } else {
        Some(BY_GALAXY[life.member() as usize % BY_GALAXY.len()])
    }
}
