//! Starting states. Each body follows from the seed and its id alone.

mod curve;
mod disc;
mod encounter;
pub mod random;
pub mod slice;
mod sphere;
mod spiral;

use std::ops::RangeInclusive;

use glam::DVec3;

use self::encounter::Placement;
use self::random::{BodyRng, lot};
use self::spiral::{MassModel, Spiral};
use super::body::{Body, Kind, Life};
use super::halo::Halo;
use super::params::has_live_halo;
use super::scenario;
use super::scenario::{Scenario, has_disc, sun};
use super::units::{BIG_G, Units};
use crate::camera::Pose;
use crate::scenes::galaxy::params;
use crate::settings::{Settings, common};

/// Everything that a run starts from, in the scene's units.
pub struct InitialConditions {
    pub count: u32,
    pub total_mass: f64,
    pub body: Box<dyn Fn(u32) -> Body>,
    pub haloes: Vec<Halo>,
    pub gas: Option<InitialGas>,
    pub framing: Framing,
}

/// How much gas a run starts with.
#[derive(Clone, Copy)]
pub struct InitialGas {
    /// Of all bodies.
    pub share: f64,
    /// The same for every star and every parcel of gas. Solar masses.
    pub body_mass: f64,
}

/// How to look at a starting state.
#[derive(Clone, Copy)]
pub struct Framing {
    pub pose: Pose,
    /// The radius of a disc that would be well exposed if it held all the light.
    pub extent: f64,
    /// A fast body's speed.
    pub speed: f64,
    /// How many of the bodies shine.
    pub visible: u32,
}

impl Framing {
    /// How far the camera may zoom in and out.
    pub fn spans(&self) -> RangeInclusive<f64> {
        self.extent / 300.0..=self.extent * 100.0
    }
}

/// The rigid halo, if there is one, of a state that has no galaxies of its own.
pub fn central_halo(settings: &Settings) -> Vec<Halo> {
    if params::has_halo(settings) { vec![Halo::AT_ORIGIN] } else { Vec::new() }
}

/// From kpc, km/s and solar masses.
fn in_units(units: Units, mass: f64, [position, velocity]: [DVec3; 2], life: Life) -> Body {
    Body { mass: mass / units.mass_in_suns(), position, velocity: velocity / units.speed_in_km_s(), life }
}

impl InitialConditions {
    pub fn of(settings: &Settings) -> Self {
        let start = settings.at_start();
        let scenario = Scenario::of(settings).expect("only a file's run has no scenario");
        if has_disc(&start) { galaxies(scenario, &start) } else { cluster(scenario, &start) }
    }
}

fn cluster(scenario: &Scenario, settings: &Settings) -> InitialConditions {
    let (units, seed, count) =
        (settings.get(params::UNITS), settings.get(common::SEED), params::count(settings));
    let kind = scenario.members[0].kind;
    let (mass, extent) = if matches!(kind, scenario::Kind::FigureEight) { (3.0, 1.0) } else { (1.0, 2.0) };
    let speed = (settings.get(params::GRAVITY) * BIG_G * Units::NBODY_MASS).sqrt();
    let body = move |id| {
        let rng = &mut BodyRng::new(seed, id);
        let ([position, velocity], galaxy) = match kind {
            scenario::Kind::FigureEight => (sphere::figure_eight(id), id),
            scenario::Kind::ColdBall => (sphere::cold_ball(rng), 0),
            _ => (sphere::plummer(rng), 0),
        };
        let life = Life::plain(Kind::Star, galaxy);
        in_units(units, mass * Units::NBODY_MASS / f64::from(count), [position, velocity * speed], life)
    };
    InitialConditions {
        count,
        total_mass: mass * Units::NBODY_MASS / units.mass_in_suns(),
        body: Box::new(body),
        haloes: central_halo(settings),
        gas: None,
        framing: Framing {
            pose: Pose::facing(scenario.elevation, scenario.span),
            extent,
            speed: 1.8 * speed / units.speed_in_km_s(),
            visible: count,
        },
    }
}

fn galaxies(scenario: &Scenario, settings: &Settings) -> InitialConditions {
    let (units, seed, count) =
        (settings.get(params::UNITS), settings.get(common::SEED), settings.get(params::BODIES));
    let placements = encounter::placements(scenario.members, settings);
    let is_alone = placements.len() == 1;
    let build = |place: &Placement| {
        (*place, Spiral::new(MassModel::new(settings, place.disc, place.weight, is_alone), settings))
    };
    let members: Vec<_> = placements.iter().map(build).collect();

    let weight: f64 = placements.iter().map(|place| place.weight).sum();
    let first = members[0].1.model;
    // A live halo takes every second id.
    let is_live = has_live_halo(settings);
    let visible = if is_live { count.div_ceil(2) } else { count };
    let visible_mass = weight * first.visible_mass();
    let dark_mass = if is_live { weight * first.halo.mass_within(f64::MAX) } else { 0.0 };
    let body_mass = visible_mass / f64::from(visible);

    let sun = sun(settings);
    let body = move |id: u32| {
        let rng = &mut BodyRng::new(seed, id);
        let mut lot = weight * lot(if is_live { id / 2 } else { id });
        let mut galaxy = 0;
        while galaxy + 1 < members.len() && lot >= members[galaxy].0.weight {
            lot -= members[galaxy].0.weight;
            galaxy += 1;
        }
        let (place, spiral) = &members[galaxy];
        let (mass, ([position, velocity], life)) = if is_live && id % 2 == 1 {
            (dark_mass / f64::from(count - visible), spiral.draw_dark(rng, galaxy as u32))
        } else if sun == Some(id) {
            (body_mass, spiral.sun())
        } else {
            (body_mass, spiral.draw_visible(rng, lot / place.weight, galaxy as u32))
        };
        let motion = [place.position + place.attitude * position, place.velocity + place.attitude * velocity];
        in_units(units, mass, motion, life)
    };
    let halo = |place: &Placement| Halo {
        centre: place.position.as_vec3(),
        size: place.weight.sqrt() as f32,
        velocity: (place.velocity / units.speed_in_km_s()).as_vec3(),
        weight: place.weight as f32,
    };
    let gas = settings.get(params::GAS);
    InitialConditions {
        count,
        total_mass: (visible_mass + dark_mass) / units.mass_in_suns(),
        body: Box::new(body),
        haloes: placements.iter().filter(|_| !central_halo(settings).is_empty()).map(halo).collect(),
        gas: (gas > 0.0).then_some(InitialGas { share: gas, body_mass }),
        framing: Framing {
            pose: Pose::facing(scenario.elevation, scenario.span),
            // An encounter is exposed for its faint tails.
            extent: first.disc.scale * weight.sqrt() * if is_alone { 4.0 } else { 5.2 },
            speed: 350.0 / units.speed_in_km_s(),
            visible,
        },
    }
}
