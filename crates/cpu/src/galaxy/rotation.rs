//! Measures the rotation curve about the z axis: how fast the bodies in each ring go round, and how
//! hard the disc, the bulge and the dark matter pull there.

use std::f32::consts::{FRAC_PI_2, TAU};

use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::rotation::{Ring, rings};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::halo_field::{HaloField, pull_of_all};
use super::{Bodies, Galaxy};
use crate::parallel;
use crate::random::random;

/// More bodies than this are sampled.
pub const MOST_MEASURED: usize = 131_072;
/// The rigid haloes' pull is averaged over this many points of a ring.
const POINTS: u32 = 64;

/// The inward pull of a unit mass, averaged over four points of a ring.
fn inward_pull(place: Vec3, radius: f32, direction: Vec2, softening_squared: f32) -> f32 {
    let along = place.truncate().length() * Vec4::new(direction.x, direction.y, -direction.x, -direction.y);
    let squared = (place.length_squared() + radius * radius - 2.0 * radius * along).max(Vec4::ZERO);
    let softened = squared + softening_squared;
    0.25 * ((radius - along) / softened / softened.sqrt()).element_sum()
}

fn inward_halo_pull(haloes: &[HaloField], radius: f32) -> f32 {
    let outwards = (0..POINTS).map(|point| Vec2::from_angle(TAU * point as f32 / POINTS as f32).extend(0.0));
    -outwards.map(|outward| pull_of_all(haloes, radius * outward).dot(outward)).sum::<f32>() / POINTS as f32
}

impl Galaxy {
    pub(super) fn measure_rotation(&self, extent: f64) -> Vec<Ring> {
        let rings = rings(extent);
        let width = rings[0].radius;
        parallel::map(rings.into_iter().zip(0..), |(ring, index)| self.measure_ring(ring, index, width))
    }

    fn measure_ring(&self, mut ring: Ring, index: u32, width: f32) -> Ring {
        let Bodies { positions, velocities, lives, .. } = &self.bodies;
        let (physics, radius) = (self.run.physics(), ring.radius);
        let softening_squared = physics.softening_squared.max(0.01 * width * width);
        // Odd, since a live halo takes every second id.
        let stride = (lives.len() / MOST_MEASURED) | 1;
        let weight = physics.big_g * radius * stride as f32;
        for id in (0..lives.len()).step_by(stride) {
            let (body, life) = (positions[id], lives[id]);
            let direction = Vec2::from_angle(FRAC_PI_2 * random(id as u32, index));
            let squared_speed =
                weight * body.w * inward_pull(body.xyz(), radius, direction, softening_squared);
            if life.kind() == Kind::Dark {
                ring.dark += squared_speed;
            } else if life.is_in_bulge() {
                ring.bulge += squared_speed;
            } else {
                ring.disc += squared_speed;
                if (body.xy().length() - radius).abs() < 0.5 * width {
                    let sums = if life.kind() == Kind::Gas { &mut ring.gas } else { &mut ring.stars };
                    *sums += Vec2::new(body.xy().normalize().perp_dot(velocities[id].xy()), 1.0);
                }
            }
        }
        ring.dark += radius * inward_halo_pull(&HaloField::all(&self.haloes, &physics), radius);
        ring
    }
}
