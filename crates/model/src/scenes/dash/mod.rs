//! Dash, a one-button platformer. The classic level and its rules are Ryan Eimandar's design.
//!
//! [`rules`] is one tick. [`game`], [`solver`] and [`editor`] are built on it, and [`picture`] turns
//! them into triangles.

pub mod controls;
pub mod course;
pub mod editor;
pub mod game;
pub mod level;
pub mod music;
pub mod params;
pub mod picture;
pub mod presses;
pub mod rules;
pub mod solver;
pub mod theme;

use crate::settings::SceneInfo;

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
};
