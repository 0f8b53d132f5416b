//! Where the tank lies on the screen.

use glam::{Vec2, vec2};

use crate::input::Viewport;

/// CSS pixels around the tank.
const MARGIN: f32 = 8.0;

/// The part of the screen that the tank may fill. CSS pixels.
#[derive(Clone, Copy)]
pub struct Framing {
    pub screen: Vec2,
    /// The middle of its bottom edge.
    foot: Vec2,
    room: Vec2,
}

impl Framing {
    pub fn new(viewport: &Viewport) -> Self {
        let (top_left, bottom_right) = (viewport.clear_min + MARGIN, viewport.clear_max - MARGIN);
        Self {
            screen: viewport.size.max(Vec2::ONE),
            foot: vec2(top_left.midpoint(bottom_right).x, bottom_right.y),
            room: (bottom_right - top_left).max(Vec2::ONE),
        }
    }

    /// Height over width.
    pub fn aspect(&self) -> f32 {
        self.room.y / self.room.x
    }

    /// CSS pixels a metre along each axis, for a tank of this size. The screen's y points down.
    fn scale(&self, tank: Vec2) -> Vec2 {
        (self.room / tank).min_element() * vec2(1.0, -1.0)
    }

    /// The place in the tank, in metres, that lies under a point of the screen.
    pub fn place(&self, tank: Vec2, point: Vec2) -> Vec2 {
        (point - self.foot) / self.scale(tank) + vec2(tank.x / 2.0, 0.0)
    }

    /// The inverse of [`Framing::place`].
    pub fn point(&self, tank: Vec2, place: Vec2) -> Vec2 {
        (place - vec2(tank.x / 2.0, 0.0)) * self.scale(tank) + self.foot
    }
}
