//! How far a run has come, and what is due at this step. Both engines follow it.

use serde::{Deserialize, Serialize};

use super::models::InitialConditions;
use super::rules::Rules;

/// Each measurement costs one more evaluation of gravity.
const STEPS_PER_MEASUREMENT: u64 = 30;
/// The ledger's counts change on every step, and reading it costs next to nothing.
const STEPS_PER_REPORT: u64 = 6;
/// Booking a delivery of gas takes a second measurement.
pub(super) const STEPS_PER_DELIVERY: u64 = 2 * STEPS_PER_MEASUREMENT;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Run {
    pub rules: Rules,
    pub count: u32,
    /// How many of the bodies are stars or gas.
    pub visible: u32,
    pub haloes: u32,
    pub total_mass: f64,
    /// Of each body that gas turns into. Solar masses, and 0 where there is no gas.
    pub star_mass: f64,
    pub steps: u64,
    /// In the scene's unit.
    pub time: f64,
}

impl Run {
    pub fn new(rules: &Rules, initial: &InitialConditions) -> Self {
        Self {
            rules: *rules,
            count: initial.count,
            visible: initial.framing.visible,
            haloes: initial.haloes.len() as u32,
            total_mass: initial.total_mass,
            star_mass: initial.gas.map_or(0.0, |gas| gas.body_mass),
            steps: 0,
            time: 0.0,
        }
    }

    /// Moves the clock to the end of the step that is about to be taken.
    pub fn advance(&mut self) {
        self.time += self.rules.dt;
        self.steps += 1;
    }

    pub fn time_in_myr(&self) -> f64 {
        self.time * self.rules.units.time_in_myr()
    }

    /// Differs from step to step and from seed to seed.
    pub fn random_key(&self) -> u32 {
        self.rules.seed.wrapping_mul(0x9e37_79b9).wrapping_add(self.steps as u32)
    }

    pub fn is_measurement_due(&self) -> bool {
        self.steps.is_multiple_of(STEPS_PER_MEASUREMENT)
    }

    pub fn is_report_due(&self) -> bool {
        self.steps.is_multiple_of(STEPS_PER_REPORT)
    }

    pub fn is_delivery_due(&self) -> bool {
        self.steps.is_multiple_of(STEPS_PER_DELIVERY)
    }
}
