//! An exponential disc with a sech² profile in height, in equilibrium after Hernquist (1993).
//! Units are kpc, km/s and solar masses.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::curve::Curve;
use super::random::BodyRng;

/// Where the disc ends, in scale lengths.
const EDGE: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Disc {
    pub mass: f64,
    pub scale: f64,
    /// z₀ in sech²(z / z₀).
    pub height: f64,
}

impl Disc {
    /// The share of an endless disc's mass that lies within `x` scale lengths.
    fn share_within(x: f64) -> f64 {
        1.0 - (1.0 + x) * (-x).exp()
    }

    pub fn mass_within(&self, radius: f64) -> f64 {
        self.mass * Self::share_within((radius / self.scale).min(EDGE)) / Self::share_within(EDGE)
    }

    /// Goes on past the edge, so that slopes stay smooth there.
    fn surface_density(&self, radius: f64) -> f64 {
        self.mass / Self::share_within(EDGE) / (TAU * self.scale.powi(2)) * (-radius / self.scale).exp()
    }

    /// Four equally likely differences in height between two bodies.
    fn separations(&self) -> [f64; 4] {
        [0.19, 0.59, 1.09, 2.12].map(|quantile| quantile * self.height)
    }

    /// The softened potential per unit of G, averaged over height. It is a sum over rings, since a
    /// flat disc pulls harder than a sphere with the same mass inside.
    fn potential(&self, radius: f64, softening: f64) -> f64 {
        const RINGS: u32 = 48;
        let mut potential = 0.0;
        for separation in self.separations() {
            let gap = separation.hypot(softening);
            // Rings crowd near `radius`, where they matter most.
            let [first, last] = [0.0, 1.5 * EDGE * self.scale].map(|ring| ((ring - radius) / gap).asinh());
            let step = (last - first) / f64::from(RINGS);
            for ring in 0..RINGS {
                for gauss_point in [0.211_324_865, 0.788_675_135] {
                    let offset = gap * (first + step * (f64::from(ring) + gauss_point)).sinh();
                    let (ring, nearest) = (radius + offset, offset.hypot(gap));
                    let mass = TAU * ring * self.surface_density(ring) * nearest * step / 2.0;
                    potential -= mass / 4.0 / arithmetic_geometric_mean((radius + ring).hypot(gap), nearest);
                }
            }
        }
        potential
    }

    /// How bodies move in this disc, when `spheres` gives the squared circular speed of everything else.
    pub fn kinematics(
        self,
        big_g: f64,
        softening: f64,
        toomre: f64,
        spheres: impl Fn(f64) -> f64,
    ) -> Kinematics {
        let potential =
            Curve::of(&|radius| big_g * self.potential(radius.min(2.0 * EDGE * self.scale), softening));
        let own = Curve::of(&|radius| potential.slope(radius).max(0.0));
        let circular = Curve::of(&|radius| own.at(radius) + spheres(radius) + 1e-9);
        // κ² / 4Ω², which is 1 for solid rotation and 1/4 around a point.
        let epicycle = Curve::of(&|radius| {
            (0.5 + circular.slope(radius) / (4.0 * circular.at(radius))).clamp(0.25, 1.0)
        });
        // A softening wider than the disc leaves κ near zero, and Q would ask for far more than the escape speed.
        let most_variance = 4.0 * big_g * self.mass / self.scale;
        let radial = Curve::of(&|radius| {
            let kappa = 2.0 * (circular.at(radius) * epicycle.at(radius)).sqrt() / radius;
            (toomre * 3.36 * big_g * self.surface_density(radius) / kappa).powi(2).min(most_variance)
        });
        let softened_height: f64 =
            self.separations().iter().map(|gap| gap * gap / gap.hypot(softening) / 4.0).sum();
        let vertical = Curve::of(&|radius| {
            let sheet = PI * big_g * self.surface_density(radius) * softened_height;
            let mean_square_height = (PI * self.height).powi(2) / 12.0;
            let others = (spheres(radius) - own.slope(radius)) / (radius * radius + 2.0 * mean_square_height);
            (sheet + others * mean_square_height).max(0.3 * sheet)
        });
        // Random motion supports part of the weight, so the mean rotation lags the circular speed.
        let rotation = Curve::of(&|radius| {
            let pressure =
                radial.at(radius) * (1.0 - epicycle.at(radius) - radius / self.scale) + radial.slope(radius);
            (circular.at(radius) + pressure).max(0.0).sqrt()
        });
        Kinematics { disc: self, circular, epicycle, radial, vertical, rotation }
    }
}

/// Gauss's mean. That of a ring's greatest and least distance gives its potential.
fn arithmetic_geometric_mean(mut a: f64, mut b: f64) -> f64 {
    while a - b > 1e-4 * a {
        (a, b) = (a.midpoint(b), (a * b).sqrt());
    }
    a.midpoint(b)
}

pub struct Kinematics {
    pub disc: Disc,
    /// Squared circular speed.
    pub circular: Curve,
    epicycle: Curve,
    /// Squared dispersions.
    radial: Curve,
    vertical: Curve,
    rotation: Curve,
}

impl Kinematics {
    /// A position and a velocity. The disc turns anticlockwise in the xy plane.
    pub fn draw(&self, rng: &mut BodyRng) -> [DVec3; 2] {
        let radius = self.disc.scale
            * rng.until(|rng| Some(-(rng.uniform() * rng.uniform()).ln()).filter(|x| *x < EDGE));
        let outward = DVec2::from_angle(rng.angle());
        let height = self.disc.height * rng.between(-1.0, 1.0).atanh();
        let variance = self.radial.at(radius);
        let random = rng.normal_vector()
            * DVec3::new(variance, variance * self.epicycle.at(radius), self.vertical.at(radius))
                .map(f64::sqrt);
        let in_plane = outward * random.x + outward.perp() * (self.rotation.at(radius) + random.y);
        [(outward * radius).extend(height), in_plane.extend(random.z)]
    }
}
