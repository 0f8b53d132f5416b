//! The field of a rigid halo.

use freefall_model::scenes::galaxy::halo::{Halo, Profile};
use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec3;

const NFW_PEAK: f32 = Profile::NFW_PEAK as f32;
/// Within this many scale radii the logarithm loses its digits, and a series stands in for it.
const SERIES_WITHIN: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct HaloField {
    pub centre: Vec3,
    pub velocity: Vec3,
    pub scale_radius: f32,
    speed_squared: f32,
    /// Where it ends, in scale radii.
    edge: f32,
    is_nfw: bool,
    big_g: f32,
}

impl HaloField {
    pub fn of(halo: &Halo, physics: &Physics) -> Self {
        Self {
            centre: halo.centre,
            velocity: halo.velocity,
            scale_radius: physics.halo_radius * halo.size,
            speed_squared: physics.halo_speed_squared * halo.weight / halo.size,
            edge: if physics.moving_haloes == 0 { 1e18 } else { Profile::EDGE as f32 },
            is_nfw: physics.halo_kind != 0,
            big_g: physics.big_g,
        }
    }

    pub fn all(haloes: &[Halo], physics: &Physics) -> Vec<Self> {
        haloes.iter().map(|halo| Self::of(halo, physics)).collect()
    }

    /// The mass within `x` scale radii, in units of speed² × radius / G.
    fn enclosed(&self, x: f32) -> f32 {
        let x = x.min(self.edge);
        if !self.is_nfw {
            x * (x * x / (1.0 + x * x))
        } else if x < SERIES_WITHIN {
            x * x * (0.5 + x * (-2.0 / 3.0 + x * (0.75 - 0.8 * x))) / NFW_PEAK
        } else {
            ((1.0 + x).ln() - x / (1.0 + x)) / NFW_PEAK
        }
    }

    /// In units of speed².
    fn well(&self, x: f32) -> f32 {
        let within = x.min(self.edge);
        let inner = if !self.is_nfw {
            0.5 * (1.0 + within * within).ln()
        } else if within < SERIES_WITHIN {
            -(1.0 + within * (-0.5 + within * (1.0 / 3.0 - 0.25 * within))) / NFW_PEAK
        } else {
            -(1.0 + within).ln() / within / NFW_PEAK
        };
        inner + self.enclosed(x) * (1.0 / within - 1.0 / x)
    }

    pub fn mass_within(&self, radius: f32) -> f32 {
        self.speed_squared * self.scale_radius * self.enclosed(radius / self.scale_radius) / self.big_g
    }

    pub fn mass(&self) -> f32 {
        self.mass_within(self.edge * self.scale_radius)
    }

    fn scaled_distance(&self, place: Vec3) -> f32 {
        (place.distance(self.centre) / self.scale_radius).max(1e-6)
    }

    pub fn pull(&self, place: Vec3) -> Vec3 {
        let (x, radius) = (self.scaled_distance(place), self.scale_radius);
        (self.centre - place) / (x * radius) * (self.speed_squared / radius * (self.enclosed(x) / x / x))
    }

    pub fn potential(&self, place: Vec3) -> f32 {
        self.speed_squared * self.well(self.scaled_distance(place))
    }
}

pub fn pull_of_all(haloes: &[HaloField], place: Vec3) -> Vec3 {
    haloes.iter().map(|halo| halo.pull(place)).sum()
}
