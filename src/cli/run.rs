//! `freefall run`: steps a scene, and takes its output.

use std::sync::atomic::{AtomicBool, Ordering};

use freefall::gpu::Gpu;
use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::orbits::Orbits;
use freefall_model::scenes;
use freefall_model::settings::number::trimmed;
use freefall_model::settings::{Computation, common};
use indicatif::ProgressBar;
use serde_json::json;

use super::picture::Canvas;
use super::plan::Start;
use super::session::Session;
use super::{Failure, dash, engine, parse_count, picture, print, progress_bar, recording, until};

const DEFAULT_STEPS: u64 = 100;
/// Trails build up over frames, so a picture is the last of this many.
const FRAMES_OF_HISTORY: u64 = 60;
/// Waiting this often keeps the queue short and the progress bar true.
const STEPS_PER_WAIT: u64 = 16;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    start: Start,
    /// How many further fixed steps to take [default: 100; in Dash, until the run ends]
    #[arg(long, value_name = "N", value_parser = parse_count::<0>)]
    steps: Option<u32>,
    /// Run to this time instead: in the scene's unit, or as in 300Myr, 2.5s or, in the Solar System, 2027-08-02
    #[arg(long, value_name = "T", conflicts_with = "steps")]
    until: Option<String>,
    #[command(flatten)]
    outputs: recording::Options,
    /// Dash: tap after these many ticks (0 starts the run); T-U holds from T to U
    #[arg(long, value_name = "T,T-U,…")]
    presses: Option<String>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut plan = options.start.plan()?;
    let settings = plan.settings.clone();
    let presses = dash::parse_presses(options.presses.as_deref().unwrap_or(""))?;
    let now = plan.checkpoint.as_ref().map_or(0.0, |checkpoint| checkpoint.time);
    let until =
        options.until.as_ref().map(|text| until::steps_until("--until", text, &settings, now)).transpose()?;
    let steps = until.or(options.steps).map(u64::from);
    let is_dash = settings.scene.key == scenes::dash::INFO.key;
    if options.presses.is_some() && !is_dash {
        return Err("--presses: only scene=dash takes presses".to_string().into());
    }
    let (outputs, png) = (&options.outputs, &options.outputs.png);
    let mut recording = outputs.check(&settings, options.start.source.load.as_deref())?;
    plan.warnings.extend(outputs.warning());
    if options.start.size.is_some() && png.is_none() {
        plan.warnings.push("--size: it has no effect without --png".into());
    }
    if !is_dash {
        listen_for_ctrl_c();
    }
    plan.announce()?;

    let gpu = match settings.scene.has_engines()
        || (png.is_some() && settings.scene.computation == Computation::Game)
    {
        true => engine::open(&settings, settings.get(common::ENGINE), false)?,
        false => None,
    };
    let size = options.start.size.unwrap_or(picture::DEFAULT_SIZE);
    let (session, mut runner) = Session::start(&native::repeatable_host(gpu.clone()), plan, size)?;
    if let Some((orbits, text)) = runner.scene_as::<Orbits>().zip(options.until.as_ref()) {
        orbits.stop_at(until::time_of("--until", text, &settings)?);
    }
    recording.canvas = png.as_ref().map(|_| Canvas::new(gpu.as_ref(), &settings, size));
    let (gpu, mut shortfall) = (gpu.as_ref(), None);
    if is_dash {
        dash::play(&mut runner, &presses, steps);
    } else {
        let steps = steps.unwrap_or(DEFAULT_STEPS);
        let every = outputs.every.filter(|_| outputs.has_frames()).map_or(steps, u64::from);
        let bar = progress_bar("stepping", steps);
        while bar.position() < steps && recording.failures.is_empty() && !must_stop(&mut runner) {
            if outputs.has_frames() {
                native::settle(&mut runner, gpu);
                session.check(&mut runner)?;
                recording.take_frame(&mut runner, gpu, &settings, false);
            }
            let stretch = every.min(steps - bar.position());
            let picture_in = if outputs.has_numbered_pictures() { stretch } else { steps - bar.position() };
            take_steps(
                &mut runner,
                stretch,
                gpu,
                recording.canvas.as_mut().map(|canvas| (canvas, picture_in)),
                &bar,
            );
        }
        let (taken, time) = (bar.position(), trimmed(runner.scene.time()));
        bar.finish_and_clear();
        shortfall =
            (taken < steps).then(|| format!("interrupted after {taken} of {steps} steps, at time {time}"));
    }
    native::settle(&mut runner, gpu);
    session.review(&mut runner)?;
    recording.take_frame(&mut runner, gpu, &settings, true);
    let printed = print(
        &native::readouts(&mut runner).into_iter().map(|(key, readout)| (key, json!(readout))).collect(),
    );
    if !recording.failures.is_empty() {
        return Err(Failure::Machine(recording.failures.join("; ")));
    }
    printed.and(shortfall.map_or(Ok(()), |shortfall| Err(Failure::Interrupted(shortfall))))
}

/// If no handler can be set, Ctrl-C ends the run at once, as a second one does.
fn listen_for_ctrl_c() {
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

fn must_stop(runner: &mut Runner) -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
        || runner.scene_as::<Orbits>().is_some_and(|orbits| orbits.run.halt().is_some())
}

/// Counts them on `bar`. `picture` is a canvas, and the steps until its next picture.
fn take_steps(
    runner: &mut Runner,
    steps: u64,
    gpu: Option<&Gpu>,
    mut picture: Option<(&mut Canvas, u64)>,
    bar: &ProgressBar,
) {
    for taken in 1..=steps {
        runner.step();
        bar.inc(1);
        if let Some((canvas, due)) = &mut picture
            && *due - taken < FRAMES_OF_HISTORY
            && runner.scene.has_trails()
        {
            canvas.draw_unseen(runner);
        }
        if runner.steps().is_multiple_of(STEPS_PER_WAIT) {
            native::wait(gpu);
            runner.scene.poll();
        }
        if must_stop(runner) {
            break;
        }
    }
}
