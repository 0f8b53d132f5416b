//! The liquid in metres and seconds, for files and tests.

use glam::{UVec2, Vec2, Vec3};

use super::{LiquidParticle, Simulation, cell_index};

/// A particle in metres and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub position: Vec2,
    pub velocity: Vec2,
    pub liquid: u32,
    pub dye: Vec3,
}

/// These wait for the kernels.
impl Simulation {
    pub fn samples(&self) -> Vec<Sample> {
        let sample = |particle: &LiquidParticle| {
            Some(Sample {
                liquid: particle.liquid()?,
                position: particle.position * self.scale.cell,
                velocity: particle.velocity * self.scale.speed(),
                dye: particle.dye,
            })
        };
        self.kernels.particles().iter().filter_map(sample).collect()
    }

    /// The height of each cell's centre above `x`, and the gauge pressure there in Pa.
    pub fn pressures_above(&self, x: f32) -> Vec<(f32, f32)> {
        let (solution, column) = (self.kernels.solution(), (x / self.scale.cell) as u32);
        let at = |row| solution[cell_index(self.cells, UVec2::new(column, row))].x * self.scale.pressure();
        (0..self.cells.y).map(|row| ((row as f32 + 0.5) * self.scale.cell, at(row))).collect()
    }
}
