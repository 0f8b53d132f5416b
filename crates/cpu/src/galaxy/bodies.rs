//! The bodies, in order of id.

use std::ops::Range;

use bytemuck::{Pod, allocation::zeroed_vec};
use freefall_model::scenes::galaxy::body::Life;
use glam::Vec4;
use serde::{Deserialize, Serialize};

use crate::{parallel, raw};

/// How many bodies a thread takes at a time.
pub(super) const PIECE: usize = 2048;

/// shaders/galaxy/physics.wgsl says what each array holds.
#[derive(Serialize, Deserialize)]
pub struct Bodies {
    #[serde(with = "raw")]
    pub positions: Vec<Vec4>,
    #[serde(with = "raw")]
    pub velocities: Vec<Vec4>,
    #[serde(with = "raw")]
    pub fields: Vec<Vec4>,
    #[serde(with = "raw")]
    pub lives: Vec<Life>,
}

impl Bodies {
    pub fn new(count: u32) -> Self {
        let count = count as usize;
        Self {
            positions: zeroed_vec(count),
            velocities: zeroed_vec(count),
            fields: zeroed_vec(count),
            lives: zeroed_vec(count),
        }
    }

    /// Takes what [`pack`](freefall_model::scenes::galaxy::models::slice::pack) gives.
    pub fn write_packed(&mut self, first: u32, words: &[u32]) {
        let length = words.len() / 3;
        self.write_bytes(
            first,
            [0, 1, 2].map(|index| bytemuck::cast_slice(&words[index * length..][..length])),
        );
    }

    pub(super) fn write_bytes(&mut self, first: u32, [positions, velocities, lives]: [&[u8]; 3]) {
        fn write<T: Pod>(array: &mut [T], bytes: &[u8]) {
            bytemuck::cast_slice_mut(array)[..bytes.len()].copy_from_slice(bytes);
        }
        write(&mut self.positions[first as usize..], positions);
        write(&mut self.velocities[first as usize..], velocities);
        write(&mut self.lives[first as usize..], lives);
    }

    /// Does `work` on all the ids, a piece at a time.
    pub(super) fn map_pieces<R: Send>(&self, work: impl Fn(Range<usize>) -> R + Send + Sync) -> Vec<R> {
        let count = self.lives.len();
        parallel::map((0..count).step_by(PIECE).map(|first| first..count.min(first + PIECE)), work)
    }
}
