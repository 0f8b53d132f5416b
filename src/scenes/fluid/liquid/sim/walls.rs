//! Keeps the grid's walls in step with the drawing.

use freefall_model::scenes::fluid::drawing::{MOST_WALLS, Wall};
use freefall_model::shared_struct;
use glam::{UVec2, Vec2};

use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::fluid::liquid::carve;

/// Cells.
pub const THINNEST_RADIUS: f32 = 1.25;

shared_struct! {
    pub struct WallPiece {
        start: Vec2,
        end: Vec2,
        radius: f32,
        _padding: u32,
    }
}

pub struct Walls {
    size: UVec2,
    /// What the grid holds. `None` while it is new.
    carved: Option<Vec<Wall>>,
    pieces: Buffer<WallPiece>,
    count: Uniform<u32>,
    measure_clearance: Kernel,
    measure_openings: Kernel,
}

impl Walls {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid) -> Self {
        let pieces = Buffer::new(gpu, "wall pieces", MOST_WALLS);
        let count = Uniform::new(gpu, "wall count", 0);
        let Grid { clearances, openings, .. } = grid;
        let carve =
            carve::Bindings { tank: &store.step, count: &count, pieces: &pieces, clearances, openings };
        Self {
            size: grid.size,
            carved: None,
            measure_clearance: carve.measure_clearance(gpu),
            measure_openings: carve.measure_openings(gpu),
            pieces,
            count,
        }
    }

    pub fn has_carved(&self, walls: &[Wall]) -> bool {
        self.carved.as_deref() == Some(walls)
    }

    /// `cell` is a cell's side in metres.
    pub fn carve(&mut self, recorder: &mut Recorder, walls: &[Wall], cell: f32) {
        self.carved = Some(walls.to_vec());
        let piece = |wall: &Wall| WallPiece {
            start: wall.start / cell,
            end: wall.end / cell,
            radius: (wall.radius / cell).max(THINNEST_RADIUS),
            _padding: 0,
        };
        self.pieces.write(0, &walls.iter().map(piece).collect::<Vec<_>>());
        self.count.set(walls.len() as u32);

        recorder.stage("walls");
        recorder.run_2d(&self.measure_clearance, 2 * self.size + 1);
        recorder.run_2d(&self.measure_openings, self.size);
    }
}
