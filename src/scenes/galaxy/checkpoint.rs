//! Puts a running galaxy into a checkpoint, and goes on from one.

use freefall_model::camera::Pose;
use freefall_model::checkpoint::{Capture, Checkpoint};
use freefall_model::scenes::galaxy::models::{Framing, InitialConditions, InitialGas};
use freefall_model::scenes::galaxy::params::{
    has_gas, {self},
};
use freefall_model::scenes::galaxy::saved::{
    Constants, Record, Saved, {self},
};
use freefall_model::scenes::galaxy::scenario::{self};
use glam::DVec3;

use super::Galaxy;
use super::simulation::Simulation;
use crate::scene::{Host, Resume, Scene};

pub const RESUME: Resume = Resume { check: |checkpoint| Saved::read(checkpoint).map(drop), create };

pub(super) fn save(Galaxy { simulation, view, .. }: &Galaxy, capture: &mut Capture) {
    let Simulation { bodies, haloes, energy, solver, .. } = simulation;
    let Framing { pose: Pose { turn, elevation, span, target }, extent, speed, visible } = view.framing;
    let constants = Constants {
        total_mass: simulation.total_mass(),
        star_mass: simulation.star_mass,
        pose: [turn, elevation, span, target.x, target.y, target.z],
        extent,
        speed,
        visible: visible.into(),
    };
    capture.add(saved::CONSTANTS, &[constants]);
    bodies.positions.save(capture, saved::POSITIONS);
    bodies.velocities.save(capture, saved::VELOCITIES);
    bodies.lives.save(capture, saved::LIVES);
    haloes.save(capture, saved::HALOES);
    energy.ledger.save(capture, saved::LEDGER);
    capture.add(
        saved::HISTORY,
        &energy.history.iter().map(|&(time, ledger)| Record { time, ledger }).collect::<Vec<_>>(),
    );
    if let Some(shapes) = solver.shapes() {
        let progress = shapes.progress();
        capture.add(saved::TREE, &[progress]);
        shapes.shape.save(capture, saved::SHAPE);
        shapes.sample.save_start(
            capture,
            saved::SAMPLE,
            if progress.has_sample() { shapes.sample.len() } else { 0 },
        );
    }
}

fn create(host: &Host, checkpoint: &Checkpoint) -> Box<dyn Scene> {
    let (saved, settings) = (Saved::read(checkpoint).expect("it was checked"), &checkpoint.settings);
    let Constants { total_mass, star_mass, pose: [turn, elevation, span, x, y, z], extent, speed, visible } =
        saved.constants;
    let pose = Pose { turn, elevation, span, target: DVec3::new(x, y, z) };
    let initial = InitialConditions {
        count: scenario::count(settings),
        total_mass,
        body: Box::new(|_| unreachable!("restoring takes the place of seeding")),
        haloes: saved.haloes.clone(),
        gas: has_gas(settings).then(|| InitialGas { share: settings.get(params::GAS), body_mass: star_mass }),
        framing: Framing { pose, extent, speed, visible: visible as u32 },
    };
    let mut galaxy = Galaxy::new(host, settings, initial);
    galaxy.simulation.restore(&saved);
    Box::new(galaxy)
}
