//! `--load`: bodies for the galaxy or Orbits, or a Dash level, from a file.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use freefall_model::measure::{Dimension, YEAR};
use freefall_model::scenes::dash::level::{code, file as level_file};
use freefall_model::scenes::dash::params::LEVEL;
use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::files::{
    Answers, CHUNK_BYTES, Loaded, MOST_BYTES, Question, ReadProblem, Reader, Scale, Source, is_gadget,
    is_tipsy,
};
use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::galaxy::params::{HaloKind, has_halo};
use freefall_model::scenes::galaxy::scenario::{is_composed, is_encounter};
use freefall_model::scenes::orbits::units::Units as OrbitUnits;
use freefall_model::scenes::{orbits, small_systems};
use freefall_model::settings::number::{grouped, rounded};
use freefall_model::settings::{Settings, link};

use super::Plan;

/// What a preset sets that a file of its bodies does not hold.
const OUTSIDE_THE_FILE: [&str; 5] = [
    params::HALO.name,
    params::HALO_SPEED.name,
    params::HALO_RADIUS.name,
    params::SOFTENING.name,
    params::DT.name,
];

struct Input {
    size: u64,
    /// The first chunk.
    head: Vec<u8>,
    rest: Box<dyn Read>,
}

impl Input {
    fn open(path: &Path) -> std::io::Result<Self> {
        let file = File::open(path)?;
        let about = file.metadata()?;
        let (size, mut rest): (_, Box<dyn Read>) = if about.is_file() {
            (about.len(), Box::new(file))
        } else {
            // A pipe has no length until it ends, and Tipsy's layout follows from the length.
            let mut all = Vec::new();
            file.take(MOST_BYTES + 1).read_to_end(&mut all)?;
            (all.len() as u64, Box::new(Cursor::new(all)))
        };
        Ok(Self { size, head: next_chunk(&mut rest)?, rest })
    }

    fn bodies(mut self, answers: Answers) -> Result<Loaded, ReadProblem> {
        let (mut reader, mut chunk) = (Reader::new(self.size, answers)?, self.head);
        while !chunk.is_empty() {
            reader.feed(&chunk)?;
            chunk = next_chunk(&mut self.rest).map_err(|error| error.to_string())?;
        }
        reader.finish()
    }
}

fn next_chunk(from: &mut dyn Read) -> std::io::Result<Vec<u8>> {
    let mut chunk = Vec::with_capacity(CHUNK_BYTES);
    from.take(CHUNK_BYTES as u64).read_to_end(&mut chunk)?;
    Ok(chunk)
}

/// Names the flag that would settle it.
fn with_advice(problem: &ReadProblem) -> String {
    let advice = match problem.asks {
        Some(Question::Columns { .. }) => {
            "; name the columns with --columns, such as x,y,vx,vy,m, and any units with --units"
        }
        Some(Question::Units) => "; give its units with --units, such as au,km/s,Msun or si",
        None => "",
    };
    format!("{}{advice}", problem.cause)
}

pub fn level(plan: &mut Plan, path: &Path, text: &str, answers: &Answers) -> Result<(), String> {
    let in_file = |cause: String| format!("{}: {cause}", path.display());
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(level_file::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| in_file(error.to_string()))?;
    let level = level_file::read(&String::from_utf8_lossy(&bytes)).map_err(in_file)?;
    plan.settings.set(LEVEL, code::write(&level));
    for (name, is_given) in [
        ("level", link::names(text, LEVEL.name)),
        ("--columns", answers.columns.is_some()),
        ("--units", answers.scale.is_some()),
    ] {
        plan.warnings.extend(is_given.then(|| format!("{name}: it has no effect on a level from --load")));
    }
    Ok(())
}

