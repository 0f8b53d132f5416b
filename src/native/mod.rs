//! What the command line and the tests share: a host without a page.

mod thread;

use std::rc::Rc;
use std::time::{Duration, UNIX_EPOCH};

use freefall_model::checkpoint::Checkpoint;
use freefall_model::engine::Readout;
use freefall_model::fitness::Fitness;
use freefall_model::scenes::galaxy::survey::{BOUND_MASS_KEYS, SEPARATION_KEY};

pub use self::thread::Delay;
use self::thread::ThreadWorker;
use crate::gpu::{Delivery, Gpu, OpenError, Recipe};
use crate::host::{Host, Solvers};
use crate::runner::Runner;
use crate::scenes::galaxy::Galaxy;

pub fn open_gpu(timed: bool) -> Result<Gpu, OpenError> {
    pollster::block_on(Gpu::open(&Gpu::instance(), timed, Box::new(compile)))
}

/// Blocks. A refusal is fatal here, so that no result comes from a fallback that nobody asked for.
pub fn compile(device: &wgpu::Device, recipe: Recipe, deliver: Delivery) {
    deliver(Ok(recipe.pipeline(device, &recipe.module(device))));
}

/// A host under which the same run gives the same result every time.
pub fn repeatable_host(gpu: Option<Gpu>) -> Host {
    host(gpu, Delay::Steps(4))
}

pub fn host(gpu: Option<Gpu>, delay: Delay) -> Host {
    let spawn_worker = Rc::new(move |_| Box::new(ThreadWorker::new(delay)) as _);
    Host {
        gpu,
        fitness: Fitness::UNLIMITED,
        format: wgpu::TextureFormat::Rgba8Unorm,
        pause: || Box::pin(async { std::thread::sleep(Duration::from_millis(1)) }),
        cores: std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32),
        spawn_worker,
        solvers: Solvers::InPlace,
        clock: None,
        unix_time,
    }
}

/// Seconds since 1970.
pub fn unix_time() -> f64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

/// Does all of a scene's start-up work, reporting the fraction done.
pub fn prepare(runner: &mut Runner, mut progress: impl FnMut(f32)) {
    while let Some(done) = runner.scene.prepare() {
        progress(done);
    }
}

/// Until the steps taken so far are done. Those of the CPU engine already are.
pub fn wait(gpu: Option<&Gpu>) {
    if let Some(gpu) = gpu {
        gpu.wait();
    }
}

/// Waits for a checkpoint of the present state. `None` if the scene has none, or the device is lost.
pub fn checkpoint(runner: &mut Runner, gpu: Option<&Gpu>) -> Option<Checkpoint> {
    let mut capture = runner.capture()?;
    wait(gpu);
    while capture.poll() {
        if gpu.is_none() {
            // A solver that lags answers only then.
            runner.scene.poll();
        }
    }
    capture.finish()
}

/// Waits until the readouts describe the present state.
pub fn settle(runner: &mut Runner, gpu: Option<&Gpu>) {
    // The first round frees a readback that is still in flight, and the second uses it.
    for _ in 0..2 {
        runner.scene.refresh();
        wait(gpu);
        runner.scene.poll();
    }
}

/// Once it has settled: the runner's own, and those that take a survey of a galaxy's members.
pub fn readouts(runner: &mut Runner) -> Vec<(&'static str, Readout)> {
    let (mut readouts, settings) = (runner.readouts(), runner.running_settings().clone());
    if let Some(galaxy) = runner.scene_as::<Galaxy>().filter(|_| settings.preset.is_some()) {
        let survey = galaxy.survey(&settings);
        let masses =
            (0..survey.subjects.len()).map(|member| (BOUND_MASS_KEYS[member], survey.bound_mass(member)));
        let figures =
            survey.separation().map(|separation| (SEPARATION_KEY, separation)).into_iter().chain(masses);
        readouts.extend(figures.map(|(key, figure)| (key, Readout::Number(figure))));
    }
    readouts
}
