//! Gas, star birth and supernovae. shaders/galaxy/gas.wgsl describes the method.

use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::models::InitialGas;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::shared_struct;
use glam::Vec4;

use super::bodies::Bodies;
use super::energy::PARTS;
use super::physics::Physics;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::galaxy::gas;

/// A cell holds this many bodies' worth of gas at the density of [`TYPICAL_DENSITY`].
const BODIES_PER_CELL: f64 = 3.0;
/// M☉ / pc³.
const TYPICAL_DENSITY: f64 = 0.04;
const WORDS_PER_CELL: usize = 8;
/// Fills the largest binding. So many bodies are never each alone in a cell.
const MOST_CELLS: usize = 1 << 22;

shared_struct! {
    /// See shaders/galaxy/gas.wgsl.
    pub struct Medium {
        now: f32,
        dt: f32,
        key: u32,
        cell_size: f32,
        body_density: f32,
        speed_unit: f32,
        cooling: f32,
    }
}

/// kpc.
fn cell_size(body_mass: f64) -> f32 {
    ((BODIES_PER_CELL * body_mass / TYPICAL_DENSITY).cbrt() / 1000.0) as f32
}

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
        rules: &Rules,
        initial_gas: InitialGas,
        physics: &Uniform<Physics>,
        bodies: &Bodies,
        ledger: &Buffer<Ledger>,
    ) -> Self {
        let medium = Medium {
            cell_size: cell_size(initial_gas.body_mass),
            body_density: (TYPICAL_DENSITY / BODIES_PER_CELL) as f32,
            speed_unit: rules.units.speed_in_km_s() as f32,
            ..Default::default()
        };
        let medium = Uniform::new(gpu, "medium", medium);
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

    /// `body_mass` is in solar masses.
    pub fn resize_cells(&mut self, body_mass: f64) {
        self.medium.set(Medium { cell_size: cell_size(body_mass), ..*self.medium.get() });
    }

    /// `now` is the time at the end of the step. Both times are in Myr.
    pub fn step(&mut self, recorder: &mut Recorder, key: u32, now: f64, dt: f64, cooling: f64) {
        let last = *self.medium.get();
        self.medium.set(Medium { now: now as f32, dt: dt as f32, key, cooling: cooling as f32, ..last });
        recorder.stage("gas");
        recorder.clear(&self.cells);
        for kernel in &self.survey {
            recorder.run(kernel, self.homes.len() as u32);
        }
        recorder.dispatch(&self.collide, PARTS);
        recorder.dispatch(&self.book, 1);
    }
}
