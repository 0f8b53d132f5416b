//! Starting scenes from links, and reporting figures beside their limits.

use std::fmt::Debug;
use std::ops::RangeBounds;
use std::process::{Command, Output};

use freefall::gpu::Gpu;
use freefall::host::Host;
use freefall::native;
use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall_model::scenes;
use freefall_model::settings::{Settings, link};
use glam::UVec2;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

pub const PICTURE: UVec2 = UVec2::new(480, 300);

thread_local! {
    static GPU: Gpu = native::open_gpu(false).expect("the tests need a GPU adapter; a software one will do");
}

pub fn gpu() -> Gpu {
    GPU.with(Gpu::clone)
}

pub fn seeded(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn settings(text: &str) -> Settings {
    let reading = link::read(text, scenes::ALL);
    assert!(reading.problems.is_empty(), "{:?}", reading.problems);
    reading.settings
}

pub fn host_for(settings: &Settings) -> Host {
    native::repeatable_host(settings.scene.needs_gpu.then(gpu))
}

/// The scene of a link, ready for its first step.
pub fn start(text: &str) -> Runner {
    let settings = settings(text);
    ready(Runner::start(&host_for(&settings), &settings))
}

pub fn ready(mut runner: Runner) -> Runner {
    runner.scene.resize(&Offscreen::viewport(PICTURE));
    native::prepare(&mut runner, |_| {});
    runner
}

/// Takes `steps` steps and brings the readouts up to date.
pub fn run(runner: &mut Runner, steps: u32) {
    let gpu = runner.settings().scene.needs_gpu.then(gpu);
    for step in 1..=steps {
        runner.step();
        if step % 16 == 0 {
            if let Some(gpu) = &gpu {
                gpu.wait();
            }
            runner.scene.poll();
        }
    }
    native::settle(runner, gpu.as_ref());
}

pub fn readout(runner: &Runner, key: &str) -> f64 {
    let found = runner.readouts().into_iter().find(|(name, _)| *name == key);
    found.and_then(|(_, readout)| readout.number()).unwrap_or_else(|| panic!("no numeric readout {key}"))
}

pub fn picture(runner: &mut Runner) -> Vec<[u8; 4]> {
    let canvas = Offscreen::new(&gpu(), PICTURE);
    runner.scene.draw(&canvas.frame());
    canvas.pixels()
}

/// Runs the real binary.
pub fn freefall(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_freefall")).args(arguments).output().unwrap()
}

/// Prints a figure beside its limits, and fails if it lies outside them.
#[track_caller]
pub fn check(what: &str, figure: f64, limits: impl RangeBounds<f64> + Debug) {
    println!("{what}: {figure:.4e} (limits {limits:?})");
    assert!(limits.contains(&figure), "{what}: {figure:e} is outside {limits:?}");
}
