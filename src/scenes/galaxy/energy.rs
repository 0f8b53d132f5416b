//! The energy accounts, which are kept on the GPU and reach the readouts without a wait.

use glam::{Vec3, Vec4};

use super::bodies::Bodies;
use super::halo::Halo;
use super::physics::Physics;
use crate::gpu::{Buffer, Gpu, Kernel, Readback, Recorder, Uniform};
use crate::shaders::galaxy::energy;
use crate::shared_struct;

/// Must match shaders/galaxy/ledger.wgsl.
pub const PARTS: u32 = 256;
/// A longer history loses every second point.
const LONGEST_HISTORY: usize = 240;

shared_struct! {
    /// See shaders/galaxy/ledger.wgsl.
    pub struct Ledger {
        pub momentum: Vec3,
        pub core_share: f32,
        pub spin: Vec3,
        pub motion: f32,
        pub kinetic: f32,
        pub potential: f32,
        pub halo: f32,
        pub opening: f32,
        pub scale: f32,
        pub error: f32,
        pub knobs: f32,
        pub friction: f32,
        pub cooling: f32,
        pub supernovae: f32,
        pub stars_formed: u32,
        pub explosions: u32,
        pub gas_share: f32,
        _padding: [u32; 3],
    }
}

impl Ledger {
    pub fn total(&self) -> f64 {
        [self.kinetic, self.potential, self.halo].map(f64::from).iter().sum()
    }

    /// An energy as a fraction of K + |W| at the start. NaN if there is no such sum to measure it by.
    pub fn share(&self, energy: impl Into<f64>) -> f64 {
        if self.scale.is_normal() { energy.into() / f64::from(self.scale) } else { f64::NAN }
    }

    /// The whole change in energy, booked or not.
    pub fn change(&self) -> f64 {
        self.share(self.total() - f64::from(self.opening))
    }
}

#[derive(Clone, Copy)]
pub enum Entry {
    Routine,
    Opening,
    /// The state is that of the last entry, and only a setting has changed.
    Knob,
}

pub struct EnergyMonitor {
    pub ledger: Buffer<Ledger>,
    /// The last copy to have arrived.
    pub latest: Option<Ledger>,
    /// Copies with their times, from the start of the run.
    pub history: Vec<(f64, Ledger)>,
    sum_parts: Kernel,
    enter: [Kernel; 3],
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
            enter: [energy.enter_routine(gpu), energy.enter_opening(gpu), energy.enter_knob(gpu)],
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
        let spacing = self.requested_at / LONGEST_HISTORY as f64;
        if self.history.last().is_none_or(|last| self.requested_at > last.0 + spacing) {
            self.history.push((self.requested_at, ledger));
        }
        if self.history.len() > LONGEST_HISTORY {
            self.history = self.history.iter().copied().step_by(2).collect();
        }
    }
}
