//! `freefall run`: steps a scene, and saves its state or its picture.

use std::path::{Path, PathBuf};

use freefall::gpu::Gpu;
use freefall::native;
use freefall::runner::Runner;
use freefall::scenes;
use freefall::scenes::galaxy::Galaxy;
use freefall::scenes::galaxy::files::{Format, Snapshot};
use freefall::settings::Settings;
use serde_json::json;

use super::output::Output;
use super::picture::{self, Canvas};
use super::plan::Start;
use super::session::Session;
use super::{Failure, dash, parse_count, print, progress_bar};

const DEFAULT_STEPS: u64 = 100;
/// Trails build up over frames, so a picture is the last of this many.
const FRAMES_OF_HISTORY: u64 = 60;
/// Waiting this often keeps the queue short and the progress bar true.
const STEPS_PER_WAIT: u64 = 16;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    start: Start,
    /// How many fixed steps to take [default: 100; in Dash, until the run ends]
    #[arg(long, value_name = "N", value_parser = parse_count::<0>)]
    steps: Option<u32>,
    /// Write the final state to a .csv file or, for the galaxy, a .tipsy file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the final picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Dash: tap after these many ticks (0 starts the run); T-U holds from T to U
    #[arg(long, value_name = "T,T-U,…")]
    presses: Option<String>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut plan = options.start.plan()?;
    let settings = plan.settings.clone();
    let presses = dash::parse_presses(options.presses.as_deref().unwrap_or(""))?;
    let [save, png] = options.check(&settings)?;
    if options.start.size.is_some() && png.is_none() {
        plan.warnings.push("--size: it has no effect without --png".into());
    }
    plan.announce()?;

    let gpu = (settings.scene.needs_gpu || png.is_some()).then(|| native::open_gpu(false)).transpose()?;
    let size = options.start.size.unwrap_or(picture::DEFAULT_SIZE);
    let (session, mut runner) = Session::start(&native::repeatable_host(gpu.clone()), plan, size)?;
    let canvas = png.as_ref().and(gpu.as_ref()).map(|gpu| Canvas::new(gpu, &settings, size));
    let steps = options.steps.map(u64::from);
    if settings.scene.key == scenes::dash::INFO.key {
        dash::play(&mut runner, &presses, steps);
    } else {
        take_steps(&mut runner, steps.unwrap_or(DEFAULT_STEPS), gpu.as_ref(), canvas.as_ref());
    }
    native::settle(&mut runner, gpu.as_ref());
    session.review(&mut runner)?;

    // Each output gets its chance, whatever happens to the others.
    let saved = save.map(|save| {
        save.write(|out| match runner.scene_as::<Galaxy>().filter(|_| has_extension(&save.name, "tipsy")) {
            Some(galaxy) => Snapshot::take(&mut galaxy.simulation).write(Format::Tipsy, out),
            None => runner.scene.write_csv(out),
        })
    });
    let drawn = png.zip(canvas).map(|(png, canvas)| {
        runner.scene.draw(&canvas.frame());
        png.write(|out| canvas.write_png(out, &settings))
    });
    let printed = print(&runner.readouts().into_iter().map(|(key, readout)| (key, json!(readout))).collect());
    let failures: Vec<_> = [saved, drawn].into_iter().flatten().filter_map(Result::err).collect();
    if failures.is_empty() { printed } else { Err(Failure::Machine(failures.join("; "))) }
}

fn take_steps(runner: &mut Runner, steps: u64, gpu: Option<&Gpu>, canvas: Option<&Canvas>) {
    let bar = progress_bar("stepping", steps);
    for left in (0..steps).rev() {
        runner.step();
        if let Some(canvas) = canvas.filter(|_| left < FRAMES_OF_HISTORY && runner.scene.has_trails()) {
            runner.scene.draw(&canvas.frame());
        }
        if left % STEPS_PER_WAIT == 0 {
            if let Some(gpu) = gpu {
                gpu.wait();
            }
            runner.scene.poll();
            bar.set_position(runner.steps());
        }
    }
    bar.finish_and_clear();
}

impl Options {
    /// Finds mistakes before a long run, not after it. Gives the outputs of `--save` and `--png`.
    fn check(&self, settings: &Settings) -> Result<[Option<Output>; 2], String> {
        let is_dash = settings.scene.key == scenes::dash::INFO.key;
        if self.presses.is_some() && !is_dash {
            return Err("--presses: only scene=dash takes presses".into());
        }
        if self.save.is_some() && is_dash {
            return Err("--save: scene=dash has no state to save".into());
        }
        let endings: &[&str] =
            if settings.scene.key == scenes::galaxy::INFO.key { &["csv", "tipsy"] } else { &["csv"] };
        if self.save.as_ref().is_some_and(|path| !endings.iter().any(|ending| has_extension(path, ending))) {
            return Err(format!("--save: the file's name must end in .{}", endings.join(" or .")));
        }
        let [save, png] = [&self.save, &self.png].map(|path| path.as_deref().map(Output::open).transpose());
        let (save, png) = (save?, png?);
        if let Some(png) = &png {
            let loaded = self.start.source.load.as_ref().and_then(|path| path.canonicalize().ok());
            for (flag, other) in
                [("--load", loaded.as_ref()), ("--save", save.as_ref().map(|save| &save.target))]
            {
                if other == Some(&png.target) {
                    return Err(format!(
                        "--png: {} is the file of {flag} too, which the picture would replace",
                        png.name.display()
                    ));
                }
            }
        }
        Ok([save, png])
    }
}

fn has_extension(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending))
}
