//! A checkpoint on its way from wherever an engine keeps its state.

use std::collections::VecDeque;
use std::task::Poll;

use bytemuck::Pod;

use super::{Checkpoint, Tag};

/// What a page can copy without dropping a frame.
pub const PIECE_BYTES: usize = 4 << 20;

/// Gives at most [`PIECE_BYTES`] once they have arrived, or `None` if they were lost.
pub type Piece = Box<dyn FnMut() -> Poll<Option<Vec<u8>>>>;

/// An engine copies everything at once, in step with the run, which need not wait for the copies.
pub struct Capture {
    checkpoint: Checkpoint,
    /// Each with the index of the section that it continues.
    pieces: VecDeque<(usize, Piece)>,
    has_failed: bool,
}

impl Capture {
    pub fn new(checkpoint: Checkpoint) -> Self {
        Self { checkpoint, pieces: VecDeque::new(), has_failed: false }
    }

    pub fn add<T: Pod>(&mut self, tag: Tag, values: &[T]) {
        self.checkpoint.sections.push((tag, bytemuck::cast_slice(values).to_vec()));
    }

    /// A section of `bytes` in all.
    pub fn add_pieces(&mut self, tag: Tag, bytes: usize, pieces: Vec<Piece>) {
        let section = self.checkpoint.sections.len();
        self.checkpoint.sections.push((tag, Vec::with_capacity(bytes)));
        self.pieces.extend(pieces.into_iter().map(|piece| (section, piece)));
    }

    /// Takes in what has arrived, up to about [`PIECE_BYTES`]. Returns whether more is to come.
    pub fn poll(&mut self) -> bool {
        let mut taken = 0;
        while let Some((section, piece)) = self.pieces.front_mut().filter(|_| taken < PIECE_BYTES) {
            match piece() {
                Poll::Ready(Some(bytes)) => {
                    taken += bytes.len();
                    self.checkpoint.sections[*section].1.extend(bytes);
                }
                Poll::Ready(None) => self.has_failed = true,
                Poll::Pending => break,
            }
            self.pieces.pop_front();
        }
        !self.pieces.is_empty()
    }

    /// `None` if the device was lost meanwhile.
    pub fn finish(self) -> Option<Checkpoint> {
        (self.pieces.is_empty() && !self.has_failed).then_some(self.checkpoint)
    }
}
