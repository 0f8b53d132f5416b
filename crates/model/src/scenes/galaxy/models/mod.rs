//! Starting states. Each body follows from the seed and its id alone.

mod blueprint;
mod curve;
mod disc;
mod encounter;
pub mod forecast;
mod mass;
mod population;
pub mod random;
mod sampler;
pub mod slice;
mod sphere;

use std::ops::RangeInclusive;

pub use self::blueprint::Blueprint;
pub use self::encounter::members;
pub use self::population::Population;
use super::body::Body;
use super::halo::Halo;
use super::member::Kind;
use super::params;
use super::scenario::{self, Scenario, Textbook};
use crate::camera::Pose;
use crate::settings::Settings;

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
    /// Of all bodies, at most.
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

/// See [`InitialGas::share`].
pub fn gas_share(settings: &Settings) -> f64 {
    members(settings).iter().map(|member| member.gas).fold(0.0, f64::max)
}

impl InitialConditions {
    pub fn of(settings: &Settings) -> Self {
        let population = Population::new(Blueprint::of(settings));
        let Blueprint { members, recipe, units, textbook, .. } = &population.blueprint;
        let halo = |index: usize| {
            let (member, weight) = (&members[index], recipe.halo_weight(&members[index]));
            Halo {
                centre: member.position.as_vec3(),
                size: weight.sqrt() as f32,
                velocity: (member.velocity / units.speed_in_km_s()).as_vec3(),
                weight: weight as f32,
            }
        };
        let share = gas_share(settings);
        Self {
            count: population.count(),
            total_mass: population.total_mass() / units.mass_in_suns(),
            haloes: match textbook.is_some() || !params::has_halo(settings) {
                true => central_halo(settings),
                false => population.blueprint.halo_owners().into_iter().map(halo).collect(),
            },
            gas: (share > 0.0).then_some(InitialGas { share, body_mass: population.body_mass }),
            framing: framing(settings, &population),
            body: Box::new(move |id| population.body(id)),
        }
    }
}

fn framing(settings: &Settings, population: &Population) -> Framing {
    let Blueprint { members, recipe, units, textbook, count, .. } = &population.blueprint;
    let scenario = Scenario::of(settings).expect("only a file's run has no scenario");
    let (mut light, mut reach, mut heaviest) = (0.0f64, 0.0f64, 0.0f64);
    for member in members {
        let extent = if member.kind == Kind::BlackHole { 0.0 } else { recipe.model(member).extent() };
        light = light.hypot(extent);
        reach = reach.max(member.position.length() + extent);
        heaviest = heaviest.max(member.mass);
    }
    let reach = if reach > 0.0 { reach } else { 10.0 };
    let (extent, speed) = match textbook {
        Some(Textbook::FigureEight) => (1.0, 1.8 * population.textbook_speed()),
        Some(_) => (2.0, 1.8 * population.textbook_speed()),
        None => {
            // An encounter is exposed for its faint tails.
            let extent = if members.len() > 1 { 1.3 * light } else { light };
            (extent.max(0.1 * reach), 350.0 * (heaviest / recipe.main_mass).sqrt().sqrt())
        }
    };
    Framing {
        pose: match scenario::is_composed(settings) {
            true => Pose::facing(65.0, 1.1 * reach),
            false => Pose::facing(scenario.elevation, scenario.span),
        },
        extent,
        speed: speed / units.speed_in_km_s(),
        visible: count - population.dark,
    }
}
