//! What a scene must provide to be run by the page, the command line and the tests.

use std::any::Any;
use std::rc::Rc;

use freefall_model::checkpoint::{Capture, Checkpoint};
use freefall_model::engine::Readout;
use freefall_model::fitness::Fitness;
use freefall_model::input::{Input, Viewport};
use freefall_model::settings::Settings;
use freefall_model::vertex::Vertex;

use crate::fallback::Features;
use crate::gpu::{Gpu, Pause};
use crate::render::{Canvas, Frame};

pub trait Scene: Any {
    /// Does a slice of start-up work, about a millisecond's worth. Returns the fraction done,
    /// or `None` once the scene can step and draw. It waits for the pipelines that it uses.
    fn prepare(&mut self) -> Option<f32> {
        None
    }

    /// Follows a change to live settings.
    fn configure(&mut self, settings: &Settings);

    /// Advances by one fixed step. Never waits for the GPU.
    fn step(&mut self);

    /// The share of its usual steps a second that the scene wants just now.
    fn pace(&self) -> f64 {
        1.0
    }

    /// Simulated time, in the scene's own unit.
    fn time(&self) -> f64;

    /// Collects whatever background work has finished. Called once a frame.
    fn poll(&mut self) {}

    /// Starts measuring the present state, unless the readouts describe it already.
    /// Called while the clock is stopped.
    fn refresh(&mut self) {}

    /// Told before the first input or frame, and whenever the canvas changes.
    fn resize(&mut self, viewport: &Viewport);

    /// Returns whether the scene has a use for this input.
    fn input(&mut self, input: &Input) -> bool;

    /// Makes what is needed to draw on `canvas`, so that a host can wait for its pipelines.
    /// [`Scene::draw`] does so too.
    fn fit(&mut self, canvas: Canvas);

    fn draw(&mut self, frame: &Frame);

    /// The picture of a scene that needs no GPU, `blend` of a step after the last one.
    fn triangles(&mut self, _blend: f32) -> &[Vertex] {
        &[]
    }

    /// Whether the picture changes even while the clock is stopped.
    fn is_animating(&self) -> bool {
        false
    }

    /// Whether a picture depends on the frames before it.
    fn has_trails(&self) -> bool {
        false
    }

    /// The latest figures, besides `steps` and `time`.
    fn readouts(&self) -> Vec<(&'static str, Readout)>;

    /// The present text of each document parameter that the user edits through the scene itself.
    /// It goes into the link, and does not come back through [`Scene::configure`] changed.
    fn documents(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Hands over what the user should be told.
    fn take_notices(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Adds all that its [`Resume`] needs. Only once it is prepared.
    fn save(&self, _capture: &mut Capture) {}

    /// Writes the state as a table. Waits for the GPU.
    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, _out: &mut dyn std::io::Write) -> std::io::Result<()> {
        Err(std::io::Error::other("this scene has nothing to save"))
    }
}

/// What the page or the command line lends to a scene.
#[derive(Clone)]
pub struct Host {
    /// Present for every scene that [`SceneInfo::needs_gpu`].
    pub gpu: Option<Gpu>,
    pub fitness: Fitness,
    /// Of the canvas.
    pub format: wgpu::TextureFormat,
    pub pause: Pause,
    pub tree_builder: Rc<dyn Fn() -> Box<dyn freefall_tree::Builder>>,
}

impl Host {
    pub fn gpu(&self) -> &Gpu {
        self.gpu.as_ref().expect("a scene that needs a GPU is only started with one")
    }
}

pub type Create<'a> = dyn Fn(&Host, &Settings) -> Box<dyn Scene> + 'a;

/// What runs a scene.
pub struct Code {
    pub create: fn(&Host, &Settings) -> Box<dyn Scene>,
    pub features: Features,
    /// `None` for a scene whose runs are not saved.
    pub resume: Option<Resume>,
}

/// How a scene goes on from a checkpoint.
#[derive(Clone, Copy)]
pub struct Resume {
    /// Needs no GPU, so that a bad file can be refused before the running scene ends.
    pub check: fn(&Checkpoint) -> Result<(), String>,
    /// For a checkpoint that has passed the check.
    pub create: fn(&Host, &Checkpoint) -> Box<dyn Scene>,
}

impl Code {
    pub fn check(&self, checkpoint: &Checkpoint) -> Result<(), String> {
        (self.resume.ok_or("it is damaged: its scene has no saved runs")?.check)(checkpoint)
    }
}
