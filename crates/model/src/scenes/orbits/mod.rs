//! Orbits: a few bodies, followed exactly, that are placed and measured by hand.

pub mod calendar;
pub mod code;
mod commands;
pub mod edit;
pub mod elements;
pub mod field;
pub mod frame;
pub mod hand;
pub mod lagrange;
pub mod layout;
pub mod params;
pub mod presets;
pub mod primary;
pub mod run;
pub mod saved;
pub mod sight;
pub(crate) mod solar_system;
pub mod system;
pub mod units;
pub mod watch;

pub use self::commands::{Command, Label, Status};
use crate::settings::{Computation, Pacing, SceneInfo};

pub const STEPS_PER_SECOND: f64 = 60.0;

pub static INFO: SceneInfo = SceneInfo {
    key: "orbits",
    title: "Orbits",
    summary: "Tap a body to measure its orbit. Drag it, or add your own. Zoom out for the rest.",
    params: params::ALL,
    presets: &presets::ALL,
    count: None,
    computation: Computation::Exact,
    steps_per_second: STEPS_PER_SECOND,
    pacing: Pacing::Adaptive,
    has_own_controls: false,
    runs_files: true,
};
