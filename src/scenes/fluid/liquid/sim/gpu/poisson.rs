//! The buffers and kernels of the 2D Poisson solver.

use freefall_model::scenes::fluid::liquid::padded_len;
use freefall_model::shared_struct;
use glam::{UVec2, Vec2, Vec4};

use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::scenes::fluid::poisson::{Level, Solver, depths, partial_sums};
use crate::shaders::fluid::liquid::{conjugate, multigrid};

const MOST_LEVELS: usize = 16;

shared_struct! {
    pub struct PoissonLevel {
        size: UVec2,
        origin: u32,
        stride: u32,
    }
}

pub struct Poisson {
    /// The equations and their residuals, for every level. The finest comes first.
    pub rows: Buffer<[f32; 6]>,
    pub residuals: Buffer<Vec2>,
    pub corrections: Buffer<Vec2>,
    pub searches: Buffer<[Vec2; 3]>,
    pub sums: Buffer<Vec4>,
    solver: Solver<UVec2>,
    weigh: Kernel,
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
        let sums = Buffer::new(gpu, "partial sums", partial_sums(padded_len(grid.size), 256));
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
        let weigh = conjugate.weigh(gpu);
        let solver = Solver {
            run: Recorder::run_2d,
            threads: grid.threads(),
            levels: (0..tail).map(level).collect(),
            coarsen_tail: multigrid(tail).coarsen_tail(gpu),
            cycle_tail: multigrid(tail).cycle_tail(gpu),
            steer: conjugate.steer(gpu),
            descend: conjugate.descend(gpu),
            steering,
        };
        Self { rows, residuals, corrections, searches, sums, solver, weigh, _table: table, _depths: depths }
    }

    /// `give_way` adds the floaters' part of the matrix.
    pub fn solve(&self, recorder: &mut Recorder, iterations: u32, give_way: Option<&Kernel>) {
        self.solver.solve(recorder, iterations, &|recorder| {
            recorder.run(&self.weigh, self.sums.len() as u32);
            give_way.into_iter().for_each(|kernel| recorder.dispatch(kernel, 1));
        });
    }
}
