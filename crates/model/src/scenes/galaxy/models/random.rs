//! Each body's own stream of random numbers, so that it is the same body at any count.

use std::f64::consts::TAU;

use glam::DVec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Only the generator's raw output is used, which no version of `rand` may change.
pub struct BodyRng(Pcg64Mcg);

impl BodyRng {
    pub fn new(seed: u32, id: u32) -> Self {
        Self(Pcg64Mcg::seed_from_u64(u64::from(seed) << 32 | u64::from(id)))
    }

    /// Between 0 and 1, and never either.
    pub fn uniform(&mut self) -> f64 {
        ((self.0.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.uniform()
    }

    pub fn angle(&mut self) -> f64 {
        TAU * self.uniform()
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * self.uniform().ln()).sqrt() * self.angle().cos()
    }

    pub fn normal_vector(&mut self) -> DVec3 {
        DVec3::new(self.normal(), self.normal(), self.normal())
    }

    pub fn direction(&mut self) -> DVec3 {
        let height = self.between(-1.0, 1.0);
        (glam::DVec2::from_angle(self.angle()) * (1.0 - height * height).sqrt()).extend(height)
    }

    /// Draws until `attempt` succeeds.
    pub fn until<T>(&mut self, attempt: impl Fn(&mut Self) -> Option<T>) -> T {
        loop {
            if let Some(drawn) = attempt(self) {
                return drawn;
            }
        }
    }
}

/// Spreads ids evenly over 0 to 1, so that shares come out right at any count, with no noise.
pub fn lot(id: u32) -> f64 {
    (f64::from(id) * 0.618_033_988_749_894_9).fract()
}
