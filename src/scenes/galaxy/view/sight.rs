//! Where a body is on the screen: shaders/galaxy/view/sight.wgsl, for taps and pictures in software.

use glam::{Vec2, Vec3};

use super::Look;

#[derive(Clone, Copy)]
pub struct Sight {
    pub pixel: Vec2,
    /// From the eye.
    pub distance: f32,
}

impl Look {
    /// `offset` is from the anchor. Anything within `margin` pixels of the screen is seen.
    pub fn sight(&self, offset: Vec3, margin: f32) -> Option<Sight> {
        let from_aim = offset - self.aim;
        let across = Vec2::new(from_aim.dot(self.right), from_aim.dot(self.down));
        let depth = from_aim.dot(self.forward) + self.distance;
        let pixel = self.centre + across * (self.focal / depth);
        let is_within = |at: f32, side: f32| at >= -margin && at < side + margin;
        (depth > 0.0 && is_within(pixel.x, self.size.x) && is_within(pixel.y, self.size.y))
            .then(|| Sight { pixel, distance: across.extend(depth).length() })
    }

    /// A body's light relative to that at the reference distance.
    pub fn nearness(&self, seen: Sight) -> f32 {
        let squared = seen.distance * seen.distance;
        let blurred = squared + 200.0 * self.spacing * self.spacing;
        (self.reference * self.reference / blurred * (squared / blurred)).min(200.0)
    }
}
