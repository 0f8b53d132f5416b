//! What the page asks of the liquid or the sparks, and what it sees of the liquid.

use glam::Vec2;

use super::dam;
use super::sketchbook::Sketchbook;
use super::tools::Tool;

/// The sparks follow only the first two.
pub enum Command {
    /// Overrides the link's tool.
    Pick(Option<Tool>),
    /// Gravity from a tilted device, which overrides the dial.
    SenseGravity(Option<Vec2>),
    Undo,
    ClearDrawing,
    /// Carries on from the book's drawing of this preset, and leaves its own there when the run ends.
    KeepIn(Sketchbook),
    /// Brings that book up to date now.
    SaveSketch,
}

pub struct Status<'a> {
    pub can_undo: bool,
    pub dam_log: &'a dam::Log,
    /// How far the liquid reached along the floor after each of the first steps. Metres.
    pub fronts: &'a [f32],
}
