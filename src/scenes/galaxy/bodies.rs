//! The bodies, which live on the GPU in order of id.

use freefall_model::scenes::galaxy::body::{Body, Life};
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
    /// Stands for the last field until there is one, and lets the tree be as rough as it can.
    const UNKNOWN_FIELD: f32 = 1e30;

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
        let first = first as usize;
        let column = |pack: fn(&Body) -> Vec4| bodies.iter().map(pack).collect::<Vec<_>>();
        self.positions.write(first, &column(|body| body.position.extend(body.mass).as_vec4()));
        self.velocities.write(first, &column(|body| body.velocity.as_vec3().extend(Self::UNKNOWN_FIELD)));
        self.lives.write(first, &bodies.iter().map(|body| body.life).collect::<Vec<_>>());
    }
}
