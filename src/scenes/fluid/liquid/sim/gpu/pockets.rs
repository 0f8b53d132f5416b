//! The pockets into which walls divide the tank. One that is full takes no more liquid, and its
//! crowding is kept from upsetting the solve for the others.

use glam::{UVec2, Vec2};

use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Recorder};
use crate::shaders::fluid::liquid::{balance, label};

/// The cells of a column that one thread sums. Must match balance.wgsl.
const STRIP: u32 = 16;

pub struct Pockets {
    /// A tank without walls always has air, and needs none of this.
    is_active: bool,
    label_rows: Kernel,
    join_rows: Kernel,
    flatten: Kernel,
    sum: Kernel,
    balance: Kernel,
}

impl Pockets {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid, residuals: &Buffer<Vec2>) -> Self {
        let Grid { cells, walled, openings, pockets, pocket_sums, .. } = grid;
        let tank = &store.step;
        let label = label::Bindings { tank, openings: walled, pockets };
        let balance = balance::Bindings { tank, pockets, sums: pocket_sums, cells, residuals, openings };
        Self {
            is_active: false,
            label_rows: label.label_rows(gpu),
            join_rows: label.join_rows(gpu),
            flatten: label.flatten(gpu),
            sum: balance.sum_pockets(gpu),
            balance: balance.balance(gpu),
        }
    }

    /// Follows a change of the grid's openings.
    pub fn label(&mut self, recorder: &mut Recorder, grid: &Grid, has_walls: bool) {
        let kernels = [&self.label_rows, &self.join_rows, &self.flatten, &self.sum, &self.balance];
        self.is_active = has_walls && kernels.into_iter().all(Kernel::is_ready);
        recorder.clear(&grid.pocket_sums);
        if self.is_active {
            recorder.run(&self.label_rows, grid.size.y);
            grid.sweep(recorder, &self.join_rows);
            grid.sweep(recorder, &self.flatten);
        }
    }

    /// Takes the mean crowding of each full pocket out of the residuals.
    pub fn balance(&self, recorder: &mut Recorder, grid: &Grid) {
        if self.is_active {
            recorder.stage("pockets");
            recorder.clear(&grid.pocket_sums);
            recorder.run_2d(&self.sum, UVec2::new(grid.size.x, grid.size.y.div_ceil(STRIP)));
            grid.sweep(recorder, &self.balance);
        }
    }
}
