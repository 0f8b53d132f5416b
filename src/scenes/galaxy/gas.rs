//! Gas, star birth and supernovae. shaders/galaxy/gas.wgsl describes the method.

use freefall_model::scenes::galaxy::gas::Medium;
use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::models::InitialGas;
use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;

use super::bodies::Bodies;
use super::energy::PARTS;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::galaxy::gas;

const WORDS_PER_CELL: usize = 8;
/// Fills the largest binding. So many bodies are never each alone in a cell.
const MOST_CELLS: usize = 1 << 22;

pub struct Gas {
    medium: Uniform<Medium>,
    cells: Buffer<[u32; WORDS_PER_CELL]>,
    /// Each body's cell.
    homes: Buffer<u32>,
    survey: [Kernel; 3],
    collide: Kernel,
    book: Kernel,
    _parts: Buffer<Vec4>,
}

impl Gas {
    pub fn new(
        gpu: &Gpu,
        initial_gas: InitialGas,
        physics: &Uniform<Physics>,
        bodies: &Bodies,
        ledger: &Buffer<Ledger>,
    ) -> Self {
        let medium = Uniform::new(gpu, "medium", Medium::default());
        let slots = f64::from(bodies.count()) * (2.0 * initial_gas.share).min(1.0) + 1024.0;
        let cells = Buffer::new(gpu, "gas cells", MOST_CELLS.min(slots as usize));
        let homes = Buffer::new(gpu, "gas homes", bodies.count() as usize);
        let parts = Buffer::new(gpu, "gas parts", PARTS as usize);

        let Bodies { positions, velocities, lives, .. } = bodies;
        let gas = gas::Bindings {
            physics,
            medium: &medium,
            positions,
            velocities,
            lives,
            cells: &cells,
            homes: &homes,
            parts: &parts,
            ledger,
        };
        Self {
            survey: [gas.claim_cells(gpu), gas.join_cells(gpu), gas.sum_unrest(gpu)],
            collide: gas.collide(gpu),
            book: gas.book(gpu),
            medium,
            cells,
            homes,
            _parts: parts,
        }
    }

    pub fn step(&mut self, recorder: &mut Recorder, medium: Medium) {
        self.medium.set(medium);
        recorder.stage("gas");
        recorder.clear(&self.cells);
        for kernel in &self.survey {
            recorder.run(kernel, self.homes.len() as u32);
        }
        recorder.dispatch(&self.collide, PARTS);
        recorder.dispatch(&self.book, 1);
    }
}
