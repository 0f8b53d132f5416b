//! The energy accounts.

use glam::Vec3;

use crate::shared_struct;

/// Past this share of K + |W|, the drift is worth a warning. Sound runs stay below it: see docs/physics.md.
pub const MOST_DRIFT: f64 = 0.01;
/// A longer history loses every second point.
const LONGEST_HISTORY: usize = 240;

/// Why the energy is being added up.
#[derive(Clone, Copy)]
pub enum Entry {
    Routine,
    Opening,
    /// The state is that of the last entry, and only a setting has changed.
    Knob,
    /// The same, but for gas that has just fallen in.
    Infall,
}

shared_struct! {
    /// See shaders/galaxy/ledger.wgsl.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Ledger {
        pub momentum: Vec3,
        pub core_share: f32,
        pub spin: Vec3,
        pub motion: f32,
        pub centre: Vec3,
        pub visible_mass: f32,
        pub infall_momentum: Vec3,
        pub infall_mass: f32,
        pub infall_spin: Vec3,
        pub infall: f32,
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
        pub thrown: f32,
        pub is_throw_unbooked: u32,
        _padding: u32,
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

    /// For what has come in from outside, while nothing else moved.
    pub fn book_momenta_since(&mut self, before: &Self) {
        self.infall_momentum += self.momentum - before.momentum;
        self.infall_spin += self.spin - before.spin;
    }

    /// The whole change in energy, booked or not.
    pub fn change(&self) -> f64 {
        self.share(self.total() - f64::from(self.opening))
    }
}

/// Adds the ledger to a run's history, unless the last point is too recent.
pub fn remember(history: &mut Vec<(f64, Ledger)>, time: f64, ledger: Ledger) {
    if history.last().is_none_or(|last| time > last.0 + time / LONGEST_HISTORY as f64) {
        history.push((time, ledger));
    }
    if history.len() > LONGEST_HISTORY {
        *history = history.iter().copied().step_by(2).collect();
    }
}
