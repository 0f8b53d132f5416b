//! Tests of the 3D water.

mod experiments;
mod floating;
mod hands;

use freefall::runner::Runner;
use freefall::scenes::fluid::water::Water;
use glam::{Quat, Vec3};

use crate::support;

fn start(pairs: &str) -> Runner {
    support::start(&format!("scene=fluid&mode=liquid-3d&{pairs}"))
}

fn water(runner: &mut Runner) -> &mut Water {
    runner.scene_as().unwrap()
}

/// Positions and velocities.
fn samples(runner: &mut Runner) -> Vec<[Vec3; 2]> {
    water(runner).sim.samples()
}

fn centre_of_mass(runner: &mut Runner) -> glam::DVec3 {
    let samples = samples(runner);
    samples.iter().map(|[at, _]| at.as_dvec3()).sum::<glam::DVec3>() / samples.len() as f64
}

/// A thing's centre in metres, and its rotation.
fn pose(runner: &mut Runner, index: usize) -> (Vec3, Quat) {
    let sim = &water(runner).sim;
    let solid = sim.store.solids.read()[sim.tank.blocks.len() + index];
    (solid.centre * sim.scale.cell, Quat::from_vec4(solid.rotation))
}
