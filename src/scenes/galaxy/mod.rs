//! The galaxy: one scene, over the GPU's engine or the CPU's.

mod backend;
pub mod bodies;
pub(super) mod checks;
mod documents;
pub mod energy;
mod features;
mod gas;
pub mod gravity;
#[cfg(not(target_arch = "wasm32"))]
pub mod health;
mod infall;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod on_cpu;
mod on_gpu;
mod orbits;
mod pictures;
mod scene;
mod seeding;
pub mod simulation;
mod sky;
pub mod snapshot;
mod view;
pub mod visit;

use freefall_model::checkpoint::Checkpoint;
use freefall_model::layout::Layout;
use freefall_model::scenes::galaxy::gas::{Delivery, Medium};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::saved::Saved;
use freefall_model::scenes::galaxy::{body, halo, ledger, physics};

use self::backend::{Origin, Start};
pub use self::scene::Galaxy;
use crate::host::Host;
use crate::scene::{Code, Resume, Scene};

/// Neither engine's code may name the other's, or the page would fetch both.
macro_rules! code {
    ($start:path, $features:expr) => {
        Code {
            create: |host, settings| {
                Box::new(Galaxy::start(
                    $start,
                    host,
                    settings,
                    InitialConditions::of(settings),
                    Origin::Preset,
                ))
            },
            load: Some(|host, settings, initial| {
                Box::new(Galaxy::start($start, host, settings, initial, Origin::Bodies))
            }),
            features: $features,
            resume: Some(Resume {
                check: |checkpoint| Saved::read(checkpoint).map(drop),
                create: |host, checkpoint| resume($start, host, checkpoint),
            }),
        }
    };
}

pub static CODE: Code = code!(on_gpu::start, features::ALL);
pub static CPU_CODE: Code = code!(on_cpu::start, &[]);

fn resume(start: Start, host: &Host, checkpoint: &Checkpoint) -> Box<dyn Scene> {
    let (saved, settings) = (Saved::read(checkpoint).expect("it was checked"), &checkpoint.settings);
    Box::new(Galaxy::start(start, host, settings, saved.initial_conditions(settings), Origin::Saved(&saved)))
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
    view::Look::LAYOUT,
    crate::render::orrery::Sheet::LAYOUT,
    pictures::gpu::Sprite::LAYOUT,
];