/// Whatever the link `text` names stands, a preset included. The other settings are fitted to the bodies.
pub fn bodies(plan: &mut Plan, path: &Path, text: &str, answers: Answers) -> Result<(), String> {
    let in_file = |cause: &str| format!("{}: {cause}", path.display());
    let (asked, names) = (plan.settings.clone(), |key| link::names(text, key));
    let mut loaded = read(plan, path, text, answers).map_err(|cause| in_file(&cause))?;
    if names(params::UNITS.name) && asked.get(params::UNITS) != loaded.units {
        let units = asked.get(params::UNITS).key();
        return Err(in_file(&format!(
            "its header or --units gives other units, so it cannot be run with units={units}"
        )));
    }
    if names(params::HALO.name)
        && asked.get(params::HALO) == HaloKind::Live
        && loaded.count_of(Kind::Dark) == 0
    {
        return Err("halo: the file has no dark bodies, so use log, nfw or none".into());
    }
    plan.warnings.extend(loaded.warnings.iter().map(|problem| in_file(&with_advice(problem))));
    let mut notes = loaded.understood.clone();

    let (preset, gravity) = (asked.preset_key(), asked.get(params::GRAVITY));
    let continues = names_preset(&asked, text) && asked.get(params::UNITS) == loaded.units;
    if names_preset(&asked, text) && !continues {
        plan.warnings.push(format!("preset: {preset} is in other units than the file. It was ignored."));
    }
    if loaded.source == Source::Tipsy && gravity != 1.0 && continues {
        loaded.bodies.iter_mut().for_each(|body| body.mass /= gravity);
        notes.push(format!(
            "Its masses are taken to include gravity={gravity}, as a run of {preset} saves them"
        ));
    } else if loaded.source == Source::Tipsy && gravity != 1.0 {
        plan.warnings.push(format!(
            "gravity: Tipsy's masses include the gravity that they were saved with, and {gravity} multiplies it. \
            To go on with a saved run, name its preset or leave gravity out."
        ));
    }

    plan.baseline = loaded.settings(gravity);
    let is_set = |key| names(key) || continues && OUTSIDE_THE_FILE.contains(&key);
    plan.settings =
        plan.baseline.taking_from(&asked, |param| param.key != params::BODIES.name && is_set(param.key));
    if continues && (is_encounter(&asked) || is_composed(&asked)) && has_halo(&asked) {
        plan.settings.set(params::HALO, HaloKind::None);
        plan.warnings.push(format!(
            "halo: the moving haloes of {preset} are not in the file, so it runs with none. Save a run with halo=live to keep them."
        ));
    }
    notes.extend(summary(&loaded, &plan.settings, is_set));
    if loaded.are_points() {
        notes.extend(loaded.units.pick(Some(true_sizes(&plan.settings, &loaded)), None));
        let advice = if small_systems::check_fit(&loaded).is_ok() {
            "Orbits follows them exactly: try scene=orbits"
        } else {
            "they are too many for Orbits"
        };
        match loaded.doubt(&plan.settings) {
            Some(doubt) => plan.warnings.push(in_file(&format!(
                "the galaxy cannot be trusted with these bodies, as {doubt}; {advice}"
            ))),
            None => notes.push(format!("Its bodies are taken as points; {advice}")),
        }
    }
    plan.notes.extend(notes.iter().map(|note| in_file(note)));
    plan.bodies = Some(Rc::new(loaded));
    Ok(())
}

/// The softening that acts, and the step, in units that suit them.
fn true_sizes(settings: &Settings, loaded: &Loaded) -> String {
    let step = Dimension::Time.text(settings.get(params::DT) * 1e6 * YEAR, 3);
    format!(
        "A step is {step}, and the softening in effect is {}",
        Dimension::Length.text(loaded.softening(settings), 3)
    )
}

