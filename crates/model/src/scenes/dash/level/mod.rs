//! What a level is made of. Its [`code`] travels in links, and its [`file`] is for people to read.

pub mod built_in;
pub mod code;
pub mod file;

use glam::{Vec2, vec2};

use super::theme::THEMES;
use crate::settings::number::grouped;

/// Objects sit on a grid with this many points to the unit. Every length in this module counts them.
pub const GRID: i32 = 20;
/// Six blocks above the ground.
pub const CEILING: i32 = 6 * Kind::Block.size().1;
pub const FURTHEST: i32 = 20_000 * GRID;
pub const MOST_OBJECTS: usize = 10_000;
/// Characters.
pub const LONGEST_NAME: usize = 40;

/// The order is part of the link format: add new kinds at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Spike,
    HangingSpike,
    Block,
    Pad,
    HangingPad,
    Orb,
    GravityUp,
    GravityDown,
    Slow,
    Normal,
    Fast,
    Fly,
    Run,
}

impl Kind {
    /// Each kind with its name in files and its name in the editor.
    pub const ALL: [(Kind, &'static str, &'static str); 13] = [
        (Kind::Spike, "spike", "Spike"),
        (Kind::HangingSpike, "hanging-spike", "Hanging spike"),
        (Kind::Block, "block", "Block"),
        (Kind::Pad, "pad", "Pad"),
        (Kind::HangingPad, "hanging-pad", "Hanging pad"),
        (Kind::Orb, "orb", "Jump orb"),
        (Kind::GravityUp, "gravity-up", "Gravity up portal"),
        (Kind::GravityDown, "gravity-down", "Gravity down portal"),
        (Kind::Slow, "slow", "Slow portal"),
        (Kind::Normal, "normal", "Normal speed portal"),
        (Kind::Fast, "fast", "Fast portal"),
        (Kind::Fly, "fly", "Flying portal"),
        (Kind::Run, "run", "Running portal"),
    ];

    pub fn key(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn label(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    /// A portal reaches from the ground to the ceiling, so nobody can miss it. Speed, gravity and
    /// flight therefore depend on the place alone, which keeps music, ghost and solver simple.
    pub const fn is_portal(self) -> bool {
        self as u8 >= Kind::GravityUp as u8
    }

    pub const fn hangs(self) -> bool {
        matches!(self, Kind::HangingSpike | Kind::HangingPad)
    }

    /// Width and height, rounded up to the grid.
    pub const fn size(self) -> (i32, i32) {
        match self {
            Kind::Spike | Kind::HangingSpike => (16, 19),
            Kind::Block => (28, 23),
            Kind::Pad | Kind::HangingPad => (20, 3),
            Kind::Orb => (14, 14),
            _ => (14, 6 * 23),
        }
    }

    /// The lowest and highest `y` that keep the object between the ground and the ceiling.
    pub const fn heights(self) -> (i32, i32) {
        let height = self.size().1;
        if self.hangs() { (height, CEILING) } else { (0, CEILING - height) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Object {
    /// The left edge.
    pub x: i32,
    /// The base above the ground: the lower edge, or the upper edge of what hangs.
    pub y: i32,
    pub kind: Kind,
}

impl Object {
    /// The lower left and upper right corners, in units.
    pub fn bounds(&self) -> [Vec2; 2] {
        let (width, height) = self.kind.size();
        let min = vec2(self.x as f32, self.bottom() as f32);
        [min, min + vec2(width as f32, height as f32)].map(|corner| corner / GRID as f32)
    }

    /// The nearest place at which the object is in bounds.
    pub fn clamped(self) -> Self {
        let (lowest, highest) = self.kind.heights();
        Self { x: self.x.clamp(0, FURTHEST), y: self.y.clamp(lowest, highest), ..self }
    }

    pub fn bottom(&self) -> i32 {
        if self.kind.hangs() { self.y - self.kind.size().1 } else { self.y }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    name: String,
    theme: usize,
    /// In bounds, in order and without repeats.
    objects: Vec<Object>,
}

impl Level {
    pub fn new(name: &str, theme: usize, mut objects: Vec<Object>) -> Self {
        objects.iter_mut().for_each(|object| *object = object.clamped());
        objects.sort_unstable();
        objects.dedup();
        let name: String = name.trim().chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        Self { name: name.trim_end().into(), theme: theme % THEMES.len(), objects }
    }

    /// Reads the `level` of a link: a built-in's name, or a code.
    pub fn from_link(text: &str) -> Result<Self, String> {
        match built_in::position(text) {
            Some(index) => Ok(built_in::ALL[index].level()),
            None => Self::from_code(text),
        }
    }

    /// Whether [`Level::from_link`] would take it.
    pub fn check_link(text: &str) -> Result<(), String> {
        if built_in::position(text).is_some() { Ok(()) } else { Self::from_code(text).map(drop) }
    }

    fn from_code(text: &str) -> Result<Self, String> {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            code::read(text)
        } else {
            Err(built_in::unknown(text))
        }
    }

    /// The same level, under a name that tells it apart.
    pub fn duplicate(&self) -> Self {
        const SUFFIX: &str = " copy";
        let name: String = self.title().chars().take(LONGEST_NAME - SUFFIX.len()).collect();
        Self { name: name + SUFFIX, ..self.clone() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn title(&self) -> &str {
        if self.name.is_empty() { "Untitled" } else { &self.name }
    }

    /// An index into [`THEMES`].
    pub fn theme(&self) -> usize {
        self.theme
    }

    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// How far the player travels: six units past the last object, in whole units and at least 20.
    pub fn length(&self) -> i32 {
        let last = self.objects.last().map_or(0, |object| object.x);
        ((last + GRID - 1) / GRID + 6).max(20) * GRID
    }
}

pub fn too_many_objects() -> String {
    format!("a level holds at most {} objects", grouped(MOST_OBJECTS as u64))
}
