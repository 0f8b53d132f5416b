//! The galaxy on the GPU.

pub mod bodies;
mod checkpoint;
pub(super) mod checks;
pub mod energy;
mod features;
mod gas;
pub mod gravity;
#[cfg(not(target_arch = "wasm32"))]
pub mod health;
mod infall;
mod orbits;
pub mod rotation;
mod scene;
mod seeding;
pub mod simulation;
pub mod snapshot;
mod view;
pub mod visit;

use freefall_model::checkpoint::Checkpoint;
use freefall_model::layout::Layout;
use freefall_model::scenes::galaxy::gas::{Delivery, Medium};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rotation::Ring;
use freefall_model::scenes::galaxy::saved::Saved;
use freefall_model::scenes::galaxy::{body, halo, ledger, physics};
use freefall_model::settings::Settings;

pub use self::scene::Galaxy;
use crate::host::Host;
use crate::scene::{Code, Resume, Scene};

pub static CODE: Code = Code { create, features: features::ALL, resume: Some(RESUME) };

const RESUME: Resume = Resume { check: |checkpoint| Saved::read(checkpoint).map(drop), create: resume };

fn resume(host: &Host, checkpoint: &Checkpoint) -> Box<dyn Scene> {
    let (saved, settings) = (Saved::read(checkpoint).expect("it was checked"), &checkpoint.settings);
    let mut galaxy = Galaxy::new(host, settings, saved.initial_conditions(settings));
    galaxy.simulation.restore(&saved);
    Box::new(galaxy)
}

fn create(host: &Host, settings: &Settings) -> Box<dyn Scene> {
    let mut galaxy = Galaxy::new(host, settings, InitialConditions::of(settings));
    galaxy.simulation.share_seeding(host, settings);
    Box::new(galaxy)
}

pub const LAYOUTS: &[Layout] = &[
    body::Life::LAYOUT,
    ledger::Ledger::LAYOUT,
    Medium::LAYOUT,
    Delivery::LAYOUT,
    gravity::Node::LAYOUT,
    gravity::TreeLayout::LAYOUT,
    halo::Halo::LAYOUT,
    physics::Physics::LAYOUT,
    Ring::LAYOUT,
    view::Look::LAYOUT,
    view::Sprite::LAYOUT,
];
