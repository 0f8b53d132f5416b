//! Keeps the grid's walls in step with the drawing.

use freefall_model::scenes::fluid::drawing::MOST_WALLS;
use freefall_model::scenes::fluid::liquid::WallPiece;
use glam::UVec2;

use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::fluid::liquid::carve;

pub struct Walls {
    size: UVec2,
    pieces: Buffer<WallPiece>,
    count: Uniform<u32>,
    measure_clearance: Kernel,
    measure_openings: Kernel,
}

impl Walls {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid) -> Self {
        let pieces = Buffer::new(gpu, "wall pieces", MOST_WALLS);
        let count = Uniform::new(gpu, "wall count", 0);
        let Grid { clearances, walled: openings, .. } = grid;
        let carve =
            carve::Bindings { tank: &store.step, count: &count, pieces: &pieces, clearances, openings };
        Self {
            size: grid.size,
            measure_clearance: carve.measure_clearance(gpu),
            measure_openings: carve.measure_openings(gpu),
            pieces,
            count,
        }
    }

    pub fn carve(&mut self, recorder: &mut Recorder, pieces: &[WallPiece]) {
        self.pieces.write(0, pieces);
        self.count.set(pieces.len() as u32);
        recorder.stage("walls");
        recorder.run_2d(&self.measure_clearance, 2 * self.size + 1);
        recorder.run_2d(&self.measure_openings, self.size);
    }
}
