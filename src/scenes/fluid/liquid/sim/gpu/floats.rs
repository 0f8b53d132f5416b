//! The kernels that couple the floaters to the liquid, and move them.

use freefall_cpu::liquid::constants::FEELERS;
use freefall_model::scenes::fluid::floats::MOST_FLOATS;
use glam::Vec2;

use super::poisson::Poisson;
use super::{Grid, Store};
use crate::gpu::{Buffer, Gpu, Kernel};
use crate::shaders::fluid::liquid::float::{contacts, coupling};

pub struct Floats {
    pub cover: Kernel,
    pub accelerate: Kernel,
    pub make_room: Kernel,
    pub give_way: Kernel,
    pub respond: Kernel,
    pub feel: Kernel,
    pub settle: Kernel,
    _contacts: Buffer<[Vec2; 5]>,
}

impl Floats {
    pub fn new(gpu: &Gpu, store: &Store, grid: &Grid, poisson: &Poisson) -> Self {
        let Store { step: tank, brushes, floaters, outlines, .. } = store;
        let Grid { solution, walled, openings, clearances, .. } = grid;
        let Poisson { rows, residuals, corrections, searches, sums, .. } = poisson;
        let coupling = coupling::Bindings {
            tank,
            brushes,
            floaters,
            outlines,
            solution,
            walled,
            openings,
            rows,
            residuals,
            corrections,
            searches,
            sums,
        };
        let found = Buffer::new(gpu, "contacts", MOST_FLOATS * FEELERS as usize);
        let contacts = contacts::Bindings { tank, floaters, outlines, clearances, contacts: &found };
        Self {
            cover: coupling.cover(gpu),
            accelerate: coupling.accelerate(gpu),
            make_room: coupling.make_room(gpu),
            give_way: coupling.give_way(gpu),
            respond: coupling.respond(gpu),
            feel: contacts.feel(gpu),
            settle: contacts.settle(gpu),
            _contacts: found,
        }
    }
}
