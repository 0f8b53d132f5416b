//! What the command line and the tests share: a host without a page.

use std::rc::Rc;

use freefall_tree::{Delay, ThreadBuilder};

use crate::fitness::Fitness;
use crate::gpu::{Gpu, OpenError};
use crate::runner::Runner;
use crate::scene::Host;

pub fn open_gpu(timed: bool) -> Result<Gpu, OpenError> {
    pollster::block_on(Gpu::open(&Gpu::instance(), timed))
}

/// A host under which the same run gives the same result every time.
pub fn repeatable_host(gpu: Option<Gpu>) -> Host {
    host(gpu, Delay::Steps(4))
}

pub fn host(gpu: Option<Gpu>, delay: Delay) -> Host {
    let tree_builder = Rc::new(move || Box::new(ThreadBuilder::new(delay)) as _);
    Host { gpu, fitness: Fitness::UNLIMITED, tree_builder }
}

/// Does all of a scene's start-up work, reporting the fraction done.
pub fn prepare(runner: &mut Runner, mut progress: impl FnMut(f32)) {
    while let Some(done) = runner.scene.prepare() {
        progress(done);
    }
}

/// Waits until the readouts describe the present state.
pub fn settle(runner: &mut Runner, gpu: Option<&Gpu>) {
    // The first round frees a readback that is still in flight, and the second uses it.
    for _ in 0..2 {
        runner.scene.refresh();
        gpu.inspect(|gpu| gpu.wait());
        runner.scene.poll();
    }
}
