//! Loaded bodies, and the camera, step and softening that suit them.

use std::rc::Rc;

use glam::DVec3;

use super::ReadProblem;
use super::columns::Columns;
use super::points::{MOST_POINTS, Points};
use super::verbatim::Verbatim;
use crate::camera::Pose;
use crate::scenes::galaxy::body::{Body, Kind, Life};
use crate::scenes::galaxy::models::Framing;
use crate::scenes::galaxy::params::HaloKind;
use crate::scenes::galaxy::rules::Rules;
use crate::scenes::galaxy::units::Units;
use crate::scenes::galaxy::{INFO, models, params};
use crate::settings::Settings;
use crate::settings::number::float;

/// Fitting looks at this many bodies, and finds the nearest neighbours of this many.
const SAMPLED: usize = 16_384;
const PROBED: usize = 64;
/// Each dark body is a faint cloud, and it takes this many to show well without more exposure.
const BRIGHT_HALO: f64 = 4000.0;
/// The limit of `dt`.
const SHORTEST_STEP: f64 = 1e-15;
/// Beyond this, a squared distance or speed would not fit a float.
const LARGEST: f64 = 1e15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    PlainTable,
    /// Its header gives every unit.
    TableWithUnits,
    Tipsy,
    Gadget,
    /// No table, and with units of its own.
    SelfDescribed,
}

impl Source {
    pub(super) fn of(columns: &Columns) -> Self {
        if columns.has_all_units() { Self::TableWithUnits } else { Self::PlainTable }
    }

    pub fn has_columns(self) -> bool {
        matches!(self, Self::PlainTable | Self::TableWithUnits)
    }

    pub fn has_units(self) -> bool {
        matches!(self, Self::TableWithUnits | Self::SelfDescribed)
    }
}

#[derive(Debug)]
pub struct Loaded {
    /// In `units`.
    pub bodies: Vec<Body>,
    pub verbatim: Verbatim,
    pub units: Units,
    pub source: Source,
    /// What the reader made of the file, a line each.
    pub understood: Vec<String>,
    pub warnings: Vec<ReadProblem>,
}

pub(super) fn body([mass, x, y, z, vx, vy, vz]: [f64; 7], kind: Kind) -> Body {
    Body { mass, position: DVec3::new(x, y, z), velocity: DVec3::new(vx, vy, vz), life: Life::plain(kind, 0) }
}

