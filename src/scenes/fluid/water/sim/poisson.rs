//! The buffers and kernels of the 3D Poisson solver.

use freefall_model::scenes::fluid::water::layout::{cell_index, padded_len};
use freefall_model::shared_struct;
use glam::{UVec3, Vec2, Vec4};

use super::store::Store;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::scenes::fluid::poisson::{Level, Solver, depths, partial_sums};
use crate::shaders::fluid::water::{conjugate, multigrid};

const MOST_LEVELS: usize = 12;

shared_struct! {
    pub struct WaterLevel {
        size: UVec3,
        origin: u32,
    }
}

pub struct Poisson {
    /// The equations, their residuals and their corrections, for every level. The finest comes first.
    pub rows: Buffer<[Vec4; 2]>,
    pub residuals: Buffer<Vec2>,
    pub corrections: Buffer<Vec2>,
    _searches: Buffer<[Vec2; 3]>,
    sums: Buffer<Vec4>,
    solver: Solver<u32>,
    weigh: Kernel,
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
        let sums = Buffer::new(gpu, "partial sums", partial_sums(padded_len(store.size), 512));
        let steering = Buffer::new(gpu, "steering", 1);

        let depths = depths(gpu, ladder.iter().map(|level| level.size.element_product()));
        let tail = depths.len() - 1;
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
                threads: ladder[depth + 1].size.element_product(),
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
        let weigh = conjugate.weigh(gpu);
        let solver = Solver {
            run: Recorder::run,
            threads: store.solution.len() as u32,
            levels: (0..tail).map(level).collect(),
            coarsen_tail: multigrid(tail).coarsen_tail(gpu),
            cycle_tail: multigrid(tail).cycle_tail(gpu),
            steer: conjugate.steer(gpu),
            descend: conjugate.descend(gpu),
            steering,
        };
        Self {
            rows,
            residuals,
            corrections,
            _searches: searches,
            sums,
            solver,
            weigh,
            _table: table,
            _depths: depths,
        }
    }

    /// `respond` must find the solids' responses to the corrections.
    pub fn solve(&self, recorder: &mut Recorder, iterations: u32, respond: &dyn Fn(&mut Recorder)) {
        self.solver.solve(recorder, iterations, &|recorder| {
            respond(recorder);
            recorder.run(&self.weigh, self.sums.len() as u32);
        });
    }
}
