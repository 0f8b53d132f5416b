//! Known answers for the galaxy's kernels. Each limit is several times what a sound device gives.

mod gravity;
mod motion;
mod sight;

use std::rc::Rc;

use freefall_model::scenes::galaxy::method::Method;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::settings::Settings;
use freefall_model::worker::{Job, Worker};
use glam::DVec3;

use super::features;
use super::simulation::Simulation;
use crate::check;
use crate::check::{Check, Trial};
use crate::host::Host;

/// A check relies only on those before it.
pub static ALL: &[Check] = &[
    check!(routine, features::TREE, gravity::tree),
    check!(routine, features::ALL_PAIRS, gravity::all_pairs),
    check!(routine, features::LEAPFROG, motion::leapfrog),
    check!(routine, features::ENERGY, motion::energy),
    check!(routine, features::GAS, motion::gas),
    check!(routine, features::INFALL, motion::infall),
    check!(routine, features::HALOES, motion::haloes),
    check!(routine, features::RICH_PICTURE, sight::rich_picture),
    check!(routine, features::PLAIN_PICTURE, sight::plain_picture),
    check!(on_request, features::PICK, sight::pick),
    check!(on_request, features::PLANETS, sight::planets),
];

/// A check's shape takes a millisecond, which is not worth a worker.
#[derive(Default)]
struct InlineWorker(Option<Job>);

impl Worker for InlineWorker {
    fn start(&mut self, job: Job) {
        self.0 = Some(job);
    }

    fn finish(&mut self) -> Option<Vec<u32>> {
        self.0.take().map(|job| job.run())
    }
}

fn host(trial: &Trial) -> Host {
    Host { spawn_worker: Rc::new(|_| Box::new(InlineWorker::default())), ..trial.host.clone() }
}

/// With the solver and the picture that work, unless `pairs` names others.
fn settings(trial: &Trial, preset: &str, pairs: &str) -> Settings {
    let solver = if Method::of(&trial.working) == Method::Tree { "tree" } else { "direct" };
    trial.settings(
        preset,
        &format!("solver={solver}&picture={}&{pairs}", trial.working.get(params::PICTURE).key()),
    )
}

async fn start(trial: &Trial, settings: &Settings) -> Box<Simulation> {
    let mut simulation =
        Box::new(Simulation::new(&host(trial), &Rules::of(settings), InitialConditions::of(settings)));
    trial.finish(&mut || simulation.prepare()).await;
    simulation
}

/// The root mean square of the errors, over that of the exact values.
#[derive(Default)]
struct RelativeError {
    squared_errors: f64,
    squared_values: f64,
}

impl RelativeError {
    fn add(&mut self, found: DVec3, exact: DVec3) {
        self.squared_errors += found.distance_squared(exact);
        self.squared_values += exact.length_squared();
    }

    fn get(&self) -> f64 {
        (self.squared_errors / self.squared_values).sqrt()
    }
}
