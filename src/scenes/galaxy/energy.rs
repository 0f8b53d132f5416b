//! Keeps the ledger on the GPU, and brings it to the readouts without a wait.

use freefall_model::scenes::galaxy::halo::Halo;
use freefall_model::scenes::galaxy::ledger::{Entry, Ledger, remember};
use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;

use super::bodies::Bodies;
use crate::gpu::{Buffer, Gpu, Kernel, Readback, Recorder, Uniform};
use crate::shaders::galaxy::energy;

/// Must match shaders/galaxy/ledger.wgsl.
pub const PARTS: u32 = 256;

pub struct EnergyMonitor {
    pub ledger: Buffer<Ledger>,
    /// The last copy to have arrived.
    pub latest: Option<Ledger>,
    /// Copies with their times, from the start of the run.
    pub history: Vec<(f64, Ledger)>,
    sum_parts: Kernel,
    enter: [Kernel; 4],
    readback: Readback<Ledger>,
    /// Simulated time of the last entry, and of the one that is being read back.
    entered_at: f64,
    requested_at: f64,
    is_reported: bool,
    _parts: Buffer<[Vec4; 4]>,
}

impl EnergyMonitor {
    pub fn new(gpu: &Gpu, physics: &Uniform<Physics>, bodies: &Bodies, haloes: &Buffer<Halo>) -> Self {
        let ledger = Buffer::new(gpu, "ledger", 1);
        let parts = Buffer::new(gpu, "energy parts", PARTS as usize);
        let Bodies { positions, velocities, fields, lives } = bodies;
        let energy = energy::Bindings {
            physics,
            positions,
            velocities,
            fields,
            lives,
            haloes,
            parts: &parts,
            ledger: &ledger,
        };
        Self {
            sum_parts: energy.sum_parts(gpu),
            enter: [
                energy.enter_routine(gpu),
                energy.enter_opening(gpu),
                energy.enter_knob(gpu),
                energy.enter_infall(gpu),
            ],
            ledger,
            latest: None,
            history: Vec::new(),
            readback: Readback::new(gpu, 1),
            entered_at: 0.0,
            requested_at: 0.0,
            is_reported: false,
            _parts: parts,
        }
    }

    /// The bodies' fields must be those of their present positions.
    pub fn enter(&mut self, recorder: &mut Recorder, entry: Entry, time: f64) {
        recorder.stage("energy");
        recorder.dispatch(&self.sum_parts, PARTS);
        recorder.dispatch(&self.enter[entry as usize], 1);
        (self.entered_at, self.is_reported) = (time, false);
    }

    /// Whether the last entry could be sent for, and has not been.
    pub fn has_news(&self) -> bool {
        !self.is_reported && self.readback.is_idle()
    }

    pub fn report(&mut self, recorder: &mut Recorder) {
        if self.readback.is_idle() {
            self.readback.request(recorder, &self.ledger);
            (self.requested_at, self.is_reported) = (self.entered_at, true);
        }
    }

    pub fn poll(&mut self) {
        let Some(ledger) = self.readback.take().map(|copy| copy[0]) else { return };
        self.latest = Some(ledger);
        remember(&mut self.history, self.requested_at, ledger);
    }
}
