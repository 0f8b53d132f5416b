//! The constants of a run, as every kernel sees them.

use super::method::Method;
use super::params::HaloKind;
use super::rules::Rules;
use super::run::Run;
use super::units::Units;
use crate::shared_struct;

/// The share of a body's field that one tree node may get wrong. docs/benchmarks.md has the errors that result.
const TOLERANCE: f32 = 1.25e-3;
/// With fewer bodies there are too few nodes for errors to cancel, and accuracy costs little.
const FULL_TOLERANCE_FROM: f32 = 1_048_576.0;
/// A bulge or gas makes a nucleus with ten times the disc's field. The nodes' errors there do not cancel, and would
/// cost 0.1% of the galaxy's energy a Gyr. So no stronger field than this earns a larger error. (km/s)² / kpc.
const STRONGEST_FIELD: f64 = 6000.0;
/// The most for mass / softening³, so that it fits a float.
const STEEPEST: f64 = 1e36;
/// The least length whose square and its inverse fit a float with room to spare. In kpc it is 300 m.
const SHORTEST: f64 = 1e-17;

shared_struct! {
    /// See shaders/galaxy/physics.wgsl.
    pub struct Physics {
        pub count: u32,
        pub dt: f32,
        pub big_g: f32,
        pub softening_squared: f32,
        pub inverse_softening: f32,
        pub tolerance: f32,
        pub strongest_field: f32,
        pub halo_kind: u32,
        pub haloes: u32,
        pub moving_haloes: u32,
        pub halo_speed_squared: f32,
        pub halo_radius: f32,
        pub friction: f32,
        pub total_mass: f32,
        pub mass_scale: f32,
    }
}

impl Physics {
    /// Zero if there is none.
    pub fn softening(&self) -> f32 {
        if self.inverse_softening > 0.0 { self.inverse_softening.recip() } else { 0.0 }
    }

    /// Whether changing to these from `old` changes the energy of bodies that stay where they are.
    pub fn does_work(&self, old: &Self) -> bool {
        Self { dt: old.dt, friction: old.friction, ..*self } != *old
    }
}

impl Rules {
    /// What stands in for no softening. In kpc a planet's moons are so close that all pairs scales the masses down instead.
    pub fn least_softening(&self, total_mass: f64) -> f64 {
        if (self.method, self.units) == (Method::Direct, Units::Galactic) {
            SHORTEST
        } else {
            (total_mass.max(1.0) / STEEPEST).cbrt()
        }
    }
}

impl Run {
    pub fn physics(&self) -> Physics {
        let rules = &self.rules;
        let Rules { units, gravity, softening, .. } = *rules;
        let least_softening = rules.least_softening(self.total_mass);
        let excess = self.total_mass / softening.max(least_softening).powi(3) / (2.0 * STEEPEST);
        // A moving halo must have some mass.
        let halo_speed = rules.halo_speed.max(0.01) / units.speed_in_km_s();
        Physics {
            count: self.count,
            dt: (rules.dt / f64::from(rules.substeps) * units.time_in_crossings()) as f32,
            big_g: (gravity * units.big_g()) as f32,
            softening_squared: softening.max(least_softening).powi(2) as f32,
            inverse_softening: if softening > least_softening { softening.recip() as f32 } else { 0.0 },
            tolerance: TOLERANCE * (self.count as f32 / FULL_TOLERANCE_FROM).min(1.0).powf(0.25),
            strongest_field: if rules.has_bulge || self.star_mass > 0.0 {
                (STRONGEST_FIELD / units.big_g()) as f32
            } else {
                f32::MAX
            },
            halo_kind: u32::from(rules.halo == HaloKind::Nfw),
            haloes: self.haloes,
            moving_haloes: if rules.is_encounter { self.haloes } else { 0 },
            halo_speed_squared: (gravity * halo_speed * halo_speed) as f32,
            halo_radius: rules.halo_radius as f32,
            friction: rules.friction as f32,
            total_mass: self.total_mass as f32,
            // A power of two changes no digit.
            mass_scale: 0.5f32.powi(excess.log2().ceil().max(0.0) as i32),
        }
    }
}
