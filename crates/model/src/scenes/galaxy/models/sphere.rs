//! Round systems: bulges and live haloes from the Jeans equation, and the textbook clusters.

use glam::DVec3;

use super::curve::Curve;
use super::random::BodyRng;

/// Any profile, with isotropic Gaussian velocities that hold it up in a given field.
pub struct Sphere {
    share_within: Curve,
    variance: Curve,
    escape_squared: Curve,
}

impl Sphere {
    /// `circular` gives the squared circular speed of the whole galaxy.
    pub fn new(mass_within: &dyn Fn(f64) -> f64, circular: &dyn Fn(f64) -> f64) -> Self {
        let total = mass_within(f64::MAX).max(f64::MIN_POSITIVE);
        let density =
            |radius: f64| (mass_within(1.01 * radius) - mass_within(0.99 * radius)) / radius.powi(3);
        let pressure = Curve::integral_beyond(&|radius| density(radius) * circular(radius));
        Self {
            share_within: Curve::of(&|radius| mass_within(radius) / total),
            variance: Curve::of(&|radius| {
                if density(radius) > 0.0 { pressure.at(radius) / density(radius) } else { 0.0 }
            }),
            escape_squared: Curve::integral_beyond(&|radius| 2.0 * circular(radius)),
        }
    }

    /// A position and a velocity.
    pub fn draw(&self, rng: &mut BodyRng) -> [DVec3; 2] {
        let radius = self.share_within.radius_of(rng.uniform() * self.share_within.at(f64::MAX));
        let position = rng.direction() * radius;
        let velocity = rng.normal_vector() * self.variance.at(radius).sqrt();
        [position, velocity.clamp_length_max(0.95 * self.escape_squared.at(radius).sqrt())]
    }
}

/// Plummer's sphere with G = M = a = 1, from its exact distribution (Aarseth, Hénon & Wielen 1974).
pub fn plummer(rng: &mut BodyRng) -> [DVec3; 2] {
    // The outermost thousandth of the mass, beyond 39 a, is left out.
    let radius = (rng.between(0.0, 0.999).powf(-2.0 / 3.0) - 1.0).powf(-0.5);
    let position = rng.direction() * radius;
    let share_of_escape = rng.until(|rng| {
        let share = rng.uniform();
        (0.1 * rng.uniform() < share * share * (1.0 - share * share).powf(3.5)).then_some(share)
    });
    [position, rng.direction() * share_of_escape * (2.0 / radius.hypot(1.0)).sqrt()]
}

/// An even ball at rest, with a radius of 2.
pub fn cold_ball(rng: &mut BodyRng) -> [DVec3; 2] {
    [rng.direction() * 2.0 * rng.uniform().cbrt(), DVec3::ZERO]
}

/// Chenciner & Montgomery (2000), with G = 1 and each mass 1.
pub fn figure_eight(id: u32) -> [DVec3; 2] {
    let (outer, inner_velocity) =
        (DVec3::new(0.970_004_36, -0.243_087_53, 0.0), DVec3::new(-0.932_407_37, -0.864_731_46, 0.0));
    [[outer, -inner_velocity / 2.0], [-outer, -inner_velocity / 2.0], [DVec3::ZERO, inner_velocity]]
        [id as usize]
}
