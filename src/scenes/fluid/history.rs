//! What undo goes back to.

use freefall_model::scenes::fluid::liquid::Snapshot;

const MOST_EDITS: usize = 50;
/// Older copies of the liquid are dropped to stay within this. The newest always stays.
const MOST_BYTES: usize = 48 << 20;

/// The part of the scene that an edit was about to change. `D` is what has been put into the tank.
pub enum Before<D> {
    Drawing(D),
    Liquid(Snapshot),
}

#[derive(Default)]
pub struct History<D>(Vec<Before<D>>);

impl<D> History<D> {
    pub fn push(&mut self, before: Before<D>) {
        self.0.push(before);
        let bytes =
            |before: &Before<D>| if let Before::Liquid(snapshot) = before { snapshot.bytes } else { 0 };
        while self.0.iter().map(bytes).sum::<usize>() > MOST_BYTES {
            match self.0.iter().position(|before| bytes(before) > 0) {
                Some(oldest) if oldest + 1 < self.0.len() => self.0.remove(oldest),
                _ => break,
            };
        }
        if self.0.len() > MOST_EDITS {
            self.0.remove(0);
        }
    }

    pub fn pop(&mut self) -> Option<Before<D>> {
        self.0.pop()
    }

    /// Oldest first.
    pub fn drawings(&self) -> impl Iterator<Item = &D> {
        self.0
            .iter()
            .filter_map(|before| if let Before::Drawing(drawing) = before { Some(drawing) } else { None })
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
