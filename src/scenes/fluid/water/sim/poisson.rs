//! The Poisson solver: conjugate gradients with a multigrid preconditioner, for a fixed number of
//! iterations, so that nothing is read back.

use freefall_model::scenes::fluid::water::layout::{cell_index, padded_len};
use freefall_model::shared_struct;
use glam::{UVec3, Vec2, Vec4};

use super::store::Store;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::fluid::water::{conjugate, multigrid};

const MOST_LEVELS: usize = 12;
/// One workgroup takes all the levels with at most this many cells.
const TAIL_CELLS: u32 = 2048;
const SUM_GROUP: u32 = 64;

shared_struct! {
    pub struct WaterLevel {
        size: UVec3,
        origin: u32,
    }
}

/// A level that is large enough for dispatches of its own.
struct Level {
    blocks: u32,
    coarsen: Kernel,
    down: [Kernel; 2],
    up: [Kernel; 2],
}

pub struct Poisson {
    /// The equations, their residuals and their corrections, for every level. The finest comes first.
    pub rows: Buffer<[Vec4; 2]>,
    pub residuals: Buffer<Vec2>,
    pub corrections: Buffer<Vec2>,
    searches: Buffer<[Vec2; 3]>,
    steering: Buffer<[Vec2; 3]>,
    sums: Buffer<Vec4>,
    levels: Vec<Level>,
    coarsen_tail: Kernel,
    cycle_tail: Kernel,
    weigh: Kernel,
    steer: Kernel,
    descend: Kernel,
    _table: Uniform<[WaterLevel; MOST_LEVELS]>,
    _depths: Vec<Uniform<[u32; 2]>>,
}

/// Halves the grid until one cell is left. Returns the levels and the entries that they take.
fn ladder(size: UVec3) -> (Vec<WaterLevel>, usize) {
    let mut len = 0;
    let level = |size: UVec3| {
        let origin = len + cell_index(size, UVec3::ZERO);
        len += padded_len(size);
        WaterLevel { size, origin }
    };
    let sizes = std::iter::successors(Some(size), |&size| (size != UVec3::ONE).then_some((size + 1) / 2));
    (sizes.map(level).collect(), len as usize)
}

impl Poisson {
    pub fn new(gpu: &Gpu, store: &Store) -> Self {
        let (ladder, len) = ladder(store.size);
        let table = std::array::from_fn(|depth| ladder.get(depth).copied().unwrap_or_default());
        let table = Uniform::new(gpu, "poisson levels", table);
        let rows = Buffer::new(gpu, "poisson rows", len);
        let [residuals, corrections] = ["residuals", "corrections"].map(|label| Buffer::new(gpu, label, len));
        let searches = Buffer::new(gpu, "searches", store.solution.len());
        let sum_groups = (padded_len(store.size) / (8 * SUM_GROUP)).clamp(1, 512);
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
                blocks: ladder[depth + 1].size.element_product(),
                coarsen: multigrid.coarsen(gpu),
                down: [multigrid.presmooth(gpu), multigrid.restrict_residual(gpu)],
                up: [multigrid.prolong(gpu), multigrid.postsmooth(gpu)],
            }
        };
        let conjugate = conjugate::Bindings {
            tank: &store.step,
            solids: &store.solids,
            responses: &store.responses,
            openings: &store.openings,
            solution: &store.solution,
            rows: &rows,
            corrections: &corrections,
            residuals: &residuals,
            searches: &searches,
            sums: &sums,
            steering: &steering,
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
            corrections,
            searches,
            steering,
            sums,
            _table: table,
            _depths: depths,
        }
    }

    /// Adds to the solution whatever cancels the residuals of the finest level. `respond` must find the solids'
    /// responses to the corrections.
    pub fn solve(&self, recorder: &mut Recorder, iterations: u32, respond: &dyn Fn(&mut Recorder)) {
        recorder.clear(&self.steering);
        self.levels.iter().for_each(|level| recorder.run(&level.coarsen, level.blocks));
        recorder.dispatch(&self.coarsen_tail, 1);
        for _ in 0..iterations {
            for level in &self.levels {
                level.down.iter().for_each(|kernel| recorder.run(kernel, level.blocks));
            }
            recorder.dispatch(&self.cycle_tail, 1);
            for level in self.levels.iter().rev() {
                level.up.iter().for_each(|kernel| recorder.run(kernel, level.blocks));
            }
            respond(recorder);
            recorder.run(&self.weigh, self.sums.len() as u32);
            recorder.dispatch(&self.steer, 1);
            recorder.run(&self.descend, self.searches.len() as u32);
        }
    }
}
