//! Moves the floaters, and keeps them out of the walls and out of each other.

use std::f32::consts::TAU;

use freefall_model::scenes::fluid::liquid::{Floater, FloaterOutline, LiquidStep, Nearest};
use glam::{Vec2, Vec3, Vec4Swizzles};

use crate::liquid::constants::{FASTEST, FEELERS, FRICTION, GAP, ROUNDS};
use crate::liquid::walls::Clearances;

/// A point of one floater that may meet something in this step.
struct Contact {
    point: Vec2,
    /// Away from what it meets.
    normal: Vec2,
    /// So far, along the normal and across it.
    impulse: [f32; 2],
    one: usize,
    /// `one` again for a wall.
    other: usize,
    /// The least speed along the normal.
    parting: f32,
}

/// In its own frame: a place on its line and the radius there, or for a ball a place on its surface.
fn feeler(outline: &FloaterOutline, number: u32) -> (Vec2, f32) {
    let count = outline.edge_count;
    let edge = outline.edges[(number % count) as usize];
    if count == 1 && edge.xy() == edge.zw() {
        return (edge.xy() + outline.radius * Vec2::from_angle(TAU * number as f32 / FEELERS as f32), 0.0);
    }
    let share = (number / count) as f32 / (FEELERS / count - 1) as f32;
    (edge.xy().lerp(edge.zw(), share.min(1.0)), outline.radius)
}

fn glass_near(place: Vec2, size: Vec2) -> Nearest {
    let gaps = place.min(size - place);
    let axis = usize::from(gaps.x >= gaps.y);
    Nearest { normal: Vec2::AXES[axis] * (size - 2.0 * place)[axis].signum(), distance: gaps[axis] }
}

fn feel(
    floaters: &[Floater],
    outlines: &[FloaterOutline],
    tank: &LiquidStep,
    walls: Option<&Clearances>,
) -> Vec<Contact> {
    let bodies = || floaters.iter().zip(outlines);
    let speed_of = |(floater, outline): (&Floater, &FloaterOutline)| {
        floater.motion.truncate().length() + floater.motion.z.abs() * outline.half_size.length()
    };
    let (fastest, mut contacts) = (bodies().map(speed_of).fold(0.0, f32::max), Vec::new());
    for (one, body @ (floater, outline)) in bodies().enumerate() {
        for number in 0..FEELERS {
            let (own, radius) = feeler(outline, number);
            let place = floater.centre + floater.facing.rotate(own);
            let reach = radius + GAP + 1.0 + speed_of(body) + fastest;
            let (mut nearest, mut other) = (glass_near(place, tank.size.as_vec2()), one);
            if let Some(wall) =
                walls.map(|walls| walls.wall_near(place)).filter(|wall| wall.distance < nearest.distance)
                && wall.outward() != Vec2::ZERO
            {
                nearest = Nearest { normal: wall.outward(), distance: wall.distance };
            }
            for (which, (floater, outline)) in bodies().enumerate().filter(|(which, _)| *which != one) {
                let near = floater.near(outline, place, reach);
                if near.distance < nearest.distance {
                    (nearest, other) = (near, which);
                }
            }
            let Nearest { normal, distance } = nearest;
            if distance < reach && normal != Vec2::ZERO {
                // It may close a gap in this step, but no more. An overlap is undone gently.
                let gap = distance - radius - GAP;
                let parting = if gap < 0.0 { (-0.2 * gap).min(0.02 * tank.top_speed) } else { -gap };
                contacts.push(Contact {
                    point: place - radius * normal,
                    normal,
                    impulse: [0.0; 2],
                    one,
                    other,
                    parting,
                });
            }
        }
    }
    contacts
}

impl Contact {
    /// Presses, and then rubs as hard as that allows.
    fn push(&mut self, floaters: &mut [Floater], outlines: &[FloaterOutline]) {
        let Self { point, normal, one, other, parting, .. } = *self;
        for (axis, (direction, speed)) in [(normal, parting), (normal.perp(), 0.0)].into_iter().enumerate() {
            let on_one = floaters[one].load_of(point, direction);
            let on_other = floaters[other].load_of(point, -direction) * f32::from(other != one);
            let (give_of_one, give_of_other) = (outlines[one].give * on_one, outlines[other].give * on_other);
            let lack = speed - on_one.dot(floaters[one].motion) - on_other.dot(floaters[other].motion);
            let free = self.impulse[axis] + lack / (on_one.dot(give_of_one) + on_other.dot(give_of_other));
            let grip = FRICTION * self.impulse[0];
            let next = if axis == 0 { free.max(0.0) } else { free.max(-grip).min(grip) };
            let change = next - std::mem::replace(&mut self.impulse[axis], next);
            floaters[one].motion += change * give_of_one;
            floaters[other].motion += change * give_of_other;
        }
    }
}

/// `reach` is that of its furthest point.
fn limited(motion: Vec3, speed: f32, reach: f32) -> Vec3 {
    let spin = (speed / reach).min(0.3);
    motion.truncate().clamp_length_max(speed).extend(motion.z.max(-spin).min(spin))
}

pub fn settle(
    floaters: &mut [Floater],
    outlines: &[FloaterOutline],
    tank: &LiquidStep,
    walls: Option<&Clearances>,
) {
    floaters.iter_mut().for_each(|floater| floater.support = -floater.motion);
    let mut contacts = feel(floaters, outlines, tank, walls);
    for _ in 0..ROUNDS {
        contacts.iter_mut().for_each(|contact| contact.push(floaters, outlines));
    }
    for (floater, outline) in floaters.iter_mut().zip(outlines) {
        let reach = outline.half_size.length();
        // A blow is over by the next step, so only as much as a weight needs is carried on.
        floater.support = limited(floater.motion + floater.support, 2.0 * tank.gravity.length(), reach);
        floater.motion = limited(floater.motion, FASTEST * tank.top_speed, reach);
        floater.centre = (floater.centre + floater.motion.truncate()).clamp(Vec2::ZERO, tank.size.as_vec2());
        floater.facing = floater.facing.rotate(Vec2::from_angle(floater.motion.z)).normalize();
    }
}
