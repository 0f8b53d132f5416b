//! What the page or the command line lends to a scene.

use std::rc::Rc;

use freefall_model::engine::Processor;
use freefall_model::fitness::Fitness;
use freefall_model::worker::{Line, Worker};

use crate::gpu::{Gpu, Pause};

/// Takes the name of the function in crates/jobs that does the worker's jobs in a page.
pub type SpawnWorker = dyn Fn(&'static str) -> Box<dyn Worker>;

/// Takes the name of a binary in crates/solvers, and the state that it starts from.
pub type OpenLine = dyn Fn(&'static str, Vec<u8>) -> Box<dyn Line>;

/// Where the CPU engine's solvers run.
#[derive(Clone)]
pub enum Solvers {
    /// On the caller's thread, as each order is given.
    #[cfg(not(target_arch = "wasm32"))]
    InPlace,
    /// As a worker would, for tests.
    #[cfg(not(target_arch = "wasm32"))]
    Lagging,
    Workers(Rc<OpenLine>),
}

#[derive(Clone)]
pub struct Host {
    /// Without one, scenes are computed on the CPU.
    pub gpu: Option<Gpu>,
    pub fitness: Fitness,
    /// Of the canvas.
    pub format: wgpu::TextureFormat,
    pub pause: Pause,
    /// How many workers can run at once.
    pub cores: u32,
    pub spawn_worker: Rc<SpawnWorker>,
    pub solvers: Solvers,
    /// Seconds, for a scene that must keep its work within a frame. Without it, every step is taken whole.
    pub clock: Option<fn() -> f64>,
    /// Seconds since 1970.
    pub unix_time: fn() -> f64,
}

impl Host {
    pub fn processor(&self) -> Processor {
        if self.gpu.is_some() { Processor::Gpu } else { Processor::Cpu }
    }

    pub fn gpu(&self) -> &Gpu {
        self.gpu.as_ref().expect("the GPU's code is only started with one")
    }
}
