//! What the galaxy's scene asks of an engine. Nothing here waits, unless it says so.

use std::any::Any;
use std::ops::Range;

use freefall_model::checkpoint::Capture;
use freefall_model::scenes::galaxy::Reply;
use freefall_model::scenes::galaxy::body::Body;
use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::scenes::galaxy::saved::Saved;
use freefall_model::settings::Settings;
use glam::Vec2;

use super::pictures::Shot;
use super::view::{Moment, Style};
use crate::host::Host;
use crate::render::{Canvas, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};

/// Where a run's bodies come from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// They follow from the settings, so workers can share the seeding.
    Preset,
    /// Only the initial conditions know them, as with a loaded file.
    Bodies,
    Saved(&'a Saved<'a>),
}

pub type Start = fn(&Host, &Settings, InitialConditions, Origin) -> Box<dyn Backend>;

/// What an engine has last reported.
#[derive(Default)]
pub struct Figures<'a> {
    pub ledger: Option<&'a Ledger>,
    /// Ledgers with their times, from the start of the run.
    pub history: &'a [(f64, Ledger)],
    pub tree_swaps: u64,
}

/// The methods that share a name with those of `Engine` and `Draw` share their meaning.
pub trait Backend: Any {
    /// As it will be once all the steps that were asked for are done.
    fn run(&self) -> &Run;

    fn prepare(&mut self) -> Option<f32>;

    fn configure(&mut self, rules: &Rules);

    fn step(&mut self);

    fn room(&self) -> u32 {
        u32::MAX
    }

    fn is_behind(&self) -> bool {
        false
    }

    fn poll(&mut self);

    fn refresh(&mut self);

    fn figures(&self) -> Figures<'_>;

    /// Of all bodies, or of a `sample` of them, whose fields are then not brought up to date.
    fn take_snapshot(&mut self, sample: Option<Vec<Range<u32>>>, reply: Reply);

    /// Adds every section that follows the constants.
    fn save(&mut self, capture: &mut Capture);

    /// Looks for the star at `tap` in the last frame. CSS pixels.
    fn pick(&mut self, tap: Vec2);

    /// The answer to a pick, once: a star's id, or none if the tap fell on empty sky.
    fn take_pick(&mut self) -> Option<Option<u32>>;

    /// News of the followed body. It is asked after every poll, even while none is followed.
    fn inspect(&mut self, followed: Option<u32>) -> Option<Body>;

    /// Waits for all that was asked, so that the next poll finds it.
    #[cfg(not(target_arch = "wasm32"))]
    fn wait(&mut self);

    /// With their masses. Waits for them.
    #[cfg(not(target_arch = "wasm32"))]
    fn positions(&mut self) -> Vec<glam::Vec4>;

    /// Moves the picture on to the next frame.
    fn advance_picture(&mut self, blend: f32, elapsed: f32) -> Moment;

    fn is_animating(&self) -> bool;

    // A host draws in a way that suits the engine, so each has only some of these.

    fn fit(&mut self, _canvas: Canvas, _style: &Style) {}

    fn draw(&mut self, _frame: &Frame, _shot: &Shot) {}

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, _canvas: &GlCanvas, _style: &Style) {}

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, _frame: &GlFrame, _shot: &Shot) {}

    fn draw_pixels(&mut self, _frame: &mut PixelFrame, _shot: &Shot) {}
}
