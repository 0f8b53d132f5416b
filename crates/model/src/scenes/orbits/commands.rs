//! What the page's components ask of Orbits, and what they see of it.

use glam::{DMat3, Vec2};

use super::edit::{Edit, Kind};
use super::frame::Follow;
use super::hand::Tool;
use super::run::Run;
use super::watch::Watch;
use super::watch::ruler::Ruler;

pub enum Command {
    Edit(Edit),
    /// In a circular orbit, for a user who cannot point.
    AddFreely(Kind),
    Undo,
    Redo,
    Choose(Option<u32>),
    Follow(Follow),
    /// With this body and its primary.
    TurnWith(Option<u32>),
    Take(Tool),
    Lay(Option<Ruler>),
}

/// Words that lie over the picture.
#[derive(Clone, PartialEq)]
pub struct Label {
    pub text: String,
    /// The middle of its left edge. CSS pixels.
    pub at: Vec2,
    pub is_chosen: bool,
}

pub struct Status<'a> {
    pub run: &'a Run,
    pub watch: &'a Watch,
    pub labels: &'a [Label],
    pub tool: Tool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The length of a CSS pixel in the middle of the view.
    pub pixel_length: f64,
    /// The time that passes in a second, while the run cannot keep up with its steps.
    pub lagging_pace: Option<f64>,
    /// Why the last edit was refused.
    pub refusal: Option<&'a str>,
}

impl Status<'_> {
    pub fn plane(&self) -> DMat3 {
        self.watch.anchor().plane
    }
}
