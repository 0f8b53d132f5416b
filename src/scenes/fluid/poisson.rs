//! The order of a Poisson solve in either dimension: conjugate gradients with a multigrid preconditioner,
//! for a fixed number of iterations, so that nothing is read back.

use glam::Vec2;

use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};

/// One workgroup takes the tail: all the levels with at most this many cells.
const TAIL_CELLS: u32 = 2048;
const SUM_GROUP: u32 = 64;

/// How many partial sums a dot product over `len` entries is split into.
pub fn partial_sums(len: u32, most_groups: u32) -> usize {
    ((len / (8 * SUM_GROUP)).clamp(1, most_groups) * SUM_GROUP) as usize
}

/// The depth of each level down to the tail's first, beside that of the last of all. `cells` counts each level's.
pub fn depths(gpu: &Gpu, cells: impl ExactSizeIterator<Item = u32>) -> Vec<Uniform<[u32; 2]>> {
    let last = cells.len() as u32 - 1;
    // Never the finest level, so that grids of every size use the same pipelines.
    let tail = cells.take_while(|&cells| cells > TAIL_CELLS).count().max(1);
    (0..=tail as u32).map(|depth| Uniform::new(gpu, "depths", [depth, last])).collect()
}

/// A level that is large enough for dispatches of its own.
pub struct Level<Threads> {
    pub threads: Threads,
    pub coarsen: Kernel,
    pub down: [Kernel; 2],
    pub up: [Kernel; 2],
}

pub struct Solver<Threads> {
    pub run: fn(&mut Recorder, &Kernel, Threads),
    /// Those that cover the finest level.
    pub threads: Threads,
    pub levels: Vec<Level<Threads>>,
    pub coarsen_tail: Kernel,
    pub cycle_tail: Kernel,
    pub steer: Kernel,
    pub descend: Kernel,
    pub steering: Buffer<[Vec2; 3]>,
}

impl<Threads: Copy> Solver<Threads> {
    /// Adds to the solution whatever cancels the residuals of the finest level. `weigh` must find the partial
    /// sums of an iteration's dot products, with the floats' part of the matrix.
    pub fn solve(&self, recorder: &mut Recorder, iterations: u32, weigh: &dyn Fn(&mut Recorder)) {
        let run = self.run;
        recorder.clear(&self.steering);
        self.levels.iter().for_each(|level| run(recorder, &level.coarsen, level.threads));
        recorder.dispatch(&self.coarsen_tail, 1);
        for _ in 0..iterations {
            for level in &self.levels {
                level.down.iter().for_each(|kernel| run(recorder, kernel, level.threads));
            }
            recorder.dispatch(&self.cycle_tail, 1);
            for level in self.levels.iter().rev() {
                level.up.iter().for_each(|kernel| run(recorder, kernel, level.threads));
            }
            weigh(recorder);
            recorder.dispatch(&self.steer, 1);
            run(recorder, &self.descend, self.threads);
        }
    }
}
