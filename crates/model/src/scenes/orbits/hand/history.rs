//! Undo and redo.

use crate::scenes::orbits::system::System;

const MOST_UNDOS: usize = 100;

/// The bodies just before or after an edit, and the `system` and `date` that the link then had.
pub struct Moment {
    pub system: System,
    pub code: String,
    pub date: String,
}

#[derive(Default)]
pub struct History {
    past: Vec<Moment>,
    future: Vec<Moment>,
}

impl History {
    pub fn note(&mut self, before: Moment) {
        self.past.drain(..(self.past.len() + 1).saturating_sub(MOST_UNDOS));
        self.past.push(before);
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, present: Moment) -> Option<Moment> {
        let moment = self.past.pop()?;
        self.future.push(present);
        Some(moment)
    }

    pub fn redo(&mut self, present: Moment) -> Option<Moment> {
        let moment = self.future.pop()?;
        self.past.push(present);
        Some(moment)
    }
}
