//! What the user does to a scene, with no trace of the DOM.

use glam::Vec2;

/// Positions are CSS pixels from the canvas's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A finger, pen or mouse button went down. `secondary` is another button than the left, or Shift.
    Press {
        pointer: i32,
        at: Vec2,
        secondary: bool,
    },
    /// A pointer moved, pressed or not.
    Move {
        pointer: i32,
        at: Vec2,
    },
    /// The system took a pointer over, so its gesture was not meant for the scene. A `Release` follows.
    Cancel {
        pointer: i32,
    },
    /// A pointer went up, was cancelled or left the canvas. It may never have been pressed.
    Release {
        pointer: i32,
    },
    /// Positive is away from the scene. Pixels.
    Wheel {
        at: Vec2,
        distance: f32,
    },
    /// A wheel or a trackpad went mainly sideways. Positive scrolls to the right. Pixels.
    SidewaysWheel {
        distance: f32,
    },
    /// `code` is the key's place on the keyboard, as in `KeyboardEvent.code`.
    KeyDown {
        code: String,
        shift: bool,
        repeat: bool,
    },
    KeyUp {
        code: String,
    },
    /// The page lost focus. Whatever was held has been let go.
    Blur,
}

/// The canvas as the user sees it, in CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    pub size: Vec2,
    /// Top left of the part that the page leaves to the scene.
    pub clear_min: Vec2,
    /// Bottom right of that part.
    pub clear_max: Vec2,
    pub reduced_motion: bool,
}

impl Viewport {
    pub fn uncovered(size: Vec2) -> Self {
        Self { size, clear_min: Vec2::ZERO, clear_max: size, reduced_motion: false }
    }

    pub fn clear_size(&self) -> Vec2 {
        (self.clear_max - self.clear_min).max(Vec2::ONE)
    }

    pub fn clear_centre(&self) -> Vec2 {
        (self.clear_min + self.clear_max) / 2.0
    }
}
