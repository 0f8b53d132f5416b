//! A self-gravitating galaxy: its settings, starting states and files.

#[cfg(not(target_arch = "wasm32"))]
pub mod accuracy;
pub mod body;
mod commands;
pub mod composition;
pub mod files;
pub mod gas;
pub mod halo;
pub mod ledger;
pub mod member;
pub mod method;
pub mod models;
pub mod params;
pub mod physics;
pub mod planets;
pub mod rules;
pub mod run;
pub mod saved;
pub mod scenario;
pub mod stars;
pub mod survey;
pub mod throw;
pub mod units;

pub use self::commands::{Command, Followed, Reply, Status};
use self::method::Method;
pub use self::params::MOST_BODIES;
use crate::fitness::Fitness;
use crate::settings::{Computation, Count, Pacing, SceneInfo, Settings};

pub static INFO: SceneInfo = SceneInfo {
    key: "galaxy",
    title: "Galaxy",
    summary: "Every star pulls on every other. Drag to look around, or tap a star and zoom in to its planets.",
    params: params::ALL,
    presets: &scenario::PRESETS,
    count: Some(Count { key: params::BODIES, first_guess, most }),
    computation: Computation::Engines,
    steps_per_second: 60.0,
    pacing: Pacing::Adaptive,
    has_own_controls: false,
    runs_files: true,
};

/// Fewer bodies would not look like a galaxy, however slow the device.
const FEWEST_GUESSED: u32 = 4000;

fn most(settings: &Settings, fitness: &Fitness) -> u32 {
    let affordable = Method::for_count(settings, MOST_BODIES).bodies_within(fitness.flops_per_step());
    // A device with little memory is held to its share of the limit.
    let room = f64::from(MOST_BODIES) * if fitness.scale < 0.5 { 0.125 } else { 1.0 };
    (affordable.min(room) * fitness.headroom).max(1000.0) as u32
}

fn first_guess(settings: &Settings, fitness: &Fitness) -> u32 {
    let thousands = 3.0 * fitness.scale * f64::from(most(settings, &fitness.at_ease())) / 1000.0;
    (1000 * thousands as u32).max(FEWEST_GUESSED).min(settings.get(params::BODIES))
}
