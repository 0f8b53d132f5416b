//! Dash, a one-button platformer. The classic level and its rules are Ryan Eimandar's design.
//!
//! [`rules`] is one tick. [`game`], [`solver`] and [`editor`] are built on it, and [`picture`] turns
//! them into triangles. Only `view` needs a GPU.

mod controls;
pub mod course;
pub mod editor;
pub mod game;
pub mod level;
pub mod music;
pub mod picture;
pub mod presses;
pub mod rules;
mod scene;
pub mod solver;
pub mod theme;
mod view;

pub use scene::Dash;

use crate::gpu::Layout;
use crate::scene::{Host, Scene, SceneInfo};
use crate::settings::{Kind, Param, Settings, Tier};

pub static LAYOUTS: &[Layout] = &[view::DashCanvas::LAYOUT];

static PARAMS: [Param; 1] =
    [Param::new("level", "Level", Kind::Document(|text| level::Level::from_link(text).map(drop)), "classic")
        .help("A built-in level's name, or a level's code from the editor.")
        .live()
        .tier(Tier::Hidden)];

pub static INFO: SceneInfo = SceneInfo {
    key: "dash",
    title: "Dash",
    summary: "A one-button platformer: tap, click or press Space to jump.",
    params: &PARAMS,
    presets: &[],
    count: None,
    needs_gpu: false,
    steps_per_second: rules::TICKS_PER_SECOND as f64,
    is_game: true,
    #[cfg(not(target_arch = "wasm32"))]
    create,
};

pub fn create(host: &Host, settings: &Settings) -> Box<dyn Scene> {
    Box::new(Dash::new(host, settings))
}
