//! What each body looks like, and where and how large it is on the screen.

use glam::DVec2;

use super::sight::Sight;
use super::system::{Body, System};
use super::units::Units;
use crate::appearance::{self, Appearance, GIANTS, ROCKS, Surface};
use crate::measure::EARTH;

/// The least masses of a star and of a giant planet. Solar masses, or shares of the heaviest where G = 1.
const STAR: f64 = 0.05;
const GIANT: f64 = 8.0 * EARTH;
/// Pixels, as are the next two.
const SMALLEST: f64 = 1.3;
const LONGEST_ARROW: f64 = 240.0;
/// How far a velocity's handle stands clear of its body.
const HANDLE_GAP: f64 = 26.0;

#[derive(Clone, Copy)]
pub enum Look {
    /// With its temperature in K.
    Star(f64),
    Planet(Appearance),
    Speck,
}

impl Look {
    /// `sun` is the mass that stands for the Sun's.
    pub fn of(body: &Body, units: Units, sun: f64) -> Self {
        let (pick, mass) = (body.id as usize, body.mass / sun);
        let known = [
            ("Mercury", appearance::MERCURY),
            ("Venus", appearance::VENUS),
            ("Earth", appearance::EARTH),
            ("Moon", appearance::MOON),
            ("Mars", appearance::MARS),
            ("Jupiter", appearance::JUPITER),
            ("Saturn", appearance::SATURN),
            ("Uranus", appearance::URANUS),
            ("Neptune", appearance::NEPTUNE),
        ];
        let invented =
            |surface, colours| Self::Planet(Appearance::new(surface, colours, (pick * 11 % 30) as f64));
        match mass {
            STAR.. if units == Units::NBody => Self::Star([5800.0, 12_000.0, 2800.0][pick % 3]),
            STAR.. => Self::Star(5772.0 * mass.sqrt()),
            _ if let Some((_, own)) =
                known.iter().find(|(name, _)| name.eq_ignore_ascii_case(&body.name)) =>
            {
                Self::Planet(*own)
            }
            GIANT.. => invented(Surface::Bands, GIANTS[pick % GIANTS.len()]),
            _ if mass > 0.5 * EARTH && pick % 2 == 1 => invented(Surface::Ocean, appearance::EARTH.colours),
            1e-12.. => invented(Surface::Rock, ROCKS[pick % ROCKS.len()]),
            _ => Self::Speck,
        }
    }
}

/// A body that can be seen.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub body: &'a Body,
    pub look: Look,
    pub pixel: DVec2,
    pub depth: f64,
    /// As drawn. Pixels.
    pub radius: f64,
    pub is_enlarged: bool,
}

impl Spot<'_> {
    /// The arrow of its velocity, from its middle. Pixels.
    pub fn velocity_arrow(&self, sight: &Sight) -> DVec2 {
        let way = (self.body.velocity - sight.frame.velocity) * sight.arrow_time();
        sight.arrow(self.body.position, way).clamp_length_max(LONGEST_ARROW)
    }

    /// Where that arrow is taken hold of.
    pub fn handle(&self, sight: &Sight) -> DVec2 {
        let arrow = self.velocity_arrow(sight);
        self.pixel + arrow.normalize_or(DVec2::X) * arrow.length().max(self.radius + HANDLE_GAP)
    }
}

pub fn mass_of_sun(system: &System, units: Units) -> f64 {
    system.heaviest().filter(|_| units == Units::NBody).map_or(1.0, |heaviest| heaviest.mass)
}

/// A satellite that lies within the enlarged disc of a much heavier body is left out, unless it is `chosen`.
pub fn spots<'a>(
    system: &'a System,
    sight: &Sight,
    units: Units,
    true_sizes: bool,
    chosen: Option<u32>,
) -> Vec<Spot<'a>> {
    let sun = mass_of_sun(system, units);
    // The focal length is one and a half times the view's shorter side.
    let enlargement = (sight.lens.focal / 900.0).clamp(0.95, 1.4);
    let spot = |body: &'a Body| {
        let (pixel, depth) = sight.project(body.position).filter(|(_, depth)| *depth > 1.05 * body.radius)?;
        let (look, mass) = (Look::of(body, units, sun), body.mass / sun);
        let least = match look {
            _ if true_sizes => SMALLEST,
            Look::Star(_) => enlargement * 12.0 * mass.powf(0.22).min(1.6),
            Look::Planet(_) => enlargement * (6.2 * (mass / EARTH).powf(0.09)).max(3.0),
            Look::Speck => 2.0,
        };
        let radius = body.radius * sight.lens.focal / (depth * depth - body.radius * body.radius).sqrt();
        Some(Spot { body, look, pixel, depth, radius: radius.max(least), is_enlarged: radius < least })
    };
    let mut spots: Vec<_> = system.bodies.iter().filter_map(spot).collect();
    let covers: Vec<_> =
        spots.iter().filter(|spot| spot.is_enlarged && spot.body.mass > 0.0).copied().collect();
    let hides = |cover: &Spot, spot: &Spot| {
        spot.body.mass < 0.05 * cover.body.mass
            && cover.pixel.distance(spot.pixel) < cover.radius + 0.5 * spot.radius
    };
    spots.retain(|spot| Some(spot.body.id) == chosen || !covers.iter().any(|cover| hides(cover, spot)));
    spots
}
