//! The arrays that hold one entry for each cell or face. Only shaders look inside most of them.

use freefall_model::scenes::fluid::liquid::{LiquidCell, cell_index, padded_len};
use glam::{UVec2, Vec2};

use crate::gpu::{Buffer, Gpu, Kernel, Recorder};

pub struct Grid {
    /// Cells.
    pub size: UVec2,
    pub tallies: Buffer<[i32; 11]>,
    pub cells: Buffer<LiquidCell>,
    /// Two for each cell.
    pub faces: Buffer<[[f32; 6]; 2]>,
    /// The faces' velocities, and the spare that diffusion needs.
    pub flows: [Buffer<Vec2>; 2],
    /// Pressure, and the potential of the shift that restores the particles' spacing.
    pub solution: Buffer<Vec2>,
    /// What the walls leave open, and what the floaters leave of that.
    pub walled: Buffer<u32>,
    pub openings: Buffer<u32>,
    pub clearances: Buffer<f32>,
    /// The pocket that each cell lies in, and the sums of the pocket that it labels.
    pub pockets: Buffer<u32>,
    pub pocket_sums: Buffer<[i32; 4]>,
}

impl Grid {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let len = padded_len(size) as usize;
        Self {
            size,
            tallies: Buffer::new(gpu, "tallies", len),
            cells: Buffer::new(gpu, "cells", len),
            faces: Buffer::new(gpu, "faces", len),
            flows: [(); 2].map(|()| Buffer::new(gpu, "flow", len)),
            solution: Buffer::new(gpu, "pressure", len),
            walled: Buffer::new(gpu, "walled", len),
            openings: Buffer::new(gpu, "openings", len),
            clearances: Buffer::new(gpu, "clearances", (2 * size + 1).element_product() as usize),
            pockets: Buffer::new(gpu, "pockets", len),
            pocket_sums: Buffer::new(gpu, "pocket sums", len),
        }
    }

    /// The same grid under another ceiling. It keeps what the views read, for a scene that is paused.
    pub fn with_rows(&self, gpu: &Gpu, rows: u32) -> Self {
        let grid = Self::new(gpu, self.size.with_y(rows));
        let shared = self.index(UVec2::new(0, rows.min(self.size.y)));
        let mut recorder = gpu.record();
        for (from, to, bytes) in [
            (&self.cells.raw, &grid.cells.raw, size_of::<LiquidCell>()),
            (&self.solution.raw, &grid.solution.raw, size_of::<Vec2>()),
        ] {
            recorder.encoder().copy_buffer_to_buffer(from, 0, to, 0, (shared * bytes) as u64);
        }
        recorder.submit();
        grid
    }

    pub fn index(&self, cell: UVec2) -> usize {
        cell_index(self.size, cell)
    }

    /// One for every cell, and for the faces that close the last row and column.
    pub fn threads(&self) -> UVec2 {
        self.size + 1
    }

    pub fn sweep(&self, recorder: &mut Recorder, kernel: &Kernel) {
        recorder.run_2d(kernel, self.threads());
    }
}
