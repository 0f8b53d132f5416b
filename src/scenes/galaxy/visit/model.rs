//! Lays a planetary system out on the screen, in double precision. Orbits are to scale. Stars,
//! planets and the distances of moons are enlarged, or each would be far less than a pixel.

use std::f64::consts::TAU;

use freefall_model::appearance::{Appearance, MOON};
use freefall_model::camera::Lens;
use freefall_model::scenes::galaxy::planets::orbit::Orbit;
use freefall_model::scenes::galaxy::planets::{Planet, System};
use glam::{DQuat, DVec2, DVec3, Vec4};

use crate::render::orrery::{Band, Globe, Model, REMNANT, RETICLE, STAR, colour, smoothstep, star_colour};

const SEGMENTS: u32 = 160;
/// Drawn radii of the star and of an Earth, in units of [`System::scale`].
const STAR_RADIUS: f64 = 0.1;
const EARTH_RADIUS: f64 = 0.04;
/// Pixels.
const SMALLEST_STAR: f64 = 2.5;
const SMALLEST_PLANET: f64 = 3.5;

/// A system at one moment, through a lens whose lengths are au.
pub struct Scenery<'a> {
    pub system: &'a System,
    pub lens: Lens,
    pub years: f64,
    /// Turns the planets and stirs the star.
    pub seconds: f64,
    pub opacity: f64,
}

pub fn drawn_radius(system: &System, planet: &Planet) -> f64 {
    EARTH_RADIUS * planet.radius.sqrt() * system.scale()
}

impl Model {
    pub fn add_reticle(&mut self, pixel: DVec2, opacity: f64) {
        self.add_globe((
            0.0,
            Globe {
                pixel: pixel.as_vec2(),
                radius: 13.0,
                look: RETICLE,
                opacity: opacity as f32,
                ..Default::default()
            },
        ));
    }

    /// `seconds` have passed since the explosion.
    pub fn add_remnant(&mut self, lens: &Lens, seconds: f64, opacity: f64) {
        let radius = (0.28 * lens.focal * (1.0 - (-seconds / 2.5).exp()) + 4.0) as f32;
        let opacity = (opacity * smoothstep(0.0, 0.8, seconds)) as f32;
        self.add_globe((
            0.0,
            Globe {
                pixel: lens.centre.as_vec2(),
                radius,
                look: REMNANT,
                spin: seconds as f32,
                opacity,
                ..Default::default()
            },
        ));
    }

    /// `edges` gives both sides of the band at each fraction of the way round, and its colour.
    fn add_loop(&mut self, edges: impl Fn(f64) -> Option<([DVec2; 2], Vec4)>) {
        let rungs: Vec<_> = (0..=SEGMENTS).map(|rung| edges(f64::from(rung) / f64::from(SEGMENTS))).collect();
        for pair in rungs.windows(2) {
            if let [Some(([a, b], colour)), Some(([c, d], _))] = *pair {
                self.bands.push(Band { corners: [a, b, c, d].map(|corner| corner.as_vec2()), colour });
            }
        }
    }
}

