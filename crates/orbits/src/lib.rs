//! Follows a few bodies to the precision of doubles, with no softening. docs/orbits.md has the method and its checks.
//!
//! The supported interfaces are links and the command line. This crate is internal.
#![doc(hidden)]

mod gravity;
mod integrator;
mod radau;
mod sum;
mod track;

use glam::DVec3;
pub use integrator::Integrator;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub position: DVec3,
    pub velocity: DVec3,
}

#[derive(Clone, Copy)]
pub struct Particle {
    /// G times the mass. With none, it pulls on nothing and costs little.
    pub gm: f64,
    pub radius: f64,
    pub motion: Motion,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laws {
    /// The speed of light, if the heaviest body's first post-Newtonian term acts.
    pub light_speed: Option<f64>,
    /// Otherwise bodies are points, whatever their radii.
    pub has_contacts: bool,
}

/// What the integrator cannot pass. It holds the indices of two particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Contact([usize; 2]),
    /// They are too close or too fast for the post-Newtonian term.
    Relativistic([usize; 2]),
}
