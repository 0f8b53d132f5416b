//! Where the tank lies on the screen.

use glam::{Vec2, vec2};

use crate::input::Viewport;

/// CSS pixels around the tank.
const MARGIN: f32 = 8.0;
/// What the clock's controls take of the bottom of the screen.
const CONTROLS: f32 = 60.0;

/// The part of the screen that the tank may fill. CSS pixels.
#[derive(Clone, Copy)]
pub struct Framing {
    pub screen: Vec2,
    /// The middle of its bottom edge.
    foot: Vec2,
    room: Vec2,
}

impl Framing {
    pub fn new(viewport: &Viewport, has_controls: bool) -> Self {
        let below = MARGIN + if has_controls { CONTROLS } else { 0.0 };
        Self {
            screen: viewport.size.max(Vec2::ONE),
            foot: vec2(viewport.clear_centre().x, viewport.clear_max.y - below),
            room: (viewport.clear_size() - vec2(2.0 * MARGIN, MARGIN + below)).max(Vec2::ONE),
        }
    }

    /// Height over width.
    pub fn aspect(&self) -> f32 {
        self.room.y / self.room.x
    }

    /// CSS pixels a metre, for a tank of this size.
    pub fn scale(&self, tank: Vec2) -> f32 {
        (self.room / tank).min_element()
    }

    /// The place in the tank, in metres, that lies under a point of the screen.
    pub fn place(&self, tank: Vec2, point: Vec2) -> Vec2 {
        (point - self.foot) * vec2(1.0, -1.0) / self.scale(tank) + vec2(tank.x / 2.0, 0.0)
    }
}
