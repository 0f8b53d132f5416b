//! Puts a simulation into a checkpoint.

use freefall_model::camera::Pose;
use freefall_model::checkpoint::Capture;
use freefall_model::scenes::galaxy::models::Framing;
use freefall_model::scenes::galaxy::saved;
use freefall_model::scenes::galaxy::saved::{Constants, Record};

use super::simulation::Simulation;

pub(super) fn save(simulation: &Simulation, framing: Framing, capture: &mut Capture) {
    let Simulation { bodies, haloes, energy, solver, .. } = simulation;
    let Framing { pose: Pose { turn, elevation, span, target }, extent, speed, visible } = framing;
    let constants = Constants {
        total_mass: simulation.run.total_mass,
        star_mass: simulation.run.star_mass,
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
