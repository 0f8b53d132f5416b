//! What a run writes as it goes and at its end: its state, its picture and its series.

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

use freefall::gpu::Gpu;
use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::galaxy::Galaxy;
use freefall_model::checkpoint::file;
use freefall_model::scenes;
use freefall_model::scenes::galaxy::files::Format;
use freefall_model::settings::Settings;

use super::output::Output;
use super::picture::Canvas;
use super::series::Series;
use super::{has_extension, parse_count};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Write the whole run to a .freefall file, or its state to a .csv file or, for the galaxy, a .tipsy, .gadget, .gadget1 or .hdf5 file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the picture
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Write the readouts as a table, with a row at the start, every N steps and at the end
    #[arg(long, value_name = "FILE")]
    series: Option<PathBuf>,
    /// Take output every N steps too. A {} or {:04} in the name for --save or --png becomes the frame's number
    #[arg(long, value_name = "N", value_parser = parse_count::<1>)]
    pub every: Option<u32>,
}

/// The name with the frame's number for its `{}`, or padded for its `{:04}`. `None` if it has neither.
fn numbered(name: &Path, frame: u64) -> Option<PathBuf> {
    let (before, rest) = name.to_str()?.rsplit_once('{')?;
    let (form, after) = rest.split_once('}')?;
    let width: u8 =
        if form.is_empty() { 0 } else { form.strip_prefix(":0")?.trim_end_matches('d').parse().ok()? };
    Some(format!("{before}{frame:0width$}{after}", width = width.into()).into())
}

fn is_numbered(name: &Option<PathBuf>) -> bool {
    name.as_ref().is_some_and(|name| numbered(name, 0).is_some())
}

/// For the frame, unless the name is one for the end alone and the run goes on.
fn output(name: &Option<PathBuf>, frame: u64, is_last: bool) -> Option<Result<Output, String>> {
    let name = name.as_ref()?;
    numbered(name, frame).or_else(|| is_last.then(|| name.clone())).map(|name| Output::open(&name))
}

impl Options {
    /// Finds mistakes before a long run, not after it. `loaded` is the file of `--load`.
    pub fn check(&self, settings: &Settings, loaded: Option<&Path>) -> Result<Recording<'_>, String> {
        if settings.scene.key == scenes::dash::INFO.key {
            if self.save.is_some() {
                return Err("--save: scene=dash has no state to save".into());
            } else if self.series.is_some() || self.every.is_some() {
                return Err("--every and --series: scene=dash is no simulation".into());
            }
        }
        let formats =
            if settings.scene.key == scenes::galaxy::INFO.key { Format::BY_EXTENSION.len() } else { 1 };
        let endings: Vec<_> = Format::BY_EXTENSION[..formats]
            .iter()
            .map(|(ending, _)| *ending)
            .chain([file::EXTENSION])
            .collect();
        if self.save.as_ref().is_some_and(|path| !endings.iter().any(|ending| has_extension(path, ending))) {
            return Err(format!("--save: the file's name must end in .{}", endings.join(" or .")));
        }
        let [save, png] = [&self.save, &self.png].map(|name| output(name, 0, true).transpose());
        let (save, png, series) = (save?, png?, self.series.as_deref().map(Output::open).transpose()?);
        // A state may replace the one that it started from.
        let mut taken = vec![
            ("--load", loaded.and_then(|path| path.canonicalize().ok())),
            ("--save", save.map(|save| save.target)),
        ];
        for (flag, what, output) in [("--png", "picture", &png), ("--series", "series", &series)] {
            let Some(Output { name, target, .. }) = output else { continue };
            if let Some((other, _)) = taken.iter().find(|(_, path)| path.as_ref() == Some(target)) {
                return Err(format!(
                    "{flag}: {} is the file of {other} too, which the {what} would replace",
                    name.display()
                ));
            }
            taken.push((flag, Some(target.clone())));
        }
        Ok(Recording {
            options: self,
            series: series.map(Series::new),
            canvas: None,
            frame: 0,
            failures: Vec::new(),
        })
    }

    /// Whether anything is written before the end.
    pub fn has_frames(&self) -> bool {
        self.series.is_some() || is_numbered(&self.save) || self.has_numbered_pictures()
    }

    pub fn has_numbered_pictures(&self) -> bool {
        is_numbered(&self.png)
    }

    pub fn warning(&self) -> Option<String> {
        match (self.every, self.has_frames()) {
            (Some(_), false) => Some(
                "--every: it has no effect without --series, or a {} in the name for --save or --png".into(),
            ),
            (None, true) => Some("without --every, output is taken only at the start and at the end".into()),
            _ => None,
        }
    }
}

pub struct Recording<'a> {
    options: &'a Options,
    series: Option<Series>,
    pub canvas: Option<Canvas>,
    frame: u64,
    pub failures: Vec<String>,
}

impl Recording<'_> {
    /// Once the readouts are up to date. Each output gets its chance, whatever happens to the others.
    pub fn take_frame(&mut self, runner: &mut Runner, gpu: Option<&Gpu>, settings: &Settings, is_last: bool) {
        let added = self.series.as_mut().map(|series| series.add(&native::readouts(runner)));
        let saved = output(&self.options.save, self.frame, is_last)
            .map(|save| save.and_then(|save| save.write(|out| write_state(&save.name, runner, gpu, out))));
        let drawn =
            output(&self.options.png, self.frame, is_last).zip(self.canvas.as_mut()).map(|(png, canvas)| {
                canvas.draw(runner);
                png?.write(|out| canvas.write_png(out, settings))
            });
        self.failures.extend([added, saved, drawn].into_iter().flatten().filter_map(Result::err));
        self.frame += 1;
    }
}

/// The file's name says in which format.
fn write_state(name: &Path, runner: &mut Runner, gpu: Option<&Gpu>, out: &mut dyn Write) -> io::Result<()> {
    if has_extension(name, file::EXTENSION) {
        let checkpoint = native::checkpoint(runner, gpu);
        let checkpoint = checkpoint.ok_or(io::Error::other("the GPU stopped answering"))?;
        return file::pieces(&checkpoint).try_for_each(|piece| out.write_all(&piece));
    }
    let format = Format::BY_EXTENSION.into_iter().find(|(ending, _)| has_extension(name, ending));
    match runner.scene_as::<Galaxy>().zip(format) {
        Some((galaxy, (_, format))) => galaxy.snapshot().write(format, out),
        None => {
            runner.scene.saver().ok_or(io::Error::other("this scene has nothing to save"))?.write_csv(out)
        }
    }
}
