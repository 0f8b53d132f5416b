//! Dash, a one-button platformer. The classic level and its rules are Ryan Eimandar's design.
//!
//! [`rules`] is one tick. [`game`], [`solver`] and [`editor`] are built on it, and [`picture`] turns
//! them into triangles. Only `view` needs a GPU.

pub(super) mod checks;
mod controls;
pub mod course;
pub mod editor;
pub mod game;
pub mod level;
pub mod music;
pub mod params;
pub mod picture;
pub mod presses;
pub mod rules;
mod scene;
pub mod solver;
pub mod theme;
mod view;

pub use scene::Dash;

use crate::fallback::{Fallback, Feature};
use crate::gpu::Layout;
use crate::scene::{Code, SceneInfo};

pub static LAYOUTS: &[Layout] = &[view::DashCanvas::LAYOUT];

pub static INFO: SceneInfo = SceneInfo {
    key: "dash",
    title: "Dash",
    summary: "A one-button platformer: tap, click or press Space to jump.",
    params: params::ALL,
    presets: &[],
    count: None,
    needs_gpu: false,
    steps_per_second: rules::TICKS_PER_SECOND as f64,
    is_game: true,
    runs_files: false,
    #[cfg(not(target_arch = "wasm32"))]
    code: &CODE,
};

pub static CODE: Code =
    Code { create: |host, settings| Box::new(Dash::new(host, settings)), features: &[&SHADER], resume: None };

static SHADER: Feature = Feature {
    name: "Dash's shader",
    pipelines: &["dash/"],
    is_used: |_| true,
    fallback: Some(Fallback { pairs: "", effect: "it draws without WebGPU" }),
};
