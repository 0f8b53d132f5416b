//! What a host asks of a simulation, whatever it runs on: stepping, saving, and taking the user's input.

use crate::camera::Camera;
use crate::checkpoint::Capture;
use crate::input::{Input, Viewport};
use crate::scenes::{Command, Status};
use crate::settings::Settings;

/// What computes a simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Processor {
    Gpu,
    Cpu,
}

impl Processor {
    pub const ALL: [Self; 2] = [Self::Gpu, Self::Cpu];

    /// As in a link, and in the readout `engine`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Gpu => "gpu",
            Self::Cpu => "cpu",
        }
    }
}

pub trait Engine {
    /// Does a slice of start-up work, about a millisecond's worth. Returns the fraction done,
    /// or `None` once it can step and be drawn.
    fn prepare(&mut self) -> Option<f32>;

    /// Follows a change to live settings, other than documents.
    fn configure(&mut self, settings: &Settings);

    /// Advances by one fixed step. Never waits.
    fn step(&mut self);

    /// How many more steps it can take now without falling behind.
    fn room(&self) -> u32 {
        u32::MAX
    }

    /// Whether it has yet to finish a step, which a picture drawn now would lack.
    fn is_behind(&self) -> bool {
        false
    }

    /// Simulated time, in the scene's own unit.
    fn time(&self) -> f64;

    /// Collects whatever background work has finished. Called once a frame.
    fn poll(&mut self) {}

    /// Starts measuring the present state, unless the readouts describe it already.
    /// Called while the clock is stopped.
    fn refresh(&mut self) {}

    /// The latest figures, besides `steps` and `time`.
    fn readouts(&self) -> Vec<(&'static str, Readout)>;
}

/// Only once the engine is prepared.
pub trait Save {
    /// Adds all that it takes to go on from here, bit for bit.
    fn checkpoint(&mut self, capture: &mut Capture);

    /// Writes the state as a table, and waits for it if need be.
    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, out: &mut dyn std::io::Write) -> std::io::Result<()>;
}

pub trait Interact {
    /// Told before the first input or frame, and whenever the canvas changes.
    fn resize(&mut self, viewport: &Viewport);

    /// Returns whether the picture has changed.
    fn input(&mut self, input: &Input) -> bool;

    /// Returns whether the picture has changed. A command that is meant for another scene does nothing.
    fn command(&mut self, command: Command) -> bool;

    fn status(&self) -> Status<'_>;

    /// If it can be looked at from any side.
    fn free_camera(&mut self) -> Option<&mut Camera> {
        None
    }

    /// The share of its usual steps a second that suits what the user is looking at.
    fn pace(&self) -> f64 {
        1.0
    }

    /// The present text of each document parameter that the user edits through the scene itself.
    fn documents(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Called only when a link has changed one of them. `settings` holds the present text of the others.
    fn open_documents(&mut self, _settings: &Settings) {}

    /// Hands over what the user should be told.
    fn take_notices(&mut self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Readout {
    Count(u64),
    Number(f64),
    Word(&'static str),
}

impl Readout {
    pub fn number(self) -> Option<f64> {
        match self {
            Readout::Count(count) => Some(count as f64),
            Readout::Number(number) => Some(number),
            Readout::Word(_) => None,
        }
    }
}

impl std::fmt::Display for Readout {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Readout::Count(count) => count.fmt(out),
            Readout::Number(number) => number.fmt(out),
            Readout::Word(word) => word.fmt(out),
        }
    }
}
