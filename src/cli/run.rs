//! `freefall run`: steps a scene, and saves its state or its picture.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use freefall::native;
use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall::scenes;
use freefall::scenes::galaxy::Galaxy;
use freefall::scenes::galaxy::files::{Format, Snapshot};
use freefall::settings::{Settings, link};
use glam::UVec2;
use serde_json::{Value as Json, json};

use super::{Failure, Start, dash, progress_bar};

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
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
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

pub fn run(options: &Options) -> Result<Json, Failure> {
    let plan = options.start.plan()?;
    let settings = plan.settings.clone();
    let is_dash = settings.scene.key == scenes::dash::INFO.key;
    options.check(&settings)?;
    let gpu =
        (settings.scene.needs_gpu || options.png.is_some()).then(|| native::open_gpu(false)).transpose()?;
    let mut runner = options.start.runner(&native::repeatable_host(gpu.clone()), plan);
    let canvas = options.png.as_ref().and(gpu.as_ref()).map(|gpu| Offscreen::new(gpu, options.start.size));

    if is_dash {
        dash::play(&mut runner, options.presses.as_deref().unwrap_or(""), options.steps)?;
    } else {
        let steps = options.steps.unwrap_or(DEFAULT_STEPS);
        let bar = progress_bar("stepping", steps);
        for left in (0..steps).rev() {
            runner.step();
            if let Some(canvas) =
                canvas.as_ref().filter(|_| left < FRAMES_OF_HISTORY && runner.scene.has_trails())
            {
                runner.scene.draw(&canvas.frame());
            }
            if left % STEPS_PER_WAIT == 0 {
                gpu.as_ref().inspect(|gpu| gpu.wait());
                runner.scene.poll();
                bar.set_position(runner.steps());
            }
        }
        bar.finish_and_clear();
    }
    native::settle(&mut runner, gpu.as_ref());

    if let Some(path) = &options.save {
        write_file(path, |out| match runner.scene_as::<Galaxy>().filter(|_| has_extension(path, "tipsy")) {
            Some(galaxy) => Snapshot::take(&mut galaxy.simulation).write(Format::Tipsy, out),
            None => runner.scene.write_csv(out),
        })?;
    }
    if let Some((path, canvas)) = options.png.as_ref().zip(canvas) {
        runner.scene.draw(&canvas.frame());
        write_file(path, |out| write_png(out, options.start.size, &canvas.pixels(), &settings))?;
    }
    for notice in runner.take_notices() {
        eprintln!("{notice}");
    }
    Ok(report(&runner))
}

impl Options {
    /// Finds mistakes before a long run, not after it.
    fn check(&self, settings: &Settings) -> Result<(), String> {
        if self.presses.is_some() && settings.scene.key != scenes::dash::INFO.key {
            return Err("--presses: only scene=dash takes presses".into());
        }
        let endings: &[&str] =
            if settings.scene.key == scenes::galaxy::INFO.key { &["csv", "tipsy"] } else { &["csv"] };
        if self.save.as_ref().is_some_and(|path| !endings.iter().any(|ending| has_extension(path, ending))) {
            return Err(format!("--save: the file's name must end in .{}", endings.join(" or .")));
        }
        for path in self.save.iter().chain(&self.png) {
            if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
                return Err(format!("{}: its folder does not exist", path.display()));
            }
        }
        Ok(())
    }
}

fn has_extension(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending))
}

fn report(runner: &Runner) -> Json {
    runner.readouts().into_iter().map(|(key, readout)| (key, json!(readout))).collect()
}

/// Replaces `path` only once the whole of the new contents is written.
fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), String> {
    let draft = path.with_added_extension("part");
    let written = File::create(&draft).map(BufWriter::new).and_then(|mut out| {
        write(&mut out)?;
        out.flush()?;
        std::fs::rename(&draft, path)
    });
    written.map_err(|error| {
        // There is no draft if creating it was what failed.
        let _ = std::fs::remove_file(&draft);
        format!("{}: {error}", path.display())
    })
}

fn write_png(
    out: &mut dyn Write,
    size: UVec2,
    pixels: &[[u8; 4]],
    settings: &Settings,
) -> std::io::Result<()> {
    let mut encoder = png::Encoder::new(out, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk(link::PNG_KEYWORD.into(), link::write(settings))?;
    let opaque: Vec<u8> = pixels.iter().flat_map(|[red, green, blue, _]| [*red, *green, *blue]).collect();
    Ok(encoder.write_header()?.write_image_data(&opaque)?)
}
