//! Keeps particles out of the floaters, which have already moved.

use freefall_model::scenes::fluid::liquid::{Floater, FloaterOutline};
use glam::Vec2;

use crate::liquid::constants::{SAFE_STRIDE, SKIN};

/// A floater after this step, and before it.
pub struct Obstacle<'a> {
    pub after: Floater,
    before: Floater,
    outline: &'a FloaterOutline,
    /// How far from its centre it may have touched anything.
    pub reach: f32,
}

impl<'a> Obstacle<'a> {
    pub fn new((after, outline): (&Floater, &'a FloaterOutline)) -> Self {
        let (velocity, facing) =
            (after.motion.truncate(), after.facing.rotate(Vec2::from_angle(-after.motion.z)));
        let before = Floater { centre: after.centre - velocity, facing, ..*after };
        Self { after: *after, before, outline, reach: outline.half_size.length() + velocity.length() + SKIN }
    }

    /// What is left of a particle's displacement and velocity. It goes in the floater's own frame, where nothing
    /// moves, so not even a thin hull at speed lets it through. `chance` is from 0 to 1.
    pub fn skirt(
        &self,
        position: Vec2,
        displacement: Vec2,
        mut velocity: Vec2,
        chance: impl Fn() -> f32,
    ) -> Option<[Vec2; 2]> {
        let Self { after, before, outline, .. } = self;
        let mut own = before.own_place(position);
        let mut left = after.own_place(position + displacement) - own;
        let reach = left.length() + SKIN;
        let mut near = outline
            .is_within_reach(own, reach)
            .then(|| outline.near(own))
            .filter(|near| near.distance <= reach)?;
        if near.distance < 0.0 {
            // The floater has just been put over it.
            own += near.normal * (chance() * (-near.distance).min(1.0) - near.distance);
        }
        for _ in 0..24 {
            if left == Vec2::ZERO {
                break;
            }
            let stride = left.clamp_length_max(near.distance.max(SAFE_STRIDE));
            (left, own) = (left - stride, own + stride);
            near = outline.near(own);
            if near.distance < SKIN {
                own += near.normal * (SKIN - near.distance);
                left -= near.normal * left.dot(near.normal).min(0.0);
                let normal = after.facing.rotate(near.normal);
                let advance = after.motion.dot(normal.extend(own.perp_dot(near.normal)));
                velocity += normal * (advance - velocity.dot(normal)).max(0.0);
            }
        }
        Some([after.centre + after.facing.rotate(own) - position, velocity])
    }
}
