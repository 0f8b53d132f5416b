//! What the page or the command line lends to a scene.

use std::rc::Rc;

use freefall_model::fitness::Fitness;
use freefall_model::worker::Worker;

use crate::gpu::{Gpu, Pause};

/// Takes the name of the crate whose `build` does the worker's jobs in a page.
pub type SpawnWorker = dyn Fn(&'static str) -> Box<dyn Worker>;

#[derive(Clone)]
pub struct Host {
    /// Present for every scene that [`SceneInfo::needs_gpu`].
    pub gpu: Option<Gpu>,
    pub fitness: Fitness,
    /// Of the canvas.
    pub format: wgpu::TextureFormat,
    pub pause: Pause,
    /// How many workers can run at once.
    pub cores: u32,
    pub spawn_worker: Rc<SpawnWorker>,
}

impl Host {
    pub fn gpu(&self) -> &Gpu {
        self.gpu.as_ref().expect("a scene that needs a GPU is only started with one")
    }
}
