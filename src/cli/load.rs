//! `--load`: the galaxy's bodies from a file.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use freefall::runner::Runner;
use freefall::scenes::galaxy::files::{CHUNK_BYTES, Loaded, Reader, SCALES};
use freefall::scenes::galaxy::{self, units::Units};
use freefall::settings::{Settings, link};

use super::Plan;

/// Whatever `text` names stands. The other settings are fitted to the bodies.
pub fn plan(path: &Path, text: &str, asked: &Settings) -> Result<Plan, String> {
    if asked.scene.key != galaxy::INFO.key {
        return Err("--load: only scene=galaxy takes a file".into());
    }
    let in_file = |cause: String| format!("{}: {cause}", path.display());
    let loaded = read(path).map_err(|error| in_file(error.to_string()))?;
    let scale =
        if link::names(text, "units") { Units::of(asked).pick(SCALES[1], SCALES[0]) } else { SCALES[0] };
    let mut settings = loaded.settings(scale, asked.number("gravity")).map_err(in_file)?;
    if link::names(text, "units") && Units::of(asked) != Units::of(&settings) {
        return Err(in_file("its header names units, so it cannot be run with units=nbody".into()));
    }
    if asked.text("halo") == "live" && link::names(text, "halo") {
        return Err("halo: a loaded file brings its own dark bodies, so use log, nfw or none".into());
    }
    for param in
        asked.scene.all_params().filter(|param| param.key != "bodies" && link::names(text, param.key))
    {
        settings.set(param.key, asked.get(param.key).clone());
    }
    let start = move |host: &_, settings: &_| {
        Runner::with_scene(Box::new(Rc::new(loaded).galaxy(scale, host, settings)), settings)
    };
    Ok(Plan { settings, start: Box::new(start) })
}

fn read(path: &Path) -> Result<Loaded, Box<dyn Error>> {
    let mut file = File::open(path)?;
    let mut reader = Reader::new(file.metadata()?.len())?;
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        match file.read(&mut chunk)? {
            0 => return Ok(reader.finish()?),
            length => reader.feed(&chunk[..length])?,
        }
    }
}
