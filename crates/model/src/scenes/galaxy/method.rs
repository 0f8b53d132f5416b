//! How the bodies' own gravity is summed.

use super::params;
use super::params::SolverChoice;
use crate::settings::Settings;

/// Below this, all pairs is the faster on every adapter measured. See docs/benchmarks.md.
const FEWEST_FOR_TREE: u32 = 1250;

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Method {
    Direct,
    Tree,
}

impl Method {
    /// Follows from the settings alone, so that it is known before a run which pipelines that needs.
    pub fn of(settings: &Settings) -> Self {
        Self::for_count(settings, params::count(settings))
    }

    pub fn for_count(settings: &Settings, count: u32) -> Self {
        match settings.get(params::SOLVER) {
            SolverChoice::Tree => Method::Tree,
            SolverChoice::Auto if count >= FEWEST_FOR_TREE => Method::Tree,
            _ => Method::Direct,
        }
    }

    /// Roughly how many bodies can be stepped with `flops` operations.
    pub fn bodies_within(self, flops: f64) -> f64 {
        if self == Method::Tree { flops / 8e4 } else { (flops / 25.0).sqrt() }
    }
}
