//! How a member's mass is laid out: a disc, a spheroid and a halo. Units are kpc, km/s and solar masses.

use serde::{Deserialize, Serialize};

use super::disc::Disc;
use crate::scenes::galaxy::halo::Profile;
use crate::scenes::galaxy::member::{Kind, Member};
use crate::scenes::galaxy::params::HaloKind;
use crate::scenes::galaxy::units::BIG_G;
use crate::scenes::galaxy::{params, scenario};
use crate::settings::Settings;

/// An exponential disc's half-mass radius, in scale lengths.
const HALF_OF_DISC: f64 = 1.678;
/// The height of the preset's main galaxy. Any other disc has the same shape.
const MAIN_HEIGHT: f64 = 0.3;

/// What the settings say of every member.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Recipe {
    pub gravity: f64,
    pub softening: f64,
    pub toomre: f64,
    bulge: f64,
    pub halo: HaloKind,
    halo_speed: f64,
    halo_radius: f64,
    /// Of the galaxy that has that halo.
    pub main_mass: f64,
    main_size: f64,
    is_encounter: bool,
}

impl Recipe {
    pub fn of(settings: &Settings) -> Self {
        let main = scenario::main_galaxy(settings);
        Self {
            gravity: settings.get(params::GRAVITY),
            softening: settings.get(params::SOFTENING),
            toomre: settings.get(params::TOOMRE),
            bulge: settings.get(params::BULGE),
            halo: settings.get(params::HALO),
            halo_speed: settings.get(params::HALO_SPEED),
            halo_radius: settings.get(params::HALO_RADIUS),
            main_mass: main.mass,
            main_size: main.size,
            is_encounter: scenario::is_encounter(settings),
        }
    }

    /// The mass of a member's halo, relative to the main galaxy's. A lighter one is smaller by its square root.
    pub fn halo_weight(&self, member: &Member) -> f64 {
        if params::is_in_halo(member) { member.halo * member.mass / self.main_mass } else { 0.0 }
    }

    pub fn model(&self, member: &Member) -> MassModel {
        let Member { kind, mass, size, gas, .. } = *member;
        let scale = match kind {
            Kind::Disc => size,
            Kind::BlackHole => 1.0,
            _ => size / HALF_OF_DISC,
        };
        // Each edge is in scale radii, and each factor takes the half-mass radius to one of those.
        let (share, shape, spheroid_scale, edge) = match kind {
            Kind::Disc => (self.bulge, Shape::Hernquist, 0.2 * size, 15.0),
            Kind::Elliptical => (1.0 - gas, Shape::Hernquist, size / 2.168, 30.0),
            Kind::Dwarf | Kind::Cluster => (1.0 - gas, Shape::Plummer, size / 1.293, 12.0),
            Kind::ColdBall => (1.0, Shape::Uniform, size, 1.0),
            Kind::BlackHole => (1.0, Shape::Uniform, 1e-3, 1.0),
        };
        let halo_size = self.halo_weight(member).sqrt();
        MassModel {
            disc: Disc { mass: mass * (1.0 - share), scale, height: MAIN_HEIGHT * scale / self.main_size },
            spheroid: Spheroid { mass: mass * share, shape, scale: spheroid_scale, edge },
            is_round: kind != Kind::Disc,
            halo: Profile {
                is_nfw: self.halo == HaloKind::Nfw,
                speed: if self.halo == HaloKind::None { 0.0 } else { self.halo_speed * halo_size.sqrt() },
                radius: self.halo_radius * if halo_size > 0.0 { halo_size } else { 1.0 },
                edge: if self.is_encounter || self.halo == HaloKind::Live {
                    Profile::EDGE
                } else {
                    f64::INFINITY
                },
            },
            big_g: BIG_G * self.gravity,
            softening: self.softening,
        }
    }
}

#[derive(Clone, Copy)]
enum Shape {
    Hernquist,
    Plummer,
    Uniform,
}

#[derive(Clone, Copy)]
pub struct Spheroid {
    pub mass: f64,
    shape: Shape,
    scale: f64,
    edge: f64,
}

impl Spheroid {
    pub fn mass_within(&self, radius: f64) -> f64 {
        let share = |x: f64| match self.shape {
            Shape::Hernquist => (x / (1.0 + x)).powi(2),
            Shape::Plummer => (x / x.hypot(1.0)).powi(3),
            Shape::Uniform => x.powi(3),
        };
        self.mass * share((radius / self.scale).min(self.edge)) / share(self.edge)
    }

    /// The squared circular speed per unit of G, summed over shells of softened bodies.
    fn softened(&self, radius: f64, softening: f64) -> f64 {
        let (mut outer, mut sum) = (self.scale * self.edge, 0.0);
        while outer > 0.01 * self.scale {
            let (shell, inner) = (0.985 * outer, 0.97 * outer);
            let [far, near] =
                [radius + shell, radius - shell].map(|gap| (gap * gap + softening * softening).sqrt());
            let slope = (radius + shell) / far + (radius - shell) / near.max(1e-30);
            sum += (self.mass_within(outer) - self.mass_within(inner)) * slope / (far + near).powi(2);
            outer = inner;
        }
        2.0 * radius * sum
    }
}

#[derive(Clone, Copy)]
pub struct MassModel {
    /// That of a round member is its gas.
    pub disc: Disc,
    pub spheroid: Spheroid,
    pub is_round: bool,
    pub halo: Profile,
    pub big_g: f64,
    pub softening: f64,
}

impl MassModel {
    pub fn visible_mass(&self) -> f64 {
        self.disc.mass + self.spheroid.mass
    }

    /// With the halo, which counts as far as a moving one reaches.
    pub fn total_mass(&self) -> f64 {
        self.visible_mass() + self.halo.mass_within(Profile::EDGE * self.halo.radius)
    }

    /// The radius that holds nearly all of its light.
    pub fn extent(&self) -> f64 {
        4.0 * self.disc.scale
    }

    /// The squared circular speed due to the spheroid and the halo.
    pub fn spheres(&self, radius: f64) -> f64 {
        // A bulge is a small part of its galaxy, so a rough softening will do for it.
        let softened = radius.hypot(1.5 * self.softening);
        let spheroid = match self.is_round {
            true => radius * self.spheroid.softened(radius, self.softening),
            false => self.spheroid.mass_within(softened) * (radius / softened).powi(3),
        };
        self.big_g * (spheroid + self.halo.mass_within(radius)) / radius
    }

    /// The squared circular speed if the disc were round too.
    pub fn rounded(&self, radius: f64) -> f64 {
        let softened = radius.hypot(self.disc.height);
        self.spheres(radius)
            + self.big_g * self.disc.mass_within(softened) * radius * radius / softened.powi(3)
    }
}
