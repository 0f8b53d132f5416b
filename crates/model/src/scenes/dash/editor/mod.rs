//! A level being edited: its history, the tool in hand, and what the solver makes of it.

mod check;
mod command;
mod gesture;
mod keys;
mod opening;

use std::rc::Rc;

pub use check::{Check, Finding};
pub use command::Command;
use gesture::Gesture;
use glam::{IVec2, Vec2};
pub use opening::Opening;

use super::camera::Camera;
use super::level::{GRID, Kind, Level, MOST_OBJECTS, Object, code, too_many_objects};
use super::rules::course::Course;
use super::rules::{START, in_units};
use crate::input::Viewport;

/// Snapping puts left edges on half blocks, and bases on whole ones. Grid points.
pub const COLUMN: i32 = Kind::Block.size().0 / 2;
pub const ROW: i32 = Kind::Block.size().1;
/// How far past the finish the view can go, to build on. Units.
const OPEN_GROUND: f32 = 20.0;
/// How far into the view a trial run starts. Units.
const HERE: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Place(Kind),
    Move,
    Erase,
}

/// One step of history.
struct Edit {
    removed: Vec<Object>,
    added: Vec<Object>,
}

pub struct Editor {
    pub course: Rc<Course>,
    pub tool: Tool,
    pub snap: bool,
    pub check: Check,
    pub opening: Opening,
    /// The top and the bottom of what the page's toolbars leave free. CSS pixels.
    pub between_bars: Option<[f32; 2]>,
    /// Rises with every change to the level.
    pub revision: u64,
    code: String,
    /// Where the left of the view is. Units.
    scroll: f32,
    gesture: Option<Gesture>,
    /// Where the mouse or the cursor last pointed. Units.
    hover: Option<Vec2>,
    /// The keyboard's. Grid points.
    cursor: Option<IVec2>,
    done: Vec<Edit>,
    undone: Vec<Edit>,
    notices: Vec<String>,
}

impl Editor {
    pub fn new(level: Level) -> Self {
        let course = Rc::new(Course::new(level));
        Self {
            code: code::write(&course.level),
            opening: Opening::of(&course),
            course,
            tool: Tool::Place(Kind::Spike),
            snap: true,
            check: Check::NotRun,
            between_bars: None,
            revision: 0,
            scroll: in_units(START) - HERE,
            gesture: None,
            hover: None,
            cursor: None,
            done: Vec::new(),
            undone: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub fn camera(&self, viewport: &Viewport) -> Camera {
        Camera::editing(viewport, self.between_bars, self.scroll)
    }

    pub fn level(&self) -> &Level {
        &self.course.level
    }

    /// The level as a link carries it.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Where a trial run would start. Units.
    pub fn here(&self) -> f32 {
        self.scroll + HERE
    }

    pub fn scroll(&self) -> f32 {
        self.scroll
    }

    pub fn furthest_scroll(&self) -> f32 {
        in_units(self.course.finish) + OPEN_GROUND
    }

    pub fn scroll_to(&mut self, x: f32) {
        self.scroll = x.clamp(0.0, self.furthest_scroll());
    }

    /// Changes what has no bearing on play, so the check stands.
    pub fn describe(&mut self, name: &str, theme: usize) {
        self.set_level(Level::new(name, theme, self.level().objects().to_vec()));
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(edit) = self.done.pop() {
            self.replace(&edit.added, &edit.removed);
            self.undone.push(edit);
        }
    }

    pub fn redo(&mut self) {
        if let Some(edit) = self.undone.pop() {
            self.replace(&edit.removed, &edit.added);
            self.done.push(edit);
        }
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// An object of `kind` around the point `at`, in units.
    fn object_at(&self, kind: Kind, at: Vec2) -> Object {
        let (width, height) = kind.size();
        let centre = at * GRID as f32;
        let nearest = |value: f32, step: i32| (value / step as f32).round() as i32 * step;
        let left = centre.x - width as f32 / 2.0;
        let row = ((centre.y / ROW as f32).floor() as i32).clamp(0, 5) * ROW;
        let (x, y) = match kind {
            _ if !self.snap => {
                let to_base = if kind.hangs() { height } else { -height };
                (nearest(left, 1), nearest(centre.y + to_base as f32 / 2.0, 1))
            }
            Kind::Orb => (nearest(left, COLUMN), row + (ROW - height) / 2),
            _ => (nearest(left, COLUMN), if kind.hangs() { row + ROW } else { row }),
        };
        Object { x, y, kind }.clamped()
    }

    /// Does nothing if `added` is there already, which also keeps a move from swallowing a twin.
    fn apply(&mut self, removed: Vec<Object>, added: Option<Object>) {
        let objects = self.level().objects();
        if added.map_or(removed.is_empty(), |object| objects.binary_search(&object).is_ok()) {
            return;
        }
        if removed.is_empty() && objects.len() == MOST_OBJECTS {
            return self.notices.push(format!("Nothing was placed: {}.", too_many_objects()));
        }
        let edit = Edit { removed, added: added.into_iter().collect() };
        self.replace(&edit.removed, &edit.added);
        self.done.push(edit);
        self.undone.clear();
    }

    fn replace(&mut self, removed: &[Object], added: &[Object]) {
        let level = self.level();
        let kept = level.objects().iter().filter(|object| !removed.contains(object));
        self.set_level(Level::new(level.name(), level.theme(), kept.chain(added).copied().collect()));
        (self.check, self.gesture) = (Check::NotRun, None);
    }

    fn set_level(&mut self, level: Level) {
        self.code = code::write(&level);
        self.course = Rc::new(Course::new(level));
        self.opening = Opening::of(&self.course);
        self.revision += 1;
    }
}
