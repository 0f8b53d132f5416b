//! Keeps each preset's drawing, and the edits that led to it, from one run to the next.

use std::cell::RefCell;
use std::rc::Rc;

use freefall_model::scenes::fluid::drawing::Drawing;
use freefall_model::settings::{Preset, Settings, Value};

use super::Liquid;
use super::history::{Before, History};

/// How a run left its tank.
struct Sketch {
    preset: &'static Preset,
    drawing: Drawing,
    /// What its settings said, which lags a little behind the pen.
    linked: Drawing,
    /// For undo, oldest first. Copies of the liquid would not suit another run.
    earlier: Vec<Drawing>,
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
            for (key, text) in sketch.drawing.documents() {
                settings.set_value(key, Value::Text(text));
            }
        }
    }

    fn take(&self, preset: &str) -> Option<Sketch> {
        self.0.borrow_mut().extract_if(.., |sketch| sketch.preset.key == preset).next()
    }
}

impl Liquid {
    /// Carries on from the last run of this preset, and leaves its own drawing in `book` when it ends.
    /// If it started with another drawing, that becomes an edit which can be undone.
    pub fn keep_in(&mut self, book: &Sketchbook) {
        if self.sketchbook.replace(book.clone()).is_some() {
            return;
        }
        let Some(sketch) = book.take(self.settings.preset_key()) else { return };
        self.history = History::default();
        sketch.earlier.into_iter().for_each(|drawing| self.history.push(Before::Drawing(drawing)));
        let opened = std::mem::replace(&mut self.drawing, sketch.drawing);
        if opened != sketch.linked {
            self.replace_drawing(opened);
        }
        self.fit_ceiling();
    }

    /// Brings its sketchbook up to date.
    pub fn save_sketch(&self) {
        let (Some(book), Some(preset)) = (&self.sketchbook, self.settings.preset) else { return };
        book.take(preset.key);
        book.0.borrow_mut().push(Sketch {
            preset,
            drawing: self.drawing.clone(),
            linked: Drawing::of(&self.settings),
            earlier: self.history.drawings().cloned().collect(),
        });
    }
}

impl Drop for Liquid {
    fn drop(&mut self) {
        self.save_sketch();
    }
}
