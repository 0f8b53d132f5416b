//! The galaxy's real shaders and CPU solver against independent answers.

mod built_with;
mod compositions;
mod dynamics;
mod engines;
mod field_files;
mod files;
mod forces;
mod gas;
mod infall;
mod long_runs;
mod mending;
mod on_cpu;
mod picture;
mod scenarios;
mod seeding;
mod software;
mod surveys;
mod swaps;
mod tables;
mod throws;
mod visit;

use std::cell::Cell;
use std::rc::Rc;

use freefall::host::Host;
use freefall::runner::Runner;
use freefall::scenes::galaxy::Galaxy;
use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::body::{Body, Kind};
use freefall_model::scenes::galaxy::files::{Answers, Loaded, ReadProblem, Reader, Snapshot};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::survey::Survey;
use freefall_model::settings::{Settings, link};
use freefall_model::worker::{Job, Worker};

use crate::support::{host_for, host_on, ready, settings};

const BIG_G: f64 = 4.30091e-6;
/// A long check runs on each of these. Its short version takes one, and they do not all take the same.
const SEEDS: [u32; 3] = [1, 2, 3];

/// Whether a long check can take so many bodies.
fn is_affordable(on: Processor, count: u32) -> bool {
    on == Processor::Gpu || count <= 65_536
}

fn galaxy(runner: &mut Runner) -> &mut Galaxy {
    runner.scene_as().unwrap()
}

fn snapshot(runner: &mut Runner) -> Snapshot {
    galaxy(runner).snapshot()
}

fn survey(runner: &mut Runner) -> Survey {
    let settings = runner.settings().clone();
    galaxy(runner).survey(&settings)
}

fn bodies(runner: &mut Runner) -> Vec<Body> {
    snapshot(runner).bodies
}

fn of_kind(bodies: &[Body], kind: Kind) -> Vec<Body> {
    bodies.iter().copied().filter(|body| body.life.kind() == kind).collect()
}

fn radius(body: &Body) -> f64 {
    body.position.truncate().length()
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share) as usize]
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Reads a file in small pieces, so that lines and records fall across them.
fn read(bytes: impl AsRef<[u8]>, answers: Answers) -> Result<Loaded, ReadProblem> {
    let mut reader = Reader::new(bytes.as_ref().len() as u64, answers)?;
    bytes.as_ref().chunks(23).try_for_each(|piece| reader.feed(piece))?;
    reader.finish()
}

/// Runs a table of bodies with G = 1, and with whatever `pairs` sets.
pub fn start_table(table: &str, pairs: &str) -> Runner {
    start_table_on(host_for(&settings(pairs)).processor(), table, pairs)
}

fn start_table_on(on: Processor, table: &str, pairs: &str) -> Runner {
    let loaded = Rc::new(read(table, Answers::default()).unwrap());
    let fitted = loaded.settings(1.0).taking_from(&settings(pairs), |param| link::names(pairs, param.key));
    start_from(on, &fitted, loaded.initial_conditions(&fitted))
}

/// Starts a link after `change` has had each of its bodies, with its id.
fn start_changed(on: Processor, pairs: &str, change: impl Fn(u32, Body) -> Body + 'static) -> Runner {
    let settings = settings(pairs);
    let initial = InitialConditions::of(&settings);
    let body = initial.body;
    start_from(on, &settings, InitialConditions { body: Box::new(move |id| change(id, body(id))), ..initial })
}

fn start_from(on: Processor, settings: &Settings, initial: InitialConditions) -> Runner {
    let initial = Cell::new(Some(initial));
    let create =
        |host: &Host, _: &Settings| Box::new(Galaxy::new(host, settings, initial.take().unwrap())) as _;
    ready(Runner::start_with(&create, &[], &host_on(on), settings).unwrap())
}

/// Builds shapes in lockstep, but only so many. The last one then grows older and older.
struct FewShapes {
    left: u32,
    job: Option<Job>,
}

impl Worker for FewShapes {
    fn start(&mut self, job: Job) {
        self.job = (self.left > 0).then_some(job);
        self.left = self.left.saturating_sub(1);
    }

    fn finish(&mut self) -> Option<Vec<u32>> {
        self.job.take().map(|job| job.run())
    }

    fn is_lockstep(&self) -> bool {
        true
    }
}

/// Starts a link on a tree that swaps its shape at most `swaps` times.
fn start_with_swaps(pairs: &str, swaps: u32) -> Runner {
    let settings = settings(&format!("{pairs}&solver=tree"));
    let jobs = move |name| if name == "tree" { swaps + 1 } else { u32::MAX };
    let spawn_worker = Rc::new(move |name| Box::new(FewShapes { left: jobs(name), job: None }) as _);
    ready(Runner::start(&Host { spawn_worker, ..host_for(&settings) }, &settings))
}

/// Changes live settings.
fn turn(runner: &mut Runner, pairs: &str) {
    runner.configure(&settings(&format!("{}&{pairs}", link::write(runner.settings()))));
}
