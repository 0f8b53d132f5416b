//! Puts a simulation into a checkpoint.

use freefall_model::checkpoint::Capture;
use freefall_model::scenes::galaxy::saved;
use freefall_model::scenes::galaxy::saved::Record;

use crate::scenes::galaxy::simulation::Simulation;

pub fn save(simulation: &Simulation, capture: &mut Capture) {
    let Simulation { bodies, haloes, energy, solver, .. } = simulation;
    bodies.positions.save(capture, saved::POSITIONS);
    bodies.velocities.save(capture, saved::VELOCITIES);
    bodies.lives.save(capture, saved::LIVES);
    haloes.save(capture, saved::HALOES);
    energy.ledger.save(capture, saved::LEDGER);
    capture.add(saved::HISTORY, &Record::of(&energy.history));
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
