//! Moves a particle that is near a wall, without ever letting it through.

use glam::Vec2;

use super::constants::{SAFE_STRIDE, SKIN};
use super::walls::Clearances;
use crate::random::random;

/// Uniform in a square of side 2.
pub fn scattered(key: u32, stream: u32) -> Vec2 {
    2.0 * Vec2::new(random(key, 2 * stream), random(key, 2 * stream + 1)) - 1.0
}

#[inline]
fn along_wall(vector: Vec2, outward: Vec2) -> Vec2 {
    vector - outward * vector.dot(outward).min(0.0)
}

impl Clearances {
    #[inline]
    fn in_tank(&self, position: Vec2) -> Vec2 {
        position.clamp(Vec2::splat(SKIN), self.size.as_vec2() - SKIN)
    }

    /// For a particle over which a wall has just been drawn: the nearest way out, or failing that, any.
    pub fn escape(&self, position: Vec2, key: u32) -> Vec2 {
        let wall = self.wall_near(position);
        let nearest = wall.outward() * (0.5 * random(key, 0) + SKIN - wall.distance);
        let others = (1..24).map(|attempt| scattered(key, attempt) * (0.5 * attempt as f32).exp2());
        let mut places = std::iter::once(nearest).chain(others).map(|jump| self.in_tank(position + jump));
        places.find(|place| self.wall_near(*place).distance >= 0.0).unwrap_or(position)
    }

    /// The position and the velocity after going as far along `displacement` as walls allow.
    pub fn travel(&self, mut position: Vec2, mut velocity: Vec2, displacement: Vec2) -> (Vec2, Vec2) {
        let (mut left, mut wall) = (displacement, self.wall_near(position));
        for _ in 0..48 {
            if left == Vec2::ZERO {
                break;
            }
            let stride = left.clamp_length_max(wall.distance.max(SAFE_STRIDE));
            left -= stride;
            let mut next = self.in_tank(position + stride);
            wall = self.wall_near(next);
            if wall.distance < SKIN {
                let outward = wall.outward();
                next = self.in_tank(next + outward * (SKIN - wall.distance));
                (left, velocity) = (along_wall(left, outward), along_wall(velocity, outward));
                wall = self.wall_near(next);
                if wall.distance < 0.0 {
                    // Wedged in a corner.
                    break;
                }
            }
            position = next;
        }
        (position, velocity)
    }
}
