//! All that an engine needs to know of the settings.

use serde::{Deserialize, Serialize};

use super::method::Method;
use super::params;
use super::params::HaloKind;
use super::scenario::{has_disc, lone_disc};
use super::units::Units;
use crate::settings::{Settings, common};

/// Gas builds a nucleus whose bodies cross a softening length in one step. With fewer and so heavier
/// bodies than this, those encounters would heat it.
const FEWEST_FOR_WHOLE_STEPS: u32 = 8000;

/// Lengths and times are in `units`. The first five never change in a run.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub units: Units,
    pub method: Method,
    pub seed: u32,
    pub has_bulge: bool,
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
        Some(Self { rate, scale: disc.scale })
    }
}

impl Rules {
    pub fn of(settings: &Settings) -> Self {
        Self {
            units: settings.get(params::UNITS),
            method: Method::of(settings),
            seed: settings.get(common::SEED),
            has_bulge: has_disc(settings) && settings.get(params::BULGE) > 0.0,
            substeps: if params::has_gas(settings) && params::count(settings) < FEWEST_FOR_WHOLE_STEPS {
                2
            } else {
                1
            },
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
