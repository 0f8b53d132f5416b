//! The bodies, which live on the GPU in order of id.

use freefall_model::scenes::galaxy::body::{Body, Life};
use freefall_model::scenes::galaxy::models::slice;
use glam::Vec4;

use crate::gpu::{Buffer, Gpu};

/// shaders/galaxy/physics.wgsl says what each array holds.
pub struct Bodies {
    pub positions: Buffer<Vec4>,
    pub velocities: Buffer<Vec4>,
    pub fields: Buffer<Vec4>,
    pub lives: Buffer<Life>,
}

impl Bodies {
    pub fn new(gpu: &Gpu, count: u32) -> Self {
        let count = count as usize;
        Self {
            positions: Buffer::new(gpu, "positions", count),
            velocities: Buffer::new(gpu, "velocities", count),
            fields: Buffer::new(gpu, "fields", count),
            lives: Buffer::new(gpu, "lives", count),
        }
    }

    pub fn count(&self) -> u32 {
        self.positions.len() as u32
    }

    pub fn write(&self, first: u32, bodies: &[Body]) {
        self.write_packed(first, &slice::pack(bodies.iter().copied()));
    }

    /// Takes what [`slice::pack`] gives.
    pub fn write_packed(&self, first: u32, words: &[u32]) {
        let column =
            |index: usize| bytemuck::cast_slice(&words[index * words.len() / 3..][..words.len() / 3]);
        self.positions.write_bytes_at(first as usize, column(0));
        self.velocities.write_bytes_at(first as usize, column(1));
        self.lives.write_bytes_at(first as usize, column(2));
    }
}