/// For binary files, which can hold anything.
pub(super) fn check_figures(bodies: &[Body]) -> Result<(), String> {
    let is_sound = |body: &Body| {
        (0.0..f64::INFINITY).contains(&body.mass) && body.position.is_finite() && body.velocity.is_finite()
    };
    match bodies.iter().position(|body| !is_sound(body)) {
        Some(at) => Err(format!("body {} has a negative mass or a value that is no number", at + 1)),
        None => Ok(()),
    }
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.collect();
    let rank = ((values.len() - 1) as f64 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// To one significant digit.
fn round_figure(value: f64) -> f64 {
    float(&format!("{value:.0e}")).unwrap_or(value)
}

impl Loaded {
    /// Refuses bodies that cannot be run, and says what is special about the others.
    pub(super) fn checked(mut self) -> Result<Self, ReadProblem> {
        if !self.bodies.iter().any(|body| body.mass as f32 > 0.0) {
            return Err("the file holds no body with any mass".to_string().into());
        }
        let is_huge = |body: &Body| body.position.abs().max(body.velocity.abs()).max_element() >= LARGEST;
        if self.total_mass() > 1e22 || self.bodies.iter().any(is_huge) {
            let units = self.units.pick("the units given", "N-body units, where G = 1");
            return Err(ReadProblem::about_units(format!("its figures are too large for {units}")));
        }
        if self.count_of(Kind::Gas) > 0 {
            self.understood.push("Its gas feels only gravity, and forms no stars".into());
        }
        if self.is_all_dark() {
            self.understood.push("All its bodies are dark, so they are shown in violet".into());
        }
        Ok(self)
    }

    pub fn count_of(&self, kind: Kind) -> usize {
        self.bodies.iter().filter(|body| body.life.kind() == kind).count()
    }

    fn is_all_dark(&self) -> bool {
        self.count_of(Kind::Dark) == self.bodies.len()
    }

    /// In single precision, so that no step is fitted to a gap that the GPU cannot hold.
    fn sample(&self) -> Vec<Body> {
        let sampled = self.bodies.iter().step_by(self.bodies.len().div_ceil(SAMPLED));
        sampled.map(|exact| body(exact.singles().map(f64::from), exact.life.kind())).collect()
    }

    pub fn total_mass(&self) -> f64 {
        self.bodies.iter().map(|body| body.mass).sum()
    }

    /// `None` for a crowd, whose bodies have no orbits of their own to resolve.
    fn points(&self, gravity: f64) -> Option<Points> {
        Points::survey(&self.bodies, gravity * self.units.big_g())
    }

    /// Whether the bodies are few, or circle one that outweighs the rest.
    pub fn are_points(&self) -> bool {
        self.points(1.0).is_some()
    }

    /// The softening that acts under `settings`, which is never quite zero.
    pub fn softening(&self, settings: &Settings) -> f64 {
        let rules = Rules::of(settings);
        rules.softening.max(rules.least_softening(self.total_mass()))
    }

    /// Why the galaxy would get such bodies wrong under `settings`.
    pub fn doubt(&self, settings: &Settings) -> Option<&'static str> {
        let rules = Rules::of(settings);
        self.points(rules.gravity)?.doubt(&rules, rules.least_softening(self.total_mass()))
    }

    /// Settings with no preset, no halo and no gas, and with a step and softening that suit the bodies.
    pub fn settings(&self, gravity: f64) -> Settings {
        let (sample, count) = (self.sample(), self.bodies.len());
        let crowding = (sample.len() as f64 / count as f64).cbrt();
        // For each probe: how far its nearest neighbour is, and how soon that changes.
        let neighbour = |probe: &Body| {
            let gap = |other: &Body| other.position.distance(probe.position);
            let nearest =
                sample.iter().filter(|other| gap(other) > 0.0).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            let (gap, pull) =
                (gap(nearest) * crowding, gravity * self.units.big_g() * (probe.mass + nearest.mass));
            Some([gap, gap / (probe.velocity.distance_squared(nearest.velocity) + pull / gap).sqrt()])
        };
        let mut neighbours: Vec<_> =
            sample.iter().step_by(sample.len().div_ceil(PROBED)).filter_map(neighbour).collect();
        neighbours.extend(neighbours.is_empty().then_some([1.0; 2]));
        let [gap, time] = [0, 1].map(|part| {
            quantile(neighbours.iter().map(|pair| pair[part]), if count > MOST_POINTS { 0.5 } else { 0.0 })
        });
        let (mut softening, mut step) =
            if count > MOST_POINTS { (0.25 * gap, 0.12 * time) } else { (0.0, 0.01 * time) };
        if let Some(points) = self.points(gravity) {
            (softening, step) = (softening.min(points.most_softening()), step.min(points.longest_step()));
        }

        let mut settings = Settings::new(&INFO, None);
        settings.set(params::UNITS, self.units);
        settings.set(params::HALO, HaloKind::None);
        let step = round_figure(step / self.units.time_in_crossings()).clamp(SHORTEST_STEP, 1e9);
        settings.set(params::BODIES, count as u32);
        settings.set(params::GAS, 0.0);
        settings.set(params::GRAVITY, gravity);
        settings.set(params::SOFTENING, round_figure(softening).min(1e9));
        settings.set(params::DT, step);
        if self.is_all_dark() {
            settings.set(params::SHOW_HALO, true);
            settings.set(params::EXPOSURE, round_figure(BRIGHT_HALO / count as f64).clamp(1.0, 20.0));
        }
        settings
    }

    fn framing(&self) -> Framing {
        let sample = self.sample();
        let along = |axis: usize, share| quantile(sample.iter().map(|body| body.position[axis]), share);
        let [low, high] = [0.1, 0.9].map(|share| DVec3::from([0, 1, 2].map(|axis| along(axis, share))));
        let target = low.midpoint(high);
        let reach = quantile(sample.iter().map(|body| body.position.distance(target)), 0.85);
        let reach = if reach > 0.0 { reach } else { 1.0 };
        Framing {
            pose: Pose { target, ..Pose::facing(if low.z == high.z { 90.0 } else { 65.0 }, 1.4 * reach) },
            extent: reach,
            speed: quantile(sample.iter().map(|body| body.velocity.length()), 0.95).max(1e-9),
            visible: (self.bodies.len() - if self.is_all_dark() { 0 } else { self.count_of(Kind::Dark) })
                as u32,
        }
    }

    pub fn initial_conditions(self: Rc<Self>, settings: &Settings) -> models::InitialConditions {
        models::InitialConditions {
            count: self.bodies.len() as u32,
            total_mass: self.total_mass(),
            haloes: models::central_halo(settings),
            gas: None,
            framing: self.framing(),
            body: Box::new(move |id| self.bodies[id as usize]),
        }
    }
}
