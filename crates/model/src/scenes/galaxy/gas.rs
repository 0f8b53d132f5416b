//! What the gas's kernels are told at each step, and at each delivery of gas from outside.

use super::run::{Run, STEPS_PER_DELIVERY};
use crate::shared_struct;

/// A cell holds this many bodies' worth of gas at the density of [`TYPICAL_DENSITY`].
const BODIES_PER_CELL: f64 = 3.0;
/// M☉ / pc³.
const TYPICAL_DENSITY: f64 = 0.04;

shared_struct! {
    /// See shaders/galaxy/gas.wgsl.
    pub struct Medium {
        pub now: f32,
        pub dt: f32,
        pub key: u32,
        pub cell_size: f32,
        pub body_density: f32,
        pub speed_unit: f32,
        pub cooling: f32,
    }
}

shared_struct! {
    /// See shaders/galaxy/infall.wgsl.
    pub struct Delivery {
        pub now: f32,
        pub key: u32,
        pub chance: f32,
        pub body_mass: f32,
        pub scale: f32,
    }
}

impl Run {
    /// For the step that ends now. `None` if the run has no gas.
    pub fn medium(&self) -> Option<Medium> {
        let units = self.rules.units;
        (self.star_mass > 0.0).then(|| Medium {
            now: self.time_in_myr() as f32,
            dt: (self.rules.dt * units.time_in_myr()) as f32,
            key: self.random_key(),
            cell_size: ((BODIES_PER_CELL * self.star_mass / TYPICAL_DENSITY).cbrt() / 1000.0) as f32,
            body_density: (TYPICAL_DENSITY / BODIES_PER_CELL) as f32,
            speed_unit: units.speed_in_km_s() as f32,
            cooling: self.rules.cooling as f32,
        })
    }

    /// Adds the mass that has fallen in since the last delivery, if any does.
    pub fn deliver(&mut self) -> Option<Delivery> {
        let supply = self.rules.supply.filter(|_| self.star_mass > 0.0)?;
        let (myr, suns) = (self.rules.units.time_in_myr(), self.rules.units.mass_in_suns());
        let fallen = supply.rate * STEPS_PER_DELIVERY as f64 * self.rules.dt * myr;
        let gain = fallen / f64::from(self.visible);
        self.star_mass += gain;
        self.total_mass += fallen / suns;
        Some(Delivery {
            now: self.time_in_myr() as f32,
            key: self.random_key(),
            chance: (gain / self.star_mass) as f32,
            body_mass: (self.star_mass / suns) as f32,
            scale: supply.scale as f32,
        })
    }
}
