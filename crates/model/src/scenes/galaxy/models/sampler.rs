//! Draws the bodies of one member, in equilibrium: a disc of stars and gas, a spheroid and a halo.
//! Units are kpc, km/s, solar masses and Myr.

use glam::{DQuat, DVec3};

use super::curve::Curve;
use super::disc::{Disc, Kinematics};
use super::mass::{MassModel, Recipe};
use super::random::BodyRng;
use super::sphere::{Sphere, cold_ball};
use crate::scenes::galaxy::body::{Kind, Life};
use crate::scenes::galaxy::halo::Profile;
use crate::scenes::galaxy::member::{self, Member};
use crate::scenes::galaxy::stars;

/// The odds that a body is gas rise e-fold over this many scale lengths, as real discs' do.
const GAS_GRADIENT: f64 = 1.5;
/// This share of a round member's stars is turned to go round anticlockwise, which leaves it in equilibrium.
const TURNED: f64 = 0.5;
/// A star no heavier than this outlives any run, and so never becomes gas of another mass than the rest.
const LASTING_STAR: f64 = 0.6;

pub struct Sampler {
    pub member: Member,
    pub model: MassModel,
    attitude: DQuat,
    kinematics: Kinematics,
    spheroid: Sphere,
    dark: Sphere,
    /// The odds that a body at the centre of the disc is gas.
    central_gas_odds: f64,
}

impl Sampler {
    pub fn new(member: Member, recipe: &Recipe) -> Self {
        let model = recipe.model(&member);
        let MassModel { disc, halo, big_g, softening, .. } = model;
        // A halo without mass keeps its shape, so that its bodies have somewhere to be.
        let halo = Profile { speed: halo.speed.max(1e-9), ..halo };
        // A round member's curve is a long sum, so it is worked out once.
        let table = model.is_round.then(|| Curve::of(&|radius| model.rounded(radius)));
        let circular =
            |radius| table.as_ref().map_or_else(|| model.rounded(radius), |table| table.at(radius));
        Self {
            member,
            model,
            attitude: member.attitude(),
            kinematics: disc.kinematics(big_g, softening, recipe.toomre, |radius| model.spheres(radius)),
            spheroid: Sphere::new(&|radius| model.spheroid.mass_within(radius), &circular),
            dark: Sphere::new(&|radius| halo.mass_within(radius.min(Profile::EDGE * halo.radius)), &circular),
            central_gas_odds: central_gas_odds(&disc, if model.is_round { 1.0 } else { member.gas }),
        }
    }

    /// Bodies are drawn as if the member were upright, and at rest at the origin.
    pub fn in_place(&self, [position, velocity]: [DVec3; 2]) -> [DVec3; 2] {
        [self.member.position + self.attitude * position, self.member.velocity + self.attitude * velocity]
    }

    fn draw_spheroid(&self, rng: &mut BodyRng) -> [DVec3; 2] {
        if self.member.kind == member::Kind::ColdBall {
            return cold_ball(rng).map(|vector| vector * self.member.size / 2.0);
        }
        let [position, velocity] = self.spheroid.draw(rng);
        let is_turned = self.model.is_round && rng.uniform() < TURNED && position.cross(velocity).z < 0.0;
        [position, if is_turned { -velocity } else { velocity }]
    }

    /// Any body but a dark one. `lot`, from 0 to 1, decides between the disc and the spheroid.
    pub fn draw_visible(&self, rng: &mut BodyRng, lot: f64, galaxy: u32) -> ([DVec3; 2], Life) {
        if self.member.kind == member::Kind::BlackHole {
            return ([DVec3::ZERO; 2], Life::black_hole(galaxy));
        }
        let heaviest = if self.model.is_round && self.member.gas == 0.0 { LASTING_STAR } else { f64::MAX };
        let star = |rng: &mut BodyRng, age: f64| {
            Life::new(Kind::Star, galaxy, age, stars::draw_survivor(rng.uniform(), age).min(heaviest))
        };
        if lot * self.model.visible_mass() >= self.model.disc.mass {
            let youngest = if self.member.kind == member::Kind::Dwarf { 500.0 } else { 9000.0 };
            let (motion, age) = (self.draw_spheroid(rng), rng.between(youngest, 12000.0));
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
