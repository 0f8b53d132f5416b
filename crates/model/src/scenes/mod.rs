//! The list of scenes. The first is the one that Freefall opens with.

pub mod dash;
pub mod fluid;
pub mod galaxy;
pub mod orbits;
pub mod small_systems;

use crate::settings::{SceneInfo, Settings};

/// What the page's components ask of the running scene.
pub enum Command {
    Galaxy(galaxy::Command),
    Orbits(orbits::Command),
    Fluid(fluid::Command),
    Dash(dash::Command),
}

/// What they see of it.
pub enum Status<'a> {
    Galaxy(galaxy::Status<'a>),
    Orbits(orbits::Status<'a>),
    Liquid(fluid::Status<'a>),
    Water(fluid::water::Status<'a>),
    Sparks,
    Dash(dash::Status<'a>),
}

pub static ALL: &[&SceneInfo] = &[&galaxy::INFO, &orbits::INFO, &fluid::INFO, &dash::INFO];

/// The 3D water has code of its own, and none for the CPU.
pub fn needs_gpu(settings: &Settings) -> bool {
    settings.scene.key == fluid::INFO.key && fluid::is_water(settings)
}
