//! What a scene must provide to be run by the page, the command line and the tests.

use std::any::Any;

use freefall_model::checkpoint::Checkpoint;
use freefall_model::engine::{Engine, Interact, Save};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::settings::Settings;
use freefall_model::vertex::Vertex;

use crate::fallback::Features;
use crate::host::Host;
use crate::render::{Canvas, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};

pub trait Scene: Engine + Interact + Draw + Any {
    /// `None` if its runs are not saved.
    fn saver(&mut self) -> Option<&mut dyn Save>;
}

pub trait Draw {
    /// Makes what is needed to draw on `canvas`, so that a host can wait for its pipelines.
    /// [`Draw::draw`] does so too.
    fn fit(&mut self, canvas: Canvas);

    fn draw(&mut self, frame: &Frame);

    /// [`Draw::fit`] for the CPU engine.
    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, _canvas: &GlCanvas) {}

    /// The CPU engine's picture.
    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, _frame: &GlFrame) {}

    /// The CPU engine's picture where there is no WebGL 2.
    fn draw_pixels(&mut self, _frame: &mut PixelFrame) {}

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
}

pub type Create<'a> = dyn Fn(&Host, &Settings) -> Box<dyn Scene> + 'a;

pub type Load = fn(&Host, &Settings, InitialConditions) -> Box<dyn Scene>;

/// What runs a scene.
pub struct Code {
    pub create: fn(&Host, &Settings) -> Box<dyn Scene>,
    /// Starts from the bodies of a file. `None` for a scene that runs none.
    pub load: Option<Load>,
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
