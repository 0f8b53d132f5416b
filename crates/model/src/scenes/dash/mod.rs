//! Dash, a one-button platformer. The classic level and its rules are Ryan Eimandar's design.
//!
//! [`rules`] is one tick. [`game`], [`solver`] and [`editor`] are built on it, and [`picture`] turns
//! them into triangles.

pub mod camera;
pub mod colour;
mod commands;
pub mod controls;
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

pub use self::commands::{Command, Status};
use crate::settings::{Computation, Pacing, SceneInfo};

pub const TICKS_PER_SECOND: u32 = 120;
pub const TICKS_PER_BEAT: u32 = 60;

pub static INFO: SceneInfo = SceneInfo {
    key: "dash",
    title: "Dash",
    summary: "A one-button platformer: tap, click or press Space to jump.",
    params: params::ALL,
    presets: &[],
    count: None,
    computation: Computation::Game,
    steps_per_second: TICKS_PER_SECOND as f64,
    pacing: Pacing::RealTime,
    has_own_controls: true,
    runs_files: false,
};
