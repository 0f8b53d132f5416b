//! Water in three dimensions: its tanks, what is put into them, and what its kernels are told.
//! x runs along a tank, y up and z towards the viewer.

pub mod layout;
pub mod marin;
pub mod scale;
pub mod sight;
pub mod tank;
pub mod things;

use glam::{Vec2, Vec3};

/// What the page sees of it.
pub struct Status<'a> {
    pub can_undo: bool,
    /// Metres at the two gauges, after each of the first steps.
    pub heights: &'a [Vec2],
    /// Whether anything but the usual gravity has acted on the water during those steps.
    pub is_disturbed: bool,
}

/// Metres, and metres a second.
#[derive(Clone, Copy)]
pub enum Brush {
    /// Along a line, whose direction has changed by `swing` in this step.
    Stir {
        line: sight::Ray,
        radius: f32,
        swing: Vec3,
    },
    Drain {
        line: sight::Ray,
        radius: f32,
    },
    Pour {
        centre: Vec3,
        radius: f32,
        velocity: Vec3,
    },
}
