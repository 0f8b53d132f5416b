//! Puts the solver's state into a checkpoint, in the sections that the GPU writes.

use bytemuck::cast_slice;
use freefall_cpu::galaxy::Galaxy;
use freefall_model::checkpoint::{Capture, Tag};
use freefall_model::scenes::galaxy::method::Method;
use freefall_model::scenes::galaxy::saved;
use freefall_model::scenes::galaxy::saved::Record;

use crate::cpu::Remote;

type Section = (Tag, fn(&Galaxy) -> Vec<u8>);

const SECTIONS: [Section; 6] = [
    (saved::POSITIONS, |state| cast_slice(&state.bodies.positions).to_vec()),
    (saved::VELOCITIES, |state| cast_slice(&state.bodies.velocities).to_vec()),
    (saved::LIVES, |state| cast_slice(&state.bodies.lives).to_vec()),
    (saved::HALOES, |state| cast_slice(&state.haloes).to_vec()),
    (saved::LEDGER, |state| bytemuck::bytes_of(&state.ledger).to_vec()),
    (saved::HISTORY, |state| cast_slice(&Record::of(&state.history)).to_vec()),
];

pub fn save(solver: &Remote<Galaxy>, capture: &mut Capture) {
    for (tag, section) in SECTIONS {
        solver.capture(capture, tag, section);
    }
    // The CPU's tree lasts for one step, so there is no shape to save.
    if solver.state().run.rules.method == Method::Tree {
        for tag in saved::TREE_SECTIONS {
            capture.add::<u8>(tag, &[]);
        }
    }
}
