//! Loaded bodies that are points on orbits of their own, such as planets: the tightest of those orbits, and
//! whether one fixed step in single precision can follow them.

use crate::scenes::galaxy::body::Body;
use crate::scenes::galaxy::rules::Rules;

/// So few bodies are points, whatever their masses. It is also how many may be the centre of an orbit.
pub const MOST_POINTS: usize = 32;
/// A body with this share of all the mass makes points of any number of others.
const DOMINANT: f64 = 0.5;
/// Up to this share of its primary's mass, a body's pericentre follows from the two alone.
const SATELLITE: f64 = 0.1;
/// The step is fitted to no closer a pass than this share of the present gap.
const CLOSEST_PASS: f64 = 0.01;

pub struct Points {
    count: usize,
    /// The least time in which any body crosses its own pericentre's distance.
    quickest: f64,
    /// The same among satellites, which are too light for their errors to show in the energy.
    quickest_satellite: f64,
    closest: f64,
    /// The least of any pericentre over the present gap, or over the apocentre.
    most_eccentric: f64,
    /// The least of any pericentre over the distance from the origin.
    finest: f64,
}

impl Points {
    pub fn survey(bodies: &[Body], big_g: f64) -> Option<Self> {
        let mut heaviest: Vec<&Body> = Vec::new();
        for body in bodies.iter().filter(|body| body.mass > 0.0) {
            heaviest.insert(heaviest.partition_point(|other| other.mass >= body.mass), body);
            heaviest.truncate(MOST_POINTS + 1);
        }
        let total: f64 = bodies.iter().map(|body| body.mass).sum();
        if bodies.len() > MOST_POINTS && heaviest.first()?.mass < DOMINANT * total {
            return None;
        }
        // Among many of a kind, as in a disc, none is the centre of another's orbit.
        let ordinary = heaviest.get(MOST_POINTS).map_or(0.0, |body| body.mass);
        heaviest.retain(|body| body.mass > 10.0 * ordinary);
        let mut points = Self {
            count: bodies.len(),
            quickest: f64::MAX,
            quickest_satellite: f64::MAX,
            closest: f64::MAX,
            most_eccentric: 1.0,
            finest: 1.0,
        };
        for body in bodies {
            let tide = |other: &Body| other.mass / other.position.distance(body.position).powi(3);
            let others =
                heaviest.iter().filter(|other| other.mass >= body.mass && other.position != body.position);
            if let Some(primary) = others.max_by(|a, b| tide(a).total_cmp(&tide(b))) {
                points.add_orbit(body, primary, big_g);
            }
        }
        Some(points)
    }

    fn add_orbit(&mut self, body: &Body, primary: &Body, big_g: f64) {
        let (offset, velocity) = (body.position - primary.position, body.velocity - primary.velocity);
        let (gap, gm) = (offset.length(), big_g * (body.mass + primary.mass));
        let (energy, spin) =
            (0.5 * velocity.length_squared() - gm / gap, offset.cross(velocity).length_squared());
        let eccentricity = (1.0 + 2.0 * energy * spin / (gm * gm)).max(0.0).sqrt();
        // Three bodies of a kind have no such orbit, unless they start so slowly that they fall together.
        let is_kepler = self.count == 2
            || body.mass <= SATELLITE * primary.mass
            || velocity.length_squared() < 0.05 * gm / gap;
        let is_leaving = energy >= 0.0 && offset.dot(velocity) >= 0.0;
        let pericentre =
            if is_kepler && !is_leaving && gm > 0.0 { spin / gm / (1.0 + eccentricity) } else { gap };
        let farthest = if is_kepler && energy < 0.0 { -gm / energy - pericentre } else { gap };
        self.most_eccentric = self.most_eccentric.min(pericentre / farthest);

        let pass = pericentre.max(CLOSEST_PASS * gap);
        let time = pass / (2.0 * energy + 3.0 * gm / pass).sqrt();
        self.quickest = self.quickest.min(time);
        if body.mass <= SATELLITE * primary.mass {
            self.quickest_satellite = self.quickest_satellite.min(time);
        }
        self.closest = self.closest.min(pass);
        self.finest = self.finest.min(pass / body.position.length());
    }

    pub fn longest_step(&self) -> f64 {
        self.quickest * if self.count > MOST_POINTS { 0.03 } else { 0.01 }
    }

    pub fn most_softening(&self) -> f64 {
        0.01 * self.closest
    }

    pub fn doubt(&self, rules: &Rules, least_softening: f64) -> Option<&'static str> {
        // Whoever softens that much does not mean the bodies as points.
        let is_softened = rules.softening > 0.1 * self.closest;
        let doubts = [
            (self.most_eccentric < 0.05, "some bodies will pass too close for one fixed step"),
            (self.finest < 0.01, "an orbit is too small for single precision, so far from the origin"),
            (
                least_softening > 0.01 * self.closest,
                "an orbit is as small as the least softening that a float allows",
            ),
            (
                rules.dt * rules.units.time_in_crossings() > 0.3 * self.quickest_satellite,
                "the step is too long for the tightest orbit",
            ),
        ];
        doubts.into_iter().find(|(holds, _)| *holds && !is_softened).map(|(_, doubt)| doubt)
    }
}
