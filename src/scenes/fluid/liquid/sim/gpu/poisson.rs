//! The Poisson solver: conjugate gradients with a multigrid preconditioner, for a fixed number of
//! iterations, so that nothing is read back.

use freefall_model::scenes::fluid::liquid::padded_len;
use freefall_model::shared_struct;
use glam::{UVec2, Vec2, Vec4};

use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::fluid::liquid::{conjugate, multigrid};

const MOST_LEVELS: usize = 16;
/// One workgroup takes all the levels with at most this many cells.
const TAIL_CELLS: u32 = 2048;
const SUM_GROUP: u32 = 64;

shared_struct! {
    pub struct PoissonLevel {
        size: UVec2,
        origin: u32,
        stride: u32,
    }
}

/// A level that is large enough for dispatches of its own.
struct Level {
    threads: UVec2,
    coarsen: Kernel,
    down: [Kernel; 2],
    up: [Kernel; 2],
}

impl Level {
    fn run(&self, recorder: &mut Recorder, kernel: &Kernel) {
        recorder.run_2d(kernel, self.threads);
    }
}

pub struct Poisson {
    /// The equations and their residuals, for every level. The finest comes first.
    pub rows: Buffer<[f32; 6]>,
    pub residuals: Buffer<Vec2>,
    pub corrections: Buffer<Vec2>,
    pub searches: Buffer<[Vec2; 3]>,
    steering: Buffer<[Vec2; 3]>,
    pub sums: Buffer<Vec4>,
    levels: Vec<Level>,
    coarsen_tail: Kernel,
    cycle_tail: Kernel,
    weigh: Kernel,
    steer: Kernel,
    descend: Kernel,
    _table: Uniform<[PoissonLevel; MOST_LEVELS]>,
    _depths: Vec<Uniform<[u32; 2]>>,
}

/// Halves the grid until one cell is left. Returns the levels and the entries that they take.
fn ladder(size: UVec2) -> (Vec<PoissonLevel>, usize) {
    let mut len = 0;
    let level = |size: UVec2| {
        let stride = size.x + 2;
        let origin = len + stride + 1;
        len += padded_len(size);
        PoissonLevel { size, origin, stride }
    };
    let sizes = std::iter::successors(Some(size), |&size| (size != UVec2::ONE).then_some((size + 1) / 2));
    (sizes.map(level).collect(), len as usize)
}

impl Poisson {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid) -> Self {
        let (ladder, len) = ladder(grid.size);
        let mut table = [PoissonLevel::default(); MOST_LEVELS];
        table[..ladder.len()].copy_from_slice(&ladder);
        let table = Uniform::new(gpu, "poisson levels", table);
        let rows = Buffer::new(gpu, "poisson rows", len);
        let [residuals, corrections] = ["residuals", "corrections"].map(|label| Buffer::new(gpu, label, len));
        let searches = Buffer::<[Vec2; 3]>::new(gpu, "searches", padded_len(grid.size) as usize);
        let sum_groups = (padded_len(grid.size) / (8 * SUM_GROUP)).clamp(1, 256);
        let sums = Buffer::new(gpu, "partial sums", (sum_groups * SUM_GROUP) as usize);
        let steering = Buffer::new(gpu, "steering", 1);

        // Never the finest level, so that grids of every size use the same pipelines.
        let tail = ladder.iter().take_while(|level| level.size.element_product() > TAIL_CELLS).count().max(1);
        let last = ladder.len() as u32 - 1;
        let depths: Vec<_> =
            (0..=tail as u32).map(|depth| Uniform::new(gpu, "depths", [depth, last])).collect();
        let multigrid = |depth: usize| multigrid::Bindings {
            levels: &table,
            depths: &depths[depth],
            rows: &rows,
            residuals: &residuals,
            corrections: &corrections,
        };
        let level = |depth: usize| {
            let multigrid = multigrid(depth);
            Level {
                threads: ladder[depth + 1].size,
                coarsen: multigrid.coarsen(gpu),
                down: [multigrid.presmooth(gpu), multigrid.restrict_residual(gpu)],
                up: [multigrid.prolong(gpu), multigrid.postsmooth(gpu)],
            }
        };
        let conjugate = conjugate::Bindings {
            tank: &store.step,
            rows: &rows,
            corrections: &corrections,
            residuals: &residuals,
            searches: &searches,
            sums: &sums,
            steering: &steering,
            solution: &grid.solution,
        };
        Self {
            levels: (0..tail).map(level).collect(),
            coarsen_tail: multigrid(tail).coarsen_tail(gpu),
            cycle_tail: multigrid(tail).cycle_tail(gpu),
            weigh: conjugate.weigh(gpu),
            steer: conjugate.steer(gpu),
            descend: conjugate.descend(gpu),
            rows,
            residuals,
            steering,
            sums,
            _table: table,
            _depths: depths,
            corrections,
            searches,
        }
    }

    /// Adds to the grid's solution whatever cancels the residuals of the finest level.
    /// `give_way` adds the floaters' part of the matrix.
    pub fn solve(&self, recorder: &mut Recorder, grid: &Grid, iterations: u32, give_way: Option<&Kernel>) {
        recorder.clear(&self.steering);
        self.levels.iter().for_each(|level| level.run(recorder, &level.coarsen));
        recorder.dispatch(&self.coarsen_tail, 1);
        for _ in 0..iterations {
            for level in &self.levels {
                level.down.iter().for_each(|kernel| level.run(recorder, kernel));
            }
            recorder.dispatch(&self.cycle_tail, 1);
            for level in self.levels.iter().rev() {
                level.up.iter().for_each(|kernel| level.run(recorder, kernel));
            }
            recorder.run(&self.weigh, self.sums.len() as u32);
            give_way.into_iter().for_each(|kernel| recorder.dispatch(kernel, 1));
            recorder.dispatch(&self.steer, 1);
            grid.sweep(recorder, &self.descend);
        }
    }
}
