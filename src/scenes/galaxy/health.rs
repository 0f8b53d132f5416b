//! Whether a run's results mean anything.

use freefall_model::scenes::galaxy::ledger::MOST_DRIFT;
use freefall_model::settings::number::trimmed;

use super::scene::Galaxy;

/// No step can follow a body that it moves by this many times the system's size.
const MOST_SIZES_PER_STEP: f64 = 100.0;
/// Where shaders/galaxy/leapfrog.wgsl stops a runaway.
const FARTHEST: f32 = 1e15;
const ADVICE: &str = "try a shorter dt or more softening";

#[derive(Debug, PartialEq)]
pub enum Health {
    Sound,
    /// The bodies are somewhere, but perhaps not where they should be.
    Doubtful(String),
    /// Nothing is left that is worth saving.
    Broken(String),
}

/// Remembers how a run began.
pub struct Watch {
    reach: f64,
}

/// The greatest coordinate of any body, which is infinite once one is lost. Waits for the engine.
fn reach(galaxy: &mut Galaxy) -> f64 {
    let coordinates = galaxy.backend.positions().into_iter().flat_map(|body| [body.x, body.y, body.z]);
    coordinates.map(|x| if x.abs() < FARTHEST { x.abs().into() } else { f64::INFINITY }).fold(0.0, f64::max)
}

impl Watch {
    pub fn start(galaxy: &mut Galaxy) -> Self {
        Self { reach: reach(galaxy) }
    }

    /// The ledger must be up to date.
    pub fn health(&self, galaxy: &mut Galaxy, steps: u64) -> Health {
        let Some(ledger) = galaxy.backend.figures().ledger.copied() else { return Health::Sound };
        let (reach, drift) = (reach(galaxy), ledger.share(ledger.error));
        if !reach.is_finite() || !ledger.total().is_finite() {
            Health::Broken(format!("the run blew up, and its figures are too large to hold; {ADVICE}"))
        } else if self.reach > 0.0 && reach > self.reach * (1.0 + MOST_SIZES_PER_STEP * steps as f64) {
            let growth = trimmed(reach / self.reach);
            Health::Broken(format!("the run blew up to {growth} times its size; {ADVICE}"))
        } else if drift.is_nan() {
            Health::Doubtful("energy-drift cannot be measured, because K + |W| was 0 at the start".into())
        } else if drift.abs() > MOST_DRIFT {
            let (percent, dt) = (trimmed(100.0 * drift), galaxy.backend.run().rules.dt / 2.0);
            Health::Doubtful(format!(
                "the energy drifted by {percent}%, so the orbits are not to be trusted; try dt={dt}, or more softening"
            ))
        } else {
            Health::Sound
        }
    }
}
