//! Starting states. Each body follows from the seed and its id alone.

mod curve;
mod disc;
mod encounter;
pub mod random;
mod sphere;
mod spiral;

use std::ops::RangeInclusive;

pub use encounter::is_pair;
use glam::DVec3;

use self::encounter::Placement;
use self::random::{Dice, lot};
use self::spiral::{Anatomy, Spiral};
use super::bodies::{Body, Kind, Life};
use super::gas::Supply;
use super::halo::Halo;
use super::units::{BIG_G, Units};
use crate::render::camera::Pose;
use crate::settings::Settings;

/// Everything that a run starts from, in the scene's units.
pub struct Origin {
    pub count: u32,
    pub total_mass: f64,
    pub body: Box<dyn Fn(u32) -> Body>,
    pub haloes: Vec<Halo>,
    pub gas: Option<Supply>,
    pub framing: Framing,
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

/// The body that is the Sun, if there is one.
pub fn sun(settings: &Settings) -> Option<u32> {
    (settings.preset_key() == "milky-way").then_some(0)
}

/// Loaded bodies have no preset.
pub fn has_disc(settings: &Settings) -> bool {
    !matches!(settings.preset_key(), "" | "plummer" | "collapse" | "figure-eight")
}

pub fn has_live_halo(settings: &Settings) -> bool {
    has_disc(settings) && settings.text("halo") == "live"
}

/// Whether there are several galaxies, each with a halo that moves.
pub fn is_encounter(settings: &Settings) -> bool {
    is_pair(settings) || settings.preset_key() == "group"
}

/// The rigid halo, if there is one, of a state that has no galaxies of its own.
pub fn central_halo(settings: &Settings) -> Vec<Halo> {
    if matches!(settings.text("halo"), "log" | "nfw") { vec![Halo::AT_ORIGIN] } else { Vec::new() }
}

/// From kpc, km/s and solar masses.
fn in_units(units: Units, mass: f64, [position, velocity]: [DVec3; 2], life: Life) -> Body {
    let velocity = (velocity / units.speed_in_km_s()).as_vec3();
    Body { mass: (mass / units.mass_in_suns()) as f32, position: position.as_vec3(), velocity, life }
}

impl Origin {
    pub fn of(settings: &Settings) -> Self {
        let start = settings.at_start();
        if has_disc(&start) { galaxies(&start) } else { cluster(&start) }
    }
}

fn cluster(settings: &Settings) -> Origin {
    let (units, seed, preset) = (Units::of(settings), settings.number("seed") as u32, settings.preset_key());
    let (count, mass) =
        if preset == "figure-eight" { (3, 3.0) } else { (settings.number("bodies") as u32, 1.0) };
    let (span, extent) = if preset == "figure-eight" { (1.3, 1.0) } else { (4.0, 2.0) };
    let speed = (settings.number("gravity") * BIG_G * Units::NBODY_MASS).sqrt();
    let body = move |id| {
        let dice = &mut Dice::new(seed, id);
        let ([position, velocity], galaxy) = match preset {
            "figure-eight" => (sphere::figure_eight(id), id),
            "collapse" => (sphere::cold_ball(dice), 0),
            _ => (sphere::plummer(dice), 0),
        };
        let life = Life::plain(Kind::Star, galaxy);
        in_units(units, mass * Units::NBODY_MASS / f64::from(count), [position, velocity * speed], life)
    };
    Origin {
        count,
        total_mass: mass * Units::NBODY_MASS / units.mass_in_suns(),
        body: Box::new(body),
        haloes: central_halo(settings),
        gas: None,
        framing: Framing {
            pose: Pose::facing(90.0, span),
            extent,
            speed: 1.8 * speed / units.speed_in_km_s(),
            visible: count,
        },
    }
}

fn galaxies(settings: &Settings) -> Origin {
    let (units, seed, count) =
        (Units::of(settings), settings.number("seed") as u32, settings.number("bodies") as u32);
    let placements = encounter::placements(settings);
    let is_alone = placements.len() == 1;
    let build =
        |place: &Placement| (*place, Spiral::new(Anatomy::new(settings, place.weight, is_alone), settings));
    let members: Vec<_> = placements.iter().map(build).collect();

    let weight: f64 = placements.iter().map(|place| place.weight).sum();
    let first = members[0].1.anatomy;
    // A live halo takes every second id.
    let is_live = has_live_halo(settings);
    let visible = if is_live { count.div_ceil(2) } else { count };
    let visible_mass = weight * first.visible_mass();
    let dark_mass = if is_live { weight * first.halo.mass_within(f64::MAX) } else { 0.0 };
    let body_mass = visible_mass / f64::from(visible);

    let sun = sun(settings);
    let body = move |id: u32| {
        let dice = &mut Dice::new(seed, id);
        let mut lot = weight * lot(if is_live { id / 2 } else { id });
        let mut galaxy = 0;
        while galaxy + 1 < members.len() && lot >= members[galaxy].0.weight {
            lot -= members[galaxy].0.weight;
            galaxy += 1;
        }
        let (place, spiral) = &members[galaxy];
        let (mass, ([position, velocity], life)) = if is_live && id % 2 == 1 {
            (dark_mass / f64::from(count - visible), spiral.draw_dark(dice, galaxy as u32))
        } else if sun == Some(id) {
            (body_mass, spiral.sun())
        } else {
            (body_mass, spiral.draw_visible(dice, lot / place.weight, galaxy as u32))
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
    let gas = settings.number("gas");
    Origin {
        count,
        total_mass: (visible_mass + dark_mass) / units.mass_in_suns(),
        body: Box::new(body),
        haloes: placements.iter().filter(|_| !central_halo(settings).is_empty()).map(halo).collect(),
        gas: (gas > 0.0).then_some(Supply { share: gas, body_mass }),
        framing: Framing {
            pose: opening_pose(settings, is_alone),
            // An encounter is exposed for its faint tails.
            extent: first.disc.scale * weight.sqrt() * if is_alone { 4.0 } else { 5.2 },
            speed: 350.0 / units.speed_in_km_s(),
            visible,
        },
    }
}

fn opening_pose(settings: &Settings, is_alone: bool) -> Pose {
    match settings.preset_key() {
        _ if is_alone => Pose::facing(50.0, 13.0),
        "head-on" => Pose::facing(12.0, 28.0),
        "whirlpool" | "minor-merger" => Pose::facing(75.0, 30.0),
        _ => Pose::facing(70.0, 40.0),
    }
}