impl Scenery<'_> {
    pub fn place_of(&self, planet: &Planet) -> DVec3 {
        self.system.attitude * planet.orbit.place_at(self.years)
    }

    fn pixels(&self, length: f64) -> f64 {
        length / self.lens.pixel_length()
    }

    pub fn add_to(&self, model: &mut Model, star_opacity: f64) {
        let system = self.system;
        if let Some(star) = self.globe(DVec3::ZERO, STAR_RADIUS * system.scale(), SMALLEST_STAR) {
            let pale = star_colour(system.star.temperature);
            model.add_globe((
                star.0,
                Globe { look: STAR, pale, opacity: (star_opacity * self.opacity) as f32, ..star.1 },
            ));
        }
        self.add_habitable_zone(model);
        for planet in &system.planets {
            // A planet appears once its orbit stands clear of the star.
            let opacity = self.opacity * smoothstep(7.0, 20.0, self.pixels(planet.orbit.semi_major_axis));
            if opacity > 0.0 {
                self.add_orbit(model, &planet.orbit, DVec3::ZERO, system.attitude, 1.0, opacity);
                self.add_planet(model, planet, opacity);
            }
        }
    }

    fn globe(&self, place: DVec3, radius: f64, smallest: f64) -> Option<(f64, Globe)> {
        let (pixel, depth) = self.lens.project(place).filter(|(_, depth)| *depth > 1.5 * radius)?;
        let globe = Globe {
            pixel: pixel.as_vec2(),
            radius: (radius * self.lens.focal / depth).hypot(smallest) as f32,
            towards_star: (self.lens.axes.transpose() * -place.normalize_or_zero()).as_vec3(),
            axis: (self.lens.axes.transpose() * (self.system.attitude * DVec3::Z)).as_vec3(),
            spin: (0.15 * self.seconds % TAU) as f32,
            ..Default::default()
        };
        Some((depth, globe))
    }

    fn add_planet(&self, model: &mut Model, planet: &Planet, opacity: f64) {
        let (place, radius, equator) =
            (self.place_of(planet), drawn_radius(self.system, planet), self.system.attitude * planet.tilt);
        let dress = |(depth, globe): (f64, Globe), appearance: &Appearance, orbit: &Orbit, opacity: f64| {
            let axis = (self.lens.axes.transpose() * (equator * DVec3::Z)).as_vec3();
            let pattern = (orbit.period.ln() * 97.0).rem_euclid(50.0) as f32;
            (depth, Globe { axis, pattern, opacity: opacity as f32, ..globe.dressed(appearance) })
        };
        if let Some(globe) = self.globe(place, radius, SMALLEST_PLANET * planet.radius.powf(0.25)) {
            model.add_globe(dress(globe, &planet.appearance, &planet.orbit, opacity));
        }
        let opacity = opacity * smoothstep(14.0, 30.0, self.pixels(radius));
        for (order, moon) in planet.moons.iter().enumerate().filter(|_| opacity > 0.0) {
            let enlargement = radius * (2.9 + 0.6 * order as f64) / moon.semi_major_axis;
            self.add_orbit(model, moon, place, equator, enlargement, 0.6 * opacity);
            let globe = self.globe(
                place + equator * moon.place_at(self.years) * enlargement,
                0.2 * radius / planet.radius.powf(0.3),
                1.0,
            );
            if let Some(globe) = globe {
                model.add_globe(dress(globe, &MOON, moon, opacity));
            }
        }
    }

    /// Brightest just behind the body, so that the line shows which way it goes.
    fn add_orbit(
        &self,
        model: &mut Model,
        orbit: &Orbit,
        centre: DVec3,
        attitude: DQuat,
        enlargement: f64,
        opacity: f64,
    ) {
        let now = orbit.anomaly_at(self.years);
        let pixel =
            |anomaly| Some(self.lens.project(centre + attitude * orbit.point(anomaly) * enlargement)?.0);
        model.add_loop(|behind| {
            let at = pixel(now - TAU * behind)?;
            let side = (pixel(now - TAU * behind + 1e-4)? - at).normalize_or_zero().perp() * 1.2;
            Some((
                [at - side, at + side],
                colour(0xa8c4f0).extend((opacity * (0.16 + 0.5 * (1.0 - behind).powi(4))) as f32),
            ))
        });
    }

    fn add_habitable_zone(&self, model: &mut Model) {
        let zone = self.system.habitable_zone();
        let width = self.pixels(zone[1] - zone[0]);
        let green = colour(0x4fd89a).extend(
            (0.09 * self.opacity * smoothstep(3.0, 12.0, width) * smoothstep(700.0, 250.0, width)) as f32,
        );
        model.add_loop(|around| {
            let outward = self.system.attitude * DVec2::from_angle(TAU * around).extend(0.0);
            let [inner, outer] = zone.map(|edge| self.lens.project(outward * edge));
            Some(([inner?.0, outer?.0], green))
        });
    }
}
