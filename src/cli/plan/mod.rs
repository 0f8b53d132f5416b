//! What a command is asked to run, read from its link and its file. None of this needs a GPU.

mod load;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;
use freefall::native;
use freefall_model::checkpoint::Checkpoint;
use freefall_model::lessons::Place;
use freefall_model::scenes;
use freefall_model::scenes::galaxy::files::{Answers, Loaded, Scale};
use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::galaxy::params::{HaloKind, has_live_halo};
use freefall_model::scenes::{dash, galaxy, orbits};
use freefall_model::settings::{SceneInfo, Settings, link, quoted};
use glam::UVec2;

use super::{picture, resume, say};

/// What every command starts from.
#[derive(Args)]
pub struct Source {
    /// A whole address, or only its pairs: 'preset=plummer&bodies=50000' or 'scene=dash&level=classic'
    link: String,
    /// A saved .freefall run, bodies for the galaxy or Orbits (a table of m x y z vx vy vz or of named columns, NumPy, GADGET, HDF5, Tipsy or JPL Horizons), or a Dash level
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Make every warning an error
    #[arg(long)]
    strict: bool,
}

/// What `run` and `bench` start from.
#[derive(Args)]
pub struct Start {
    #[command(flatten)]
    pub source: Source,
    /// Name the table's columns in order, with - for one to ignore: -,x,y,vx,vy,m
    #[arg(long, value_name = "NAMES", requires = "load", allow_hyphen_values = true)]
    columns: Option<String>,
    /// Give the file's length, speed and mass, as in pc,km/s,Msun, or one of si, cgs, galactic, nbody
    #[arg(long, value_name = "UNITS", requires = "load", value_parser = Scale::parse)]
    units: Option<Scale>,
    /// The picture's size in pixels [default: 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = picture::parse_size)]
    pub size: Option<UVec2>,
}

#[derive(Clone, Copy)]
pub struct Strictness(bool);

impl Strictness {
    pub fn warn(self, warnings: &[String]) -> Result<(), String> {
        if self.0 && !warnings.is_empty() {
            return Err(format!("--strict: {}", warnings.join(" | ")));
        }
        warnings.iter().for_each(|warning| say(&format!("warning: {warning}")));
        Ok(())
    }
}

pub struct Plan {
    pub settings: Settings,
    /// What would run if the link named no more than its preset.
    pub baseline: Settings,
    pub bodies: Option<Rc<Loaded>>,
    /// The run to go on with.
    pub checkpoint: Option<Checkpoint>,
    /// What was understood and fitted.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub strictness: Strictness,
}

impl Plan {
    /// Call it once nothing else can be wrong with the input, so that bad input gets only one line.
    pub fn announce(&self) -> Result<(), String> {
        self.strictness.warn(&self.warnings)?;
        self.notes.iter().for_each(|note| say(note));
        Ok(())
    }
}

impl Start {
    pub fn plan(&self) -> Result<Plan, String> {
        self.source.plan(scenes::ALL[0], Answers { columns: self.columns.clone(), scale: self.units })
    }
}

impl Source {
    /// `default` is the scene of a link that names none.
    pub fn plan(&self, default: &'static SceneInfo, answers: Answers) -> Result<Plan, String> {
        let saved_run = self.load.as_deref().filter(|path| resume::is_saved_run(path));
        let checkpoint = saved_run.map(resume::read).transpose()?;
        let default = checkpoint.as_ref().map_or(default, |checkpoint| checkpoint.settings.scene);
        let scenes: Vec<_> = [default]
            .into_iter()
            .chain(scenes::ALL.iter().copied().filter(|scene| scene.key != default.key))
            .collect();
        let reading = link::read(&self.link, &scenes);
        // Here a bad value is an error, where the page would give a notice and carry on.
        if let Some(problem) = reading.problems.into_iter().next() {
            return Err(problem.cause);
        }
        if reading.for_file.is_some() && self.load.is_none() {
            return Err(
                "preset: this link was made from a file, which it does not carry; add --load FILE".into()
            );
        }
        let asked = reading.for_file.unwrap_or(reading.settings);
        let mut plan = Plan {
            baseline: Settings::new(asked.scene, asked.preset),
            settings: asked,
            bodies: None,
            checkpoint: None,
            notes: Vec::new(),
            warnings: reading.warnings.iter().map(ToString::to_string).collect(),
            strictness: Strictness(self.strict),
        };
        plan.warnings.extend(self.without_pairs()?);
        match &self.load {
            None => {}
            Some(_) if let Some(checkpoint) = checkpoint => {
                plan.baseline = checkpoint.settings.clone();
                plan.settings = resume::settings(&plan.baseline, &plan.settings, &self.link)?;
                plan.notes.push(format!(
                    "Going on from step {} of {}",
                    checkpoint.steps,
                    link::write(&plan.baseline)
                ));
                let has_answers = answers.columns.is_some() || answers.scale.is_some();
                plan.warnings.extend(
                    has_answers.then(|| "--columns and --units have no effect on a saved run".into()),
                );
                plan.checkpoint = Some(checkpoint);
            }
            Some(path) if plan.settings.scene.key == galaxy::INFO.key => {
                load::bodies(&mut plan, path, &self.link, answers)?
            }
            Some(path) if plan.settings.scene.key == orbits::INFO.key => {
                load::system(&mut plan, path, &self.link, answers)?
            }
            Some(path) if plan.settings.scene.key == dash::INFO.key => {
                load::level(&mut plan, path, &self.link, &answers)?
            }
            Some(_) => return Err("--load: scene=fluid takes only a saved .freefall run".into()),
        }
        if plan.settings.scene.key == orbits::INFO.key
            && orbits::params::date_today(&mut plan.settings, native::unix_time())
        {
            plan.notes.push(format!("Starting today, with date={}", plan.settings.get(orbits::params::DATE)));
        }
        let unused = link::unused(&self.link, &plan.baseline, &plan.settings, &scenes);
        plan.warnings.extend(unused.iter().map(ToString::to_string));
        plan.warnings.extend(ignored_choices(&plan));
        Ok(plan)
    }

    /// An address may have no pairs, and then means the default scene. Anything else without them is a slip.
    fn without_pairs(&self) -> Result<Option<String>, String> {
        let text = self.link.trim_matches(['#', '?', ' ']);
        if text.is_empty() || text.contains('=') || text.contains("://") || link::is_link(text, scenes::ALL) {
            return Ok(None);
        }
        let is_path = text.contains(['/', '\\', '.']) || Path::new(text).exists();
        let advice = if is_path { "to run a file, use '' --load FILE" } else { "try 'preset=spiral'" };
        let cause = format!("link: {} has no key=value pairs; {advice}", quoted(text));
        // With a slash, it may be an address that has lost its scheme.
        if text.contains('/') && !Path::new(text).is_file() { Ok(Some(cause)) } else { Err(cause) }
    }
}

/// Values that do nothing here, though other values of their keys do.
fn ignored_choices(Plan { settings, .. }: &Plan) -> Vec<String> {
    let mut warnings = Vec::new();
    if Place::of(settings).is_some() {
        warnings.push("lesson: only the page gives lessons. It was ignored.".into());
    }
    let is_galaxy = settings.scene.key == galaxy::INFO.key && settings.preset.is_some();
    if is_galaxy && settings.get(params::HALO) == HaloKind::Live && !has_live_halo(settings) {
        warnings.push(format!(
            "halo: preset={} has no dark bodies, so it runs with no halo.",
            settings.preset_key()
        ));
    }
    warnings
}
