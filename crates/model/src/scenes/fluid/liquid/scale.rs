//! The size of a cell, and the kernels' units that follow from it.

use crate::scenes::fluid::STEP;
use crate::scenes::fluid::substance::DENSITIES;
use crate::scenes::fluid::tank::{TALLEST, Tank};

/// Keeps the grid's largest array within one storage binding.
const MOST_CELLS: u32 = 2_500_000;
/// The share of the tank that pouring may fill.
const FULLEST: f32 = 0.9;

/// How finely a number of particles divides a tank.
#[derive(Clone, Copy)]
pub struct Scale {
    pub columns: u32,
    /// The side of a cell. Metres.
    pub cell: f32,
    /// Cells.
    pub particle_volume: f32,
}

impl Scale {
    pub(super) fn new(tank: &Tank, count: u32) -> Self {
        // Past 64,000 particles, cells also hold more of them, so that the liquid does not cross
        // ever more cells in a step.
        let per_cell = (4.0 * (count as f32 / 64_000.0).powf(0.4)).clamp(4.0, 12.0);
        let particle_area = tank.liquid_area() / count as f32;
        let columns = (tank.width / (per_cell * particle_area).sqrt()).round();
        let cell = tank.width / columns;
        Self { columns: columns as u32, cell, particle_volume: particle_area / (cell * cell) }
    }

    pub(super) fn rows(&self, height: f32) -> u32 {
        ((height / self.cell).round() as u32).clamp(2, MOST_CELLS / self.columns)
    }

    /// The particles that may be poured into a tank of this many rows.
    pub(super) fn room(&self, rows: u32) -> u32 {
        (FULLEST * (self.columns * rows) as f32 / self.particle_volume) as u32
    }

    /// The slots of a run that starts with `count` particles. Pouring may add half as many again, or 150,000.
    pub(super) fn capacity(&self, count: u32) -> u32 {
        (count + (count / 2).max(150_000)).min(self.room(self.rows(TALLEST)))
    }

    /// One cell a step, in m/s.
    pub fn speed(&self) -> f32 {
        self.cell / STEP
    }

    /// The kernels' unit of pressure, in Pa.
    pub fn pressure(&self) -> f32 {
        DENSITIES.x * self.speed() * self.speed()
    }
}
