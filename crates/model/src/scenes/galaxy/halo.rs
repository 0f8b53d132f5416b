//! Rigid dark haloes.

use glam::Vec3;

use crate::shared_struct;

shared_struct! {
    /// See shaders/galaxy/halo.wgsl.
    pub struct Halo {
        pub centre: Vec3,
        pub size: f32,
        pub velocity: Vec3,
        pub weight: f32,
    }
}

impl Halo {
    pub const AT_ORIGIN: Self = Self { centre: Vec3::ZERO, size: 1.0, velocity: Vec3::ZERO, weight: 1.0 };
}

/// The mass profiles of shaders/galaxy/halo_field.wgsl.
#[derive(Clone, Copy)]
pub struct Profile {
    pub is_nfw: bool,
    /// km/s.
    pub speed: f64,
    /// kpc.
    pub radius: f64,
    /// Where it ends, in units of `radius`.
    pub edge: f64,
}

impl Profile {
    /// The edge of every halo but a lone, rigid one.
    pub const EDGE: f64 = 8.0;
    /// The greatest value of (ln(1 + x) − x / (1 + x)) / x.
    pub const NFW_PEAK: f64 = 0.2162166;

    /// Solar masses within `radius` kpc.
    pub fn mass_within(&self, radius: f64) -> f64 {
        let x = (radius / self.radius).min(self.edge);
        let enclosed = if self.is_nfw {
            (x.ln_1p() - x / (1.0 + x)) / Self::NFW_PEAK
        } else {
            x.powi(3) / (1.0 + x * x)
        };
        enclosed * self.speed.powi(2) * self.radius / super::units::BIG_G
    }
}
