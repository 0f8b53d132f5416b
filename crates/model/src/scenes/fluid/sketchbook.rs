//! Keeps each preset's drawing, and the edits that led to it, from one run to the next.

use std::cell::RefCell;
use std::rc::Rc;

use super::drawing::Drawing;
use crate::settings::{Preset, Settings};

/// How a run left its tank.
pub struct Sketch {
    pub preset: &'static Preset,
    pub drawing: Drawing,
    /// What its settings said, which lags a little behind the pen.
    pub linked: Drawing,
    /// For undo, oldest first. Copies of the liquid would not suit another run.
    pub earlier: Vec<Drawing>,
}

/// The latest sketch comes last. Clones share their contents.
#[derive(Clone, Default)]
pub struct Sketchbook(Rc<RefCell<Vec<Sketch>>>);

impl Sketchbook {
    pub fn last_preset(&self) -> Option<&'static Preset> {
        self.0.borrow().last().map(|sketch| sketch.preset)
    }

    /// Puts into `settings` what was last drawn in their preset, if anything.
    pub fn reopen(&self, settings: &mut Settings) {
        if let Some(sketch) = self.0.borrow().iter().find(|sketch| sketch.preset.key == settings.preset_key())
        {
            settings.set_documents(sketch.drawing.documents().into());
        }
    }

    /// In place of any earlier one of its preset.
    pub fn put(&self, sketch: Sketch) {
        self.take(sketch.preset.key);
        self.0.borrow_mut().push(sketch);
    }

    pub fn take(&self, preset: &str) -> Option<Sketch> {
        self.0.borrow_mut().extract_if(.., |sketch| sketch.preset.key == preset).next()
    }
}
