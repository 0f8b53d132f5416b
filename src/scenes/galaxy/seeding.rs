//! Makes the starting bodies, a little at a time or on every core.

use std::sync::Arc;

use freefall_model::scenes::galaxy::body::Body;
use freefall_model::scenes::galaxy::models::{Blueprint, Population, slice};
use freefall_model::settings::Settings;
use freefall_model::worker::{Job, Worker};

use crate::host::Host;

/// About a millisecond's work.
const BODIES_AT_ONCE: u32 = 2048;
/// Fewer are made before any worker would have started.
const FEWEST_SHARED: u32 = 2 * slice::LENGTH;
/// With more, the time goes into copying their answers.
const MOST_WORKERS: u32 = 8;

pub struct Seeding {
    body: Box<dyn Fn(u32) -> Body>,
    done: u32,
    /// Each with the slice that it is making. They take the slices in turn.
    workers: Vec<(Box<dyn Worker>, u32, Arc<Population>)>,
}

fn job(population: &Arc<Population>, slice: u32) -> Job {
    let (input, population) = (population.blueprint.encode(), population.clone());
    Job { input, argument: slice, function: Arc::new(move |_, slice| slice::of(&population, slice)) }
}

impl Seeding {
    pub fn new(body: Box<dyn Fn(u32) -> Body>) -> Self {
        Self { body, done: 0, workers: Vec::new() }
    }

    /// Hands the work to workers, if it is worth that. The bodies must be those of `settings`.
    pub fn share(&mut self, host: &Host, settings: &Settings, count: u32) {
        if count < FEWEST_SHARED {
            return;
        }
        let population = Arc::new(Population::new(Blueprint::of(settings)));
        for slice in 0..host.cores.clamp(1, MOST_WORKERS).min(count / slice::LENGTH) {
            let mut worker = (host.spawn_worker)("seed");
            worker.start(job(&population, slice));
            self.workers.push((worker, slice, population.clone()));
        }
    }

    /// Makes some more of `count` bodies, and returns how many are done. `write` takes the first one's id, and
    /// what [`slice::pack`] gives.
    pub fn advance(&mut self, count: u32, write: &mut dyn FnMut(u32, &[u32])) -> u32 {
        let turn = self.workers.len() as u32;
        if self.workers.is_empty() {
            let ids = self.done..count.min(self.done + BODIES_AT_ONCE);
            write(ids.start, &slice::pack(ids.clone().map(&self.body)));
            self.done = ids.end;
        }
        for (worker, slice, population) in &mut self.workers {
            let Some(words) = worker.finish() else { continue };
            let ids = slice::ids(*slice, count);
            *slice += turn;
            if !slice::ids(*slice, count).is_empty() {
                worker.start(job(population, *slice));
            }
            write(ids.start, &words);
            self.done += ids.len() as u32;
        }
        self.done
    }
}
