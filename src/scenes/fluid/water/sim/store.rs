//! The buffers that more than one stage works on. Only shaders look inside most of them.

use freefall_model::scenes::fluid::water::layout::{
    MOST_BRUSHES, MOST_SOLIDS, Solid, WaterBrush, WaterParticle, WaterStep, padded_len,
};
use freefall_model::scenes::fluid::water::scale::Scale;
use glam::{UVec3, Vec2, Vec4};
use wgpu::BufferUsages as Usage;

use crate::gpu::{Buffer, Gpu, Uniform};

pub struct Store {
    /// Cells.
    pub size: UVec3,
    pub step: Uniform<WaterStep>,
    pub brushes: Uniform<[WaterBrush; MOST_BRUSHES]>,
    pub particles: Buffer<WaterParticle>,
    /// One more stands for the tank.
    pub solids: Buffer<Solid>,
    pub responses: Buffer<[Vec4; 2]>,
    pub tallies: Buffer<[i32; 8]>,
    pub openings: Buffer<Vec4>,
    pub levels: Buffer<f32>,
    /// Three for each cell.
    pub faces: Buffer<[Vec4; 3]>,
    /// Pressure, and the potential of the shift that restores the particles' spacing.
    pub solution: Buffer<Vec2>,
}

impl Store {
    pub fn new(gpu: &Gpu, scale: &Scale) -> Self {
        let (size, len) = (scale.cells, padded_len(scale.cells) as usize);
        // A kernel may bind only eight storage buffers, so those that just read the solids take them as uniforms.
        let either_way = Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST;
        Self {
            size,
            step: Uniform::new(gpu, "water step", WaterStep { size, ..Default::default() }),
            brushes: Uniform::new(gpu, "brushes", Default::default()),
            particles: Buffer::new(gpu, "water particles", scale.capacity as usize),
            solids: Buffer::with_usage(gpu, "solids", MOST_SOLIDS + 1, either_way),
            responses: Buffer::with_usage(gpu, "responses", MOST_SOLIDS, either_way),
            tallies: Buffer::new(gpu, "tallies", len),
            openings: Buffer::new(gpu, "openings", len),
            levels: Buffer::new(gpu, "levels", len),
            faces: Buffer::new(gpu, "faces", len),
            solution: Buffer::new(gpu, "pressure", len),
        }
    }
}
