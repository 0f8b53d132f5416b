//! The two systems of units. Both measure lengths so that 1 stands for a kiloparsec.

/// kpc (km/s)² / M☉.
pub const BIG_G: f64 = 4.30091e-6;
pub const AU_PER_KPC: f64 = 2.062_648e8;
/// One kpc / (km/s).
const MYR_PER_CROSSING: f64 = 977.79;

crate::choices! {
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Units {
        /// kpc, km/s, solar masses and Myr.
        Galactic = ("galactic", "Galactic"),
        NBody = ("nbody", "G = 1"),
    }
}

impl Units {
    /// What a mass of 1 stands for when G = 1. Solar masses.
    pub const NBODY_MASS: f64 = 5e10;

    /// The first for galactic units, and the second for G = 1.
    pub fn pick<T>(self, galactic: T, nbody: T) -> T {
        if self == Units::Galactic { galactic } else { nbody }
    }

    pub fn big_g(self) -> f64 {
        self.pick(BIG_G, 1.0)
    }

    pub fn mass_in_suns(self) -> f64 {
        self.pick(1.0, Self::NBODY_MASS)
    }

    pub fn speed_in_km_s(self) -> f64 {
        self.pick(1.0, (BIG_G * Self::NBODY_MASS).sqrt())
    }

    /// The unit of time, as a length over a speed.
    pub fn time_in_crossings(self) -> f64 {
        self.pick(1.0 / MYR_PER_CROSSING, 1.0)
    }

    pub fn time_in_myr(self) -> f64 {
        self.time_in_crossings() * MYR_PER_CROSSING / self.speed_in_km_s()
    }
}
