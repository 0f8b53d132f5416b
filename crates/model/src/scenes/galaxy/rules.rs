//! All that an engine needs to know of the settings.

use serde::{Deserialize, Serialize};

use super::member::Kind;
use super::method::Method;
use super::params;
use super::params::HaloKind;
use super::scenario::{self, has_disc, lone_disc};
use super::units::{BIG_G, Units};
use crate::settings::{Settings, common};

/// Gas builds a nucleus whose bodies cross a softening length in one step. With fewer and so heavier
/// bodies than this, those encounters would heat it.
const FEWEST_FOR_WHOLE_STEPS: u32 = 8000;
/// A step is split until each part is this share of the time in which the densest member pulls a body across
/// its core, or until there are this many parts.
const STEP_OVER_CROSSING: f64 = 0.35;
const MOST_SUBSTEPS: f64 = 8.0;

/// Lengths and times are in `units`. The first five never change in a run.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub units: Units,
    pub method: Method,
    pub seed: u32,
    /// Or any other dense, round part.
    pub has_bulge: bool,
    /// The rigid haloes move, and have an edge.
    pub is_encounter: bool,
    /// How many leapfrog steps make up one of `dt`.
    pub substeps: u32,
    pub dt: f64,
    /// In multiples of G.
    pub gravity: f64,
    pub softening: f64,
    pub halo: HaloKind,
    /// km/s.
    pub halo_speed: f64,
    pub halo_radius: f64,
    pub friction: f64,
    pub cooling: f64,
    pub supply: Option<Supply>,
}

/// Gas that falls in from outside.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Supply {
    /// Solar masses a Myr.
    pub rate: f64,
    /// The scale length of the disc that takes it.
    pub scale: f64,
}

impl Supply {
    pub fn of(settings: &Settings) -> Option<Self> {
        let rate = 1e6 * settings.get(params::INFALL);
        let disc = lone_disc(settings).filter(|_| rate > 0.0 && params::has_gas(settings))?;
        Some(Self { rate, scale: disc.size })
    }
}

impl Rules {
    pub fn of(settings: &Settings) -> Self {
        let (mut dense, mut substeps) = (scenario::thrown(settings), 1.0f64);
        if scenario::is_composed(settings) {
            dense.extend(
                scenario::members(settings, 0.0).into_iter().filter(|member| member.kind != Kind::Disc),
            );
        }
        let units = settings.get(params::UNITS);
        let dt = settings.get(params::DT) * units.time_in_crossings() / units.speed_in_km_s();
        for member in &dense {
            let core = settings.get(params::SOFTENING).hypot(if member.kind == Kind::BlackHole {
                0.0
            } else {
                0.5 * member.size
            });
            let crossing = (core.powi(3) / (settings.get(params::GRAVITY) * BIG_G * member.mass)).sqrt();
            substeps = substeps.max((dt / (STEP_OVER_CROSSING * crossing)).ceil().min(MOST_SUBSTEPS));
        }
        let is_grainy = params::has_gas(settings) && params::own_count(settings) < FEWEST_FOR_WHOLE_STEPS;
        Self {
            units,
            method: Method::of(settings),
            seed: settings.get(common::SEED),
            has_bulge: has_disc(settings) && settings.get(params::BULGE) > 0.0 || !dense.is_empty(),
            is_encounter: scenario::is_encounter(settings),
            substeps: (substeps as u32).max(if is_grainy { 2 } else { 1 }),
            dt: settings.get(params::DT),
            gravity: settings.get(params::GRAVITY),
            softening: settings.get(params::SOFTENING),
            halo: settings.get(params::HALO),
            halo_speed: settings.get(params::HALO_SPEED),
            halo_radius: settings.get(params::HALO_RADIUS),
            friction: settings.get(params::FRICTION),
            cooling: settings.get(params::COOLING),
            supply: Supply::of(settings),
        }
    }
}
