//! The globes, their light and their names.

use std::f64::consts::TAU;

use freefall_model::appearance::{MOON, Surface};
use freefall_model::scenes::orbits::layout::{Look, Spot, mass_of_sun};
use freefall_model::scenes::orbits::params;
use freefall_model::scenes::orbits::system::Body;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::Subject;
use super::pen::{Pen, Stroke};
use crate::render::orrery::{Globe, STAR, colour, star_colour};

/// Seconds.
pub const FLASH_TIME: f32 = 0.9;
/// With more specks than this, they are plain dots and have no names.
const FEW_SPECKS: usize = 4;
/// Towards the light where there is no star, in the camera's axes.
const LAMP: DVec3 = DVec3::new(-0.66, -0.3, -0.69);

pub fn tint(look: Look) -> Vec3 {
    match look {
        Look::Star(temperature) => star_colour(temperature),
        Look::Planet(appearance) if appearance.surface == Surface::Ocean => colour(0x6fb0ff),
        Look::Planet(appearance) => colour(appearance.colours[0]).lerp(colour(appearance.colours[1]), 0.65),
        Look::Speck => colour(0x9fd8d0),
    }
}

pub fn draw(pen: &mut Pen, subject: &Subject, spots: &[Spot]) {
    let sun = mass_of_sun(subject.system, subject.units);
    let is_star = |body: &&Body| matches!(Look::of(body, subject.units, sun), Look::Star(_));
    let stars: Vec<_> = subject.system.with_mass().filter(is_star).collect();
    let is_speck = |spot: &Spot| matches!(spot.look, Look::Speck);
    let is_crowded = subject.system.bodies.iter().filter(|body| body.mass == 0.0).count() > FEW_SPECKS
        || spots.len() > 100;
    let is_chosen = |spot: &&Spot| Some(spot.body.id) == subject.chosen;
    for spot in spots.iter().filter(is_chosen).chain(spots.iter().filter(|spot| !is_chosen(spot))) {
        if is_speck(spot) && is_crowded && !is_chosen(&spot) {
            pen.dot(spot.pixel, Stroke(2.2, tint(spot.look).extend(0.9)));
        } else if pen.is_on_screen(spot.pixel, 9.0 * spot.radius) {
            let globe = globe(pen, subject, spot, &stars);
            pen.behind.add_globe((spot.depth, globe));
            if subject.settings.get(params::NAMES) {
                let gap = 0.75 * spot.radius + if is_chosen(&spot) { 12.0 } else { 5.0 };
                pen.name(&spot.body.name, spot.pixel, gap, is_chosen(&spot));
            }
        }
        if let Some((_, age)) = subject.flashes.iter().rfind(|(id, _)| *id == spot.body.id) {
            let (left, radius) = (1.0 - age / FLASH_TIME, spot.radius.min(40.0) as f32 + 3.0);
            let flash = Globe {
                pixel: spot.pixel.as_vec2(),
                radius,
                look: STAR,
                pale: colour(0xffb070),
                opacity: left * left,
                ..Globe::default()
            };
            pen.in_front.add_globe((spot.depth, Globe { axis: Vec3::Y, ..flash }));
        }
    }
}

fn globe(pen: &Pen, subject: &Subject, spot: &Spot, stars: &[&Body]) -> Globe {
    let (sight, body) = (&pen.sight, spot.body);
    let to_eye = sight.lens.axes.transpose();
    let glow = |star: &Body| star.mass.powi(3) / star.position.distance_squared(body.position);
    let star = stars.iter().filter(|star| star.id != body.id).max_by(|a, b| glow(a).total_cmp(&glow(b)));
    let towards_star =
        star.and_then(|star| (to_eye * sight.frame.direction(star.position - body.position)).try_normalize());
    let axis = |tilt: f64| (to_eye * DVec2::from_angle(tilt.to_radians()).extend(0.0).zyx()).as_vec3();
    let globe = Globe {
        pixel: spot.pixel.as_vec2(),
        radius: spot.radius as f32,
        // A disc of a few pixels would be lost as a crescent.
        towards_star: (towards_star.unwrap_or(LAMP) - DVec3::Z * if spot.radius < 12.0 { 0.7 } else { 0.0 })
            .normalize()
            .as_vec3(),
        pattern: (body.id * 17 % 50) as f32,
        axis: axis(0.0),
        spin: (0.15 * subject.spin % TAU) as f32,
        opacity: 1.0,
        ..Globe::default()
    };
    match spot.look {
        Look::Star(_) => Globe { look: STAR, pale: tint(spot.look), ..globe },
        Look::Planet(appearance) => Globe { axis: axis(appearance.tilt), ..globe.dressed(&appearance) },
        // Lit from the front, or it could not be found.
        Look::Speck => Globe {
            dark: tint(spot.look),
            pale: Vec3::ONE,
            towards_star: Vec3::NEG_Z,
            ..globe.dressed(&MOON)
        },
    }
}
