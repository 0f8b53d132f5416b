//! Takes the drawing over from the last run of a preset, and leaves it for the next.

use freefall_model::scenes::fluid::drawing::Drawing;
use freefall_model::scenes::fluid::sketchbook::{Sketch, Sketchbook};

use super::Liquid;
use crate::scenes::fluid::history::{Before, History};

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
        book.put(Sketch {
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
