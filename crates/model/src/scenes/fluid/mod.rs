//! The fluid scene: a liquid with a free surface in two dimensions, water in three, or sparks that leave trails.

mod commands;
pub mod cursor;
pub mod dam;
pub mod drawing;
pub mod floats;
pub mod framing;
pub mod liquid;
pub mod look;
pub mod marks;
pub mod params;
pub mod sketchbook;
pub mod sparks;
pub mod substance;
pub mod tank;
pub mod tools;
pub mod water;

use glam::Vec2;

pub use self::commands::{Command, Status};
use self::params::Mode;
pub use self::params::{is_liquid, is_sparks, is_water};
use self::tools::Tool;
use crate::fitness::Fitness;
use crate::settings::{Computation, Count, Pacing, SceneInfo, Settings};

/// Seconds.
pub const STEP: f32 = 1.0 / 120.0;
/// As many as there are fingers.
pub const MOST_POINTERS: usize = 10;

/// While the clock runs, the readouts are measured this many steps apart.
pub const MEASURE_EVERY: u32 = 12;
/// The slots that one thread searches for vacancies. Must match vacancies.wgsl.
pub const POUR_BLOCK: u32 = 256;

pub static INFO: SceneInfo = SceneInfo {
    key: "fluid",
    title: "Fluid",
    summary: "A tank of liquid to stir, pour and tilt.",
    params: params::ALL,
    presets: params::PRESETS,
    count: Some(Count { key: params::PARTICLES, first_guess, most }),
    computation: Computation::Engines,
    steps_per_second: 120.0,
    pacing: Pacing::Adaptive,
    has_own_controls: false,
    runs_files: false,
};

/// How many particles a mode starts with, and what they cost.
struct Budget {
    /// At full quality.
    base: f64,
    floor: f64,
    /// What fits one storage binding.
    most: u32,
    /// A particle's step and picture take about as long as this much arithmetic.
    flops: f64,
}

fn budget(settings: &Settings) -> Budget {
    match settings.get(params::MODE) {
        Mode::Liquid => {
            Budget { base: 40_000.0, floor: 2_500.0, most: params::MOST_PARTICLES, flops: 20_000.0 }
        }
        Mode::Water => {
            Budget { base: 300_000.0, floor: 8_000.0, most: params::MOST_PARTICLES, flops: 25_000.0 }
        }
        Mode::Sparks => Budget { base: 10_000.0, floor: 2_500.0, most: params::MOST_SPARKS, flops: 400.0 },
    }
}

fn most(settings: &Settings, fitness: &Fitness) -> u32 {
    let budget = budget(settings);
    let affordable = (fitness.flops_per_step() / budget.flops).min(budget.most.into());
    (affordable * fitness.headroom).max(budget.floor) as u32
}

fn first_guess(settings: &Settings, fitness: &Fitness) -> u32 {
    let budget = budget(settings);
    let guess = ((budget.base * fitness.scale).round() as u32).min(most(settings, &fitness.at_ease()));
    (guess / 100 * 100).max(budget.floor as u32)
}

/// The first is the default.
pub fn tools_of(mode: Mode) -> &'static [Tool] {
    match mode {
        Mode::Liquid => Tool::ALL,
        Mode::Water => &[Tool::Stir, Tool::Float, Tool::Pour, Tool::Drain, Tool::Wall, Tool::Erase],
        Mode::Sparks => &[Tool::Push, Tool::Pull],
    }
}

/// The tool that the user has picked, or else the one that the link names.
pub fn tool_in_hand(settings: &Settings, picked: Option<Tool>) -> Tool {
    let tool = picked.unwrap_or_else(|| settings.get(params::TOOL));
    let tools = tools_of(settings.get(params::MODE));
    if tools.contains(&tool) { tool } else { tools[0] }
}

/// Gravity in multiples of its usual strength, with y up. `sensed` is from a tilted device.
pub fn gravity(settings: &Settings, sensed: Option<Vec2>) -> Vec2 {
    let dialled = || Vec2::from_angle(settings.get(params::TILT).to_radians() as f32).rotate(Vec2::NEG_Y);
    sensed.unwrap_or_else(dialled) * settings.get(params::GRAVITY) as f32
}

/// Gravity in the plane of a tilted screen, in multiples of its full strength and with y up.
/// `beta` and `gamma` are those of a `deviceorientation` event, and `turn` is the screen's own angle. Degrees.
pub fn gravity_on_screen(beta: f32, gamma: f32, turn: f32) -> Vec2 {
    let [beta, gamma, turn] = [beta, gamma, turn].map(f32::to_radians);
    Vec2::from_angle(turn).rotate(Vec2::new(beta.cos() * gamma.sin(), -beta.sin()))
}
