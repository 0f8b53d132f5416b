//! A checkpoint on its way back from the GPU.

use std::collections::VecDeque;

use bytemuck::Pod;

use super::{Checkpoint, Tag};
use crate::gpu::{Buffer, Readback};

/// What a page can copy without dropping a frame.
pub const PIECE_BYTES: usize = 4 << 20;

/// The GPU copies everything at once, in step with the run, which need not wait.
pub struct Capture {
    checkpoint: Checkpoint,
    /// Each with the index of the section that it continues.
    pieces: VecDeque<(usize, Readback<u8>)>,
    has_failed: bool,
}

impl Capture {
    pub fn new(checkpoint: Checkpoint) -> Self {
        Self { checkpoint, pieces: VecDeque::new(), has_failed: false }
    }

    pub fn add<T: Pod>(&mut self, tag: Tag, values: &[T]) {
        self.checkpoint.sections.push((tag, bytemuck::cast_slice(values).to_vec()));
    }

    pub fn add_buffer<T: Pod>(&mut self, tag: Tag, buffer: &Buffer<T>) {
        self.add_start_of(tag, buffer, buffer.len());
    }

    pub fn add_start_of<T: Pod>(&mut self, tag: Tag, buffer: &Buffer<T>, count: usize) {
        let (gpu, bytes, section) = (buffer.gpu(), count * size_of::<T>(), self.checkpoint.sections.len());
        self.checkpoint.sections.push((tag, Vec::with_capacity(bytes)));
        let mut recorder = gpu.record();
        for offset in (0..bytes).step_by(PIECE_BYTES) {
            let mut piece = Readback::new(gpu, PIECE_BYTES.min(bytes - offset));
            piece.request_from(&mut recorder, &buffer.raw, offset as u64);
            self.pieces.push_back((section, piece));
        }
        recorder.submit();
    }

    /// Takes in what has arrived, up to about [`PIECE_BYTES`]. Returns whether more is to come.
    pub fn poll(&mut self) -> bool {
        let mut taken = 0;
        while let Some((section, piece)) = self.pieces.front_mut().filter(|_| taken < PIECE_BYTES) {
            match piece.take() {
                Some(bytes) => {
                    taken += bytes.len();
                    self.checkpoint.sections[*section].1.extend(bytes);
                }
                None if piece.is_idle() => self.has_failed = true,
                None => break,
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
