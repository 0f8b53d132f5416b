//! All that an engine needs to know of the settings.

use super::method::Method;
use super::params;
use super::params::HaloKind;
use super::units::Units;
use crate::settings::{Settings, common};

/// Lengths and times are in `units`. The first three never change in a run.
#[derive(Clone, Copy)]
pub struct Rules {
    pub units: Units,
    pub method: Method,
    pub seed: u32,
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
}

impl Rules {
    pub fn of(settings: &Settings) -> Self {
        Self {
            units: settings.get(params::UNITS),
            method: Method::of(settings),
            seed: settings.get(common::SEED),
            dt: settings.get(params::DT),
            gravity: settings.get(params::GRAVITY),
            softening: settings.get(params::SOFTENING),
            halo: settings.get(params::HALO),
            halo_speed: settings.get(params::HALO_SPEED),
            halo_radius: settings.get(params::HALO_RADIUS),
            friction: settings.get(params::FRICTION),
            cooling: settings.get(params::COOLING),
        }
    }
}
