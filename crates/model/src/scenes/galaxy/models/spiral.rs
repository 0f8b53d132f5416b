//! One whole galaxy at rest at the origin: a disc of stars and gas, a bulge and a halo.
//! Units are kpc, km/s, solar masses and Myr.

use glam::DVec3;

use super::disc::{Disc, Kinematics};
use super::random::BodyRng;
use super::sphere::Sphere;
use crate::scenes::galaxy::body::{Kind, Life};
use crate::scenes::galaxy::halo::Profile;
use crate::scenes::galaxy::params::HaloKind;
use crate::scenes::galaxy::units::BIG_G;
use crate::scenes::galaxy::{params, scenario, stars};
use crate::settings::Settings;

/// Of a Hernquist bulge: its scale radius over the disc's, and its edge in its own scale radii.
const BULGE_SCALE: f64 = 0.2;
const BULGE_EDGE: f64 = 15.0;
/// The odds that a body is gas rise e-fold over this many scale lengths, as real discs' do.
const GAS_GRADIENT: f64 = 1.5;

/// How a galaxy's mass is laid out.
#[derive(Clone, Copy)]
pub struct MassModel {
    pub disc: Disc,
    pub bulge_mass: f64,
    pub halo: Profile,
    pub big_g: f64,
    softening: f64,
}

impl MassModel {
    /// `weight` is the mass relative to the first galaxy's. A lighter one is smaller by its square root.
    pub fn new(settings: &Settings, disc: scenario::Disc, weight: f64, is_alone: bool) -> Self {
        let scenario::Disc { mass, scale, .. } = disc;
        let (bulge, size, kind) = (settings.get(params::BULGE), weight.sqrt(), settings.get(params::HALO));
        Self {
            disc: Disc { mass: mass * weight * (1.0 - bulge), scale: scale * size, height: 0.3 * size },
            bulge_mass: mass * weight * bulge,
            halo: Profile {
                is_nfw: kind == HaloKind::Nfw,
                speed: if kind == HaloKind::None {
                    0.0
                } else {
                    settings.get(params::HALO_SPEED) * size.sqrt()
                },
                radius: settings.get(params::HALO_RADIUS) * size,
                edge: if is_alone && kind != HaloKind::Live { f64::INFINITY } else { Profile::EDGE },
            },
            big_g: BIG_G * settings.get(params::GRAVITY),
            softening: settings.get(params::SOFTENING),
        }
    }

    pub fn visible_mass(&self) -> f64 {
        self.disc.mass + self.bulge_mass
    }

    fn bulge_within(&self, radius: f64) -> f64 {
        let share = |x: f64| (x / (1.0 + x)).powi(2);
        self.bulge_mass * share((radius / (BULGE_SCALE * self.disc.scale)).min(BULGE_EDGE))
            / share(BULGE_EDGE)
    }

    /// The squared circular speed due to the bulge and the halo.
    fn spheres(&self, radius: f64) -> f64 {
        let softened = radius.hypot(1.5 * self.softening);
        let bulge = self.bulge_within(softened) * (radius / softened).powi(3);
        self.big_g * (bulge + self.halo.mass_within(radius)) / radius
    }

    /// The squared circular speed if the disc were round too.
    pub fn rounded(&self, radius: f64) -> f64 {
        let softened = radius.hypot(self.disc.height);
        self.spheres(radius)
            + self.big_g * self.disc.mass_within(softened) * radius * radius / softened.powi(3)
    }
}

pub struct Spiral {
    pub model: MassModel,
    pub kinematics: Kinematics,
    bulge: Sphere,
    dark: Sphere,
    /// The odds that a body at the centre of the disc is gas.
    central_gas_odds: f64,
}

impl Spiral {
    pub fn new(model: MassModel, settings: &Settings) -> Self {
        let MassModel { disc, halo, big_g, softening, .. } = model;
        // A halo without mass keeps its shape, so that its bodies have somewhere to be.
        let halo = Profile { speed: halo.speed.max(1e-9), ..halo };
        Self {
            model,
            kinematics: disc
                .kinematics(big_g, softening, settings.get(params::TOOMRE), |radius| model.spheres(radius)),
            bulge: Sphere::new(|radius| model.bulge_within(radius), |radius| model.rounded(radius)),
            dark: Sphere::new(
                |radius| halo.mass_within(radius.min(Profile::EDGE * halo.radius)),
                |radius| model.rounded(radius),
            ),
            central_gas_odds: central_gas_odds(&disc, settings.get(params::GAS)),
        }
    }

    /// A star or a parcel of gas. `lot`, from 0 to 1, decides between the disc and the bulge.
    pub fn draw_visible(&self, rng: &mut BodyRng, lot: f64, galaxy: u32) -> ([DVec3; 2], Life) {
        let star = |rng: &mut BodyRng, age: f64| {
            Life::new(Kind::Star, galaxy, age, stars::draw_survivor(rng.uniform(), age))
        };
        if lot * self.model.visible_mass() >= self.model.disc.mass {
            let (motion, age) = (self.bulge.draw(rng), rng.between(9000.0, 12000.0));
            return (motion, star(rng, age).in_bulge());
        }
        let motion = self.kinematics.draw(rng);
        let x = motion[0].truncate().length() / self.model.disc.scale;
        if rng.uniform() < gas_chance(self.central_gas_odds, x) {
            return (motion, Life::plain(Kind::Gas, galaxy));
        }
        // Discs grow from the inside out, so their outer stars are younger.
        let age = 10_000.0 * rng.uniform().powf(0.35 + 0.3 * x);
        (motion, star(rng, age))
    }

    /// At the distance of Eilers et al. (2019), with the peculiar motion of Schönrich et al. (2010).
    pub fn sun(&self) -> ([DVec3; 2], Life) {
        const RADIUS: f64 = 8.122;
        let velocity = DVec3::new(self.kinematics.circular.at(RADIUS).sqrt() + 12.24, 11.1, 7.25);
        ([DVec3::new(0.0, -RADIUS, 0.02), velocity], Life::new(Kind::Star, 0, 4600.0, 1.0))
    }

    pub fn draw_dark(&self, rng: &mut BodyRng, galaxy: u32) -> ([DVec3; 2], Life) {
        (self.dark.draw(rng), Life::plain(Kind::Dark, galaxy))
    }
}

fn gas_chance(central_odds: f64, scale_lengths: f64) -> f64 {
    1.0 - 1.0 / (1.0 + central_odds * (scale_lengths / GAS_GRADIENT).exp())
}

/// The odds at the centre for which `share` of the whole disc is gas.
fn central_gas_odds(disc: &Disc, share: f64) -> f64 {
    let unit = Disc { mass: 1.0, scale: 1.0, ..*disc };
    let share_with = |odds: f64| -> f64 {
        let ring = |x: f64| (unit.mass_within(x + 0.05) - unit.mass_within(x - 0.05)) * gas_chance(odds, x);
        (0..80).map(|step| ring(0.05 + 0.1 * f64::from(step))).sum()
    };
    let (mut low, mut high) = (-50.0f64, 50.0f64);
    while high - low > 1e-4 {
        let middle = low.midpoint(high);
        *(if share_with(middle.exp()) < share { &mut low } else { &mut high }) = middle;
    }
    low.exp()
}
