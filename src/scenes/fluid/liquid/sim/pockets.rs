//! The pockets into which walls divide the tank. One that is full takes no more liquid, and its
//! crowding is kept from upsetting the solve for the others.

use glam::{UVec2, Vec2};

use super::{Grid, Store, cover};
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Shader, Unused};
use crate::shader;

/// The cells of a column that one thread sums. Must match balance.wgsl.
const STRIP: u32 = 16;

static LABEL: Shader = shader!("fluid/liquid/label", "fluid/liquid/tank");
static BALANCE: Shader = shader!("fluid/liquid/balance", "fluid/liquid/tank", "fluid/liquid/pocket");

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
        let Grid { cells, openings, pockets, pocket_sums, .. } = grid;
        let step = &store.step;
        Self {
            is_active: false,
            label_rows: Kernel::new(gpu, &LABEL, "label_rows", &[step, openings, pockets]),
            join_rows: Kernel::new(gpu, &LABEL, "join_rows", &[step, openings, pockets]),
            flatten: Kernel::new(gpu, &LABEL, "flatten", &[step, &Unused, pockets]),
            sum: Kernel::new(
                gpu,
                &BALANCE,
                "sum_pockets",
                &[step, pockets, pocket_sums, cells, residuals, openings],
            ),
            balance: Kernel::new(gpu, &BALANCE, "balance", &[step, pockets, pocket_sums, cells, residuals]),
        }
    }

    /// Follows a change of the grid's openings.
    pub fn label(&mut self, recorder: &mut Recorder, grid: &Grid, has_walls: bool) {
        let kernels = [&self.label_rows, &self.join_rows, &self.flatten, &self.sum, &self.balance];
        self.is_active = has_walls && kernels.into_iter().all(Kernel::is_ready);
        recorder.clear(&grid.pocket_sums);
        if self.is_active {
            recorder.dispatch(&self.label_rows, grid.size.y.div_ceil(64));
            grid.sweep(recorder, &self.join_rows);
            grid.sweep(recorder, &self.flatten);
        }
    }

    /// Takes the mean crowding of each full pocket out of the residuals.
    pub fn balance(&self, recorder: &mut Recorder, grid: &Grid) {
        if self.is_active {
            recorder.stage("pockets");
            recorder.clear(&grid.pocket_sums);
            cover(recorder, &self.sum, UVec2::new(grid.size.x, grid.size.y.div_ceil(STRIP)));
            grid.sweep(recorder, &self.balance);
        }
    }
}