/// The file's bodies in Orbits, under the settings that the link `text` names.
pub fn system(plan: &mut Plan, path: &Path, text: &str, mut answers: Answers) -> Result<(), String> {
    let in_file = |cause: &str| format!("{}: {cause}", path.display());
    let (asked, names) = (&plan.settings, |key| link::names(text, key));
    let start_keys = [orbits::params::SYSTEM.name, orbits::params::DATE.name];
    let asked_units = Some(asked.get(orbits::params::UNITS)).filter(|_| names(orbits::params::UNITS.name));
    if asked_units == Some(OrbitUnits::Solar) {
        answers.scale.get_or_insert(Scale::parse("au,au/day,Msun")?);
    }
    let input = Input::open(path).map_err(|error| in_file(&error.to_string()))?;
    let loaded = input.bodies(answers).map_err(|problem| in_file(&with_advice(&problem)))?;
    small_systems::check_fit(&loaded).map_err(|cause| in_file(&format!("{cause}; try scene=galaxy")))?;
    let (system, units) = small_systems::system_of(&loaded).map_err(|cause| in_file(&cause))?;
    if asked_units.is_some_and(|asked| asked != units) {
        return Err(in_file("its header or --units gives other units, so it cannot be run with units=nbody"));
    }
    let is_named = |key| names(key) && !start_keys.contains(&key);
    let checkpoint = orbits::saved::start_of(system, units, |fitted| {
        fitted.taking_from(asked, |param| is_named(param.key))
    });
    let ignored =
        start_keys.into_iter().filter(|key| names(key)).chain(names_preset(asked, text).then_some("preset"));
    plan.warnings
        .extend(ignored.map(|key| format!("{key}: it has no effect with --load")).collect::<Vec<_>>());
    plan.warnings.extend(loaded.warnings.iter().map(|problem| in_file(&with_advice(problem))));
    let units = if units == OrbitUnits::Solar { "in M☉, au and days" } else { "with G = 1" };
    plan.notes.extend(
        loaded
            .understood
            .iter()
            .chain([&format!("Bodies: {}, {units}", loaded.bodies.len())])
            .map(|note| in_file(note)),
    );
    (plan.baseline, plan.settings) = (checkpoint.settings.clone(), checkpoint.settings.clone());
    plan.checkpoint = Some(checkpoint);
    Ok(())
}

/// `preset=file` names none.
fn names_preset(asked: &Settings, text: &str) -> bool {
    asked.preset.is_some() && link::names(text, "preset")
}

fn read(plan: &mut Plan, path: &Path, text: &str, mut answers: Answers) -> Result<Loaded, String> {
    let input = Input::open(path).map_err(|error| error.to_string())?;
    if level_file::read(&String::from_utf8_lossy(&input.head)).is_ok() {
        return Err("it is a Dash level; try scene=dash".into());
    }
    let (has_columns, has_units) = (answers.columns.is_some(), answers.scale.is_some());
    // A preset's table names its units, and its Tipsy file cannot.
    let gives_units = link::names(text, params::UNITS.name) && !is_gadget(&input.head);
    if gives_units || names_preset(&plan.settings, text) && is_tipsy(&input.head) {
        answers.scale.get_or_insert(plan.settings.get(params::UNITS).pick(Scale::GALACTIC, Scale::NBODY));
    }
    let loaded = input.bodies(answers).map_err(|problem| with_advice(&problem))?;
    if has_columns && !loaded.source.has_columns() {
        plan.warnings.push("--columns: it has no effect on a file that is no table".into());
    }
    if has_units && loaded.source.has_units() {
        plan.warnings.push("--units: it has no effect, because the file names its own".into());
    }
    Ok(loaded)
}

/// What will run, in the terms of a link.
fn summary(loaded: &Loaded, settings: &Settings, is_set: impl Fn(&'static str) -> bool) -> [String; 2] {
    let (count, mass) = (grouped(loaded.bodies.len() as u64), rounded(loaded.total_mass()));
    let [softening, dt] = [params::SOFTENING, params::DT].map(|key| {
        format!("{}={:?}{}", key.name, settings.get(key), if is_set(key.name) { "" } else { " (fitted)" })
    });
    let (units, halo) = (settings.get(params::UNITS).key(), settings.get(params::HALO).key());
    [
        format!("Bodies: {count}, with a total mass of {mass}{}", loaded.units.pick(" M☉", ", where G = 1")),
        format!("Running with units={units}, halo={halo}, {softening}, {dt}"),
    ]
}
