//! `freefall run`: steps a scene, and saves its state or its picture.

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use freefall::gpu::Gpu;
use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::galaxy::Galaxy;
use freefall::scenes::orbits::Orbits;
use freefall_model::checkpoint::file;
use freefall_model::scenes;
use freefall_model::scenes::galaxy::files::Format;
use freefall_model::settings::number::trimmed;
use freefall_model::settings::{Computation, Settings, common};
use serde_json::json;

use super::output::Output;
use super::picture::Canvas;
use super::plan::Start;
use super::session::Session;
use super::{Failure, dash, engine, has_extension, parse_count, picture, print, progress_bar, until};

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
    /// Write the whole run to a .freefall file, or its final state to a .csv file or, for the galaxy, a .tipsy file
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
    let now = plan.checkpoint.as_ref().map_or(0.0, |checkpoint| checkpoint.time);
    let until =
        options.until.as_ref().map(|text| until::steps_until("--until", text, &settings, now)).transpose()?;
    let steps = until.or(options.steps).map(u64::from);
    let is_dash = settings.scene.key == scenes::dash::INFO.key;
    let [save, png] = options.check(&settings, is_dash)?;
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
        true => engine::open(settings.get(common::ENGINE), false)?,
        false => None,
    };
    let size = options.start.size.unwrap_or(picture::DEFAULT_SIZE);
    let (session, mut runner) = Session::start(&native::repeatable_host(gpu.clone()), plan, size)?;
    if let Some((orbits, text)) = runner.scene_as::<Orbits>().zip(options.until.as_ref()) {
        orbits.stop_at(until::time_of("--until", text, &settings)?);
    }
    let mut canvas = png.as_ref().map(|_| Canvas::new(gpu.as_ref(), &settings, size));
    let mut shortfall = None;
    if is_dash {
        dash::play(&mut runner, &presses, steps);
    } else {
        let steps = steps.unwrap_or(DEFAULT_STEPS);
        let taken = take_steps(&mut runner, steps, gpu.as_ref(), canvas.as_mut());
        let time = trimmed(runner.scene.time());
        shortfall =
            (taken < steps).then(|| format!("interrupted after {taken} of {steps} steps, at time {time}"));
    }
    native::settle(&mut runner, gpu.as_ref());
    session.review(&mut runner)?;

    // Each output gets its chance, whatever happens to the others.
    let saved = save.map(|save| save.write(|out| write_state(&save.name, &mut runner, gpu.as_ref(), out)));
    let drawn = png.zip(canvas).map(|(png, mut canvas)| {
        canvas.draw(&mut runner);
        png.write(|out| canvas.write_png(out, &settings))
    });
    let printed = print(&runner.readouts().into_iter().map(|(key, readout)| (key, json!(readout))).collect());
    let failures: Vec<_> = [saved, drawn].into_iter().flatten().filter_map(Result::err).collect();
    if !failures.is_empty() {
        return Err(Failure::Machine(failures.join("; ")));
    }
    printed.and(shortfall.map_or(Ok(()), |shortfall| Err(Failure::Interrupted(shortfall))))
}

/// The file's name says in which format.
fn write_state(name: &Path, runner: &mut Runner, gpu: Option<&Gpu>, out: &mut dyn Write) -> io::Result<()> {
    if has_extension(name, file::EXTENSION) {
        let checkpoint = native::checkpoint(runner, gpu);
        let checkpoint = checkpoint.ok_or(io::Error::other("the GPU stopped answering"))?;
        return file::pieces(&checkpoint).try_for_each(|piece| out.write_all(&piece));
    }
    match runner.scene_as::<Galaxy>().filter(|_| has_extension(name, "tipsy")) {
        Some(galaxy) => galaxy.snapshot().write(Format::Tipsy, out),
        None => {
            runner.scene.saver().ok_or(io::Error::other("this scene has nothing to save"))?.write_csv(out)
        }
    }
}

/// If no handler can be set, Ctrl-C ends the run at once, as a second one does.
fn listen_for_ctrl_c() {
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
}

/// Returns how many it took, which is fewer after Ctrl-C.
fn take_steps(runner: &mut Runner, steps: u64, gpu: Option<&Gpu>, mut canvas: Option<&mut Canvas>) -> u64 {
    let (bar, mut taken) = (progress_bar("stepping", steps), 0);
    while taken < steps && !IS_INTERRUPTED.load(Ordering::Relaxed) {
        runner.step();
        taken += 1;
        let left = steps - taken;
        if let Some(canvas) =
            canvas.as_mut().filter(|_| left < FRAMES_OF_HISTORY && runner.scene.has_trails())
        {
            canvas.draw_unseen(runner);
        }
        if left.is_multiple_of(STEPS_PER_WAIT) {
            native::wait(gpu);
            runner.scene.poll();
            bar.set_position(taken);
            if runner.scene_as::<Orbits>().is_some_and(|orbits| orbits.run.halt().is_some()) {
                break;
            }
        }
    }
    bar.finish_and_clear();
    taken
}

impl Options {
    /// Finds mistakes before a long run, not after it. Gives the outputs of `--save` and `--png`.
    fn check(&self, settings: &Settings, is_dash: bool) -> Result<[Option<Output>; 2], String> {
        if self.presses.is_some() && !is_dash {
            return Err("--presses: only scene=dash takes presses".into());
        }
        if self.save.is_some() && is_dash {
            return Err("--save: scene=dash has no state to save".into());
        }
        let endings: &[&str] = if settings.scene.key == scenes::galaxy::INFO.key {
            &["csv", "tipsy", file::EXTENSION]
        } else {
            &["csv", file::EXTENSION]
        };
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
