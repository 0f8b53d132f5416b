//! `--load x.freefall`: a whole run to go on with.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use freefall::scenes::code_of;
use freefall_model::checkpoint::{Checkpoint, file};
use freefall_model::engine::Processor;
use freefall_model::scenes;
use freefall_model::settings::{Settings, link};

use super::has_extension;

/// By its name, or by its first bytes. A pipe cannot be looked into without losing them.
pub fn is_saved_run(path: &Path) -> bool {
    let mut start = [0; file::MAGIC.len()];
    let mut peek =
        || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *file::MAGIC;
    has_extension(path, file::EXTENSION) || (path.is_file() && peek())
}

pub fn read(path: &Path) -> Result<Checkpoint, String> {
    let in_file = |cause: String| format!("{}: {cause}", path.display());
    let (opened, mut bytes) = (File::open(path).map_err(|error| in_file(error.to_string()))?, Vec::new());
    file::check_size(opened.metadata().map_or(0, |about| about.len())).map_err(in_file)?;
    opened.take(file::MOST_BYTES).read_to_end(&mut bytes).map_err(|error| in_file(error.to_string()))?;
    let checkpoint = file::read(&bytes, scenes::ALL).map_err(in_file)?;
    code_of(&checkpoint.settings, Processor::Gpu).check(&checkpoint).map_err(in_file)?;
    Ok(checkpoint)
}

/// The saved settings, with the knobs that the link `text` turns. `asked` is what that link reads as.
pub fn settings(saved: &Settings, asked: &Settings, text: &str) -> Result<Settings, String> {
    let fixed = |key: &str, value: &dyn std::fmt::Display| {
        format!("{key}: the saved run has {key}={value}, which cannot change")
    };
    if asked.scene.key != saved.scene.key {
        return Err(fixed("scene", &saved.scene.key));
    }
    if link::names(text, "preset") && asked.preset_key() != saved.preset_key() {
        return Err(fixed("preset", &saved.preset.map_or(link::FROM_FILE, |preset| preset.key)));
    }
    let settings = saved.taking_from(asked, |param| link::names(text, param.key));
    match saved
        .scene
        .all_params()
        .find(|param| !param.live && settings.value(param.key) != saved.value(param.key))
    {
        Some(param) => Err(fixed(param.key, saved.value(param.key))),
        None => Ok(settings.carrying_on_from(saved)),
    }
}
