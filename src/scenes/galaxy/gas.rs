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
const WORDS_PER_CELL: usize = 7;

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

pub struct Gas {
    /// The random key of step 0.
    first_key: u32,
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
            cell_size: ((BODIES_PER_CELL * initial_gas.body_mass / TYPICAL_DENSITY).cbrt() / 1000.0) as f32,
            body_density: (TYPICAL_DENSITY / BODIES_PER_CELL) as f32,
            speed_unit: rules.units.speed_in_km_s() as f32,
            ..Default::default()
        };
        let medium = Uniform::new(gpu, "medium", medium);
        let slots = f64::from(bodies.count()) * (2.0 * initial_gas.share).min(1.0) + 1024.0;
        let cells = Buffer::new(gpu, "gas cells", slots as usize);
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
            first_key: rules.seed.wrapping_mul(0x9e37_79b9),
            collide: gas.collide(gpu),
            book: gas.book(gpu),
            medium,
            cells,
            homes,
            _parts: parts,
        }
    }

    /// `now` is the time at the end of the step. Both times are in Myr.
    pub fn step(&mut self, recorder: &mut Recorder, step: u64, now: f64, dt: f64, cooling: f64) {
        let last = *self.medium.get();
        self.medium.set(Medium {
            now: now as f32,
            dt: dt as f32,
            key: self.first_key.wrapping_add(step as u32),
            cooling: cooling as f32,
            ..last
        });
        recorder.stage("gas");
        recorder.clear(&self.cells);
        for kernel in &self.survey {
            recorder.run(kernel, self.homes.len() as u32);
        }
        recorder.dispatch(&self.collide, PARTS);
        recorder.dispatch(&self.book, 1);
    }
}
