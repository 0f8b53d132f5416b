//! The CPU's bodies at one moment, as its pictures and taps see them.

use freefall_model::scenes::galaxy::body::{Body, Kind, Life};
use freefall_model::scenes::galaxy::halo::Halo;
use glam::{Vec2, Vec3, Vec4};

use super::view::{Look, TRAIL_LENGTH};

/// How far from a star a tap finds it, as in shaders/galaxy/visit/pick.wgsl. CSS pixels.
const REACH: f32 = 24.0;

#[derive(Default)]
pub struct Sky {
    pub positions: Vec<Vec4>,
    pub velocities: Vec<Vec4>,
    pub lives: Vec<Life>,
    /// The step that `lives` are from. They change only with it.
    pub lives_step: u64,
    pub haloes: Vec<Halo>,
    /// For each body that leaves one, a ring of the places that it has passed, each with a `w` of 1.
    pub trails: Vec<Vec4>,
}

impl Sky {
    pub fn body(&self, id: u32) -> Option<Body> {
        let id = id as usize;
        Some(Body::unpack(*self.positions.get(id)?, self.velocities[id], self.lives[id]))
    }

    /// Zero for an id that is nobody's.
    pub fn place_of(&self, id: u32) -> Vec3 {
        self.positions.get(id as usize).map_or(Vec3::ZERO, |position| position.truncate())
    }

    /// The same view, but aimed from the origin and not from the followed body.
    pub fn aim(&self, look: &Look) -> Look {
        let followed = self.place_of(look.followed);
        let anchor = followed + look.glide * (self.place_of(look.followed_before) - followed);
        Look { aim: look.aim + anchor, ..*look }
    }

    pub fn mark_trails(&mut self, head: u32) {
        for (trail, position) in self.trails.chunks_mut(TRAIL_LENGTH as usize).zip(&self.positions) {
            trail[(head % TRAIL_LENGTH) as usize] = position.with_w(1.0);
        }
    }

    /// The star nearest to `tap`, which is in CSS pixels. `look` is one from [`Sky::aim`].
    pub fn pick(&self, look: &Look, tap: Vec2) -> Option<u32> {
        let (mut nearest, mut least) = (None, REACH);
        for (id, life) in (0..).zip(&self.lives) {
            let seen = look.sight(self.place_of(id), 0.0).filter(|_| life.kind() == Kind::Star);
            let miss = seen.map_or(REACH, |seen| tap.distance(seen.pixel / look.density));
            if miss < least {
                (nearest, least) = (Some(id), miss);
            }
        }
        nearest
    }
}
