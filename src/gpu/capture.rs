//! Buffers as sections of a checkpoint.

use std::task::Poll;

use bytemuck::Pod;
use freefall_model::checkpoint::{Capture, PIECE_BYTES, Piece, Tag};

use super::{Buffer, Readback};

impl<T: Pod> Buffer<T> {
    pub fn save(&self, capture: &mut Capture, tag: Tag) {
        self.save_start(capture, tag, self.len());
    }

    /// Only the first `count` elements.
    pub fn save_start(&self, capture: &mut Capture, tag: Tag, count: usize) {
        let (bytes, mut recorder) = (count * size_of::<T>(), self.gpu().record());
        let piece = |offset: usize| -> Piece {
            let mut readback = Readback::new(self.gpu(), PIECE_BYTES.min(bytes - offset));
            readback.request_from(&mut recorder, &self.raw, offset as u64);
            Box::new(move || match readback.take() {
                None if !readback.is_idle() => Poll::Pending,
                copy => Poll::Ready(copy),
            })
        };
        capture.add_pieces(tag, bytes, (0..bytes).step_by(PIECE_BYTES).map(piece).collect());
        recorder.submit();
    }
}
