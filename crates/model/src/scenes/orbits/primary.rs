//! What a body goes round.

use glam::{DMat3, DVec3};

use super::elements::Elements;
use super::system::{Body, Centre, System};

/// From this share of a body's mass on, another is its companion more than its satellite.
const COMPANION: f64 = 0.05;

/// One body, or a close pair seen from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Primary {
    pub id: u32,
    pub companion: Option<u32>,
}

/// A body's motion from its primary.
pub struct Orbit {
    pub centre: Centre,
    /// Of both.
    pub gm: f64,
    pub offset: DVec3,
    pub velocity: DVec3,
}

impl Primary {
    /// The heavier body with the strongest tide, of those that hold it. Else the one that pulls hardest.
    pub fn of(system: &System, body: &Body, big_g: f64) -> Option<Self> {
        let is_heaviest = !system.with_mass().any(|other| other.outweighs(body));
        let can_hold =
            |other: &&Body| other.outweighs(body) || (is_heaviest && other.mass >= COMPANION * body.mass);
        let claim = |other: &Body| {
            let gap = other.position.distance(body.position);
            let is_bound =
                other.velocity.distance_squared(body.velocity) * gap < 2.0 * big_g * (other.mass + body.mass);
            (is_bound, other.mass / gap.powi(if is_bound { 3 } else { 2 }))
        };
        let others = || system.with_mass().filter(|other| other.position != body.position);
        let (_, main) = (others().filter(can_hold).map(|other| (claim(other), other)))
            .reduce(|best, next| if next.0 > best.0 { next } else { best })?;
        let is_companion = |other: &&Body| {
            let is_peer = other.id != main.id && other.mass >= COMPANION * main.mass && other.outweighs(body);
            is_peer
                && other.position.distance(main.position)
                    < 0.6 * Centre::of([main, other]).position.distance(body.position)
        };
        Some(match others().find(is_companion) {
            Some(other) if other.outweighs(main) => Self { id: other.id, companion: Some(main.id) },
            companion => Self { id: main.id, companion: companion.map(|other| other.id) },
        })
    }

    fn members(self, system: &System) -> impl Iterator<Item = &Body> {
        [Some(self.id), self.companion].into_iter().filter_map(|id| system.body(id?))
    }

    pub fn centre(self, system: &System) -> Centre {
        Centre::of(self.members(system))
    }

    pub fn name(self, system: &System) -> String {
        self.members(system).map(|body| body.name.as_str()).collect::<Vec<_>>().join(" and ")
    }

    pub fn orbit(self, system: &System, body: &Body, big_g: f64) -> Orbit {
        let centre = self.centre(system);
        let (offset, velocity) = (body.position - centre.position, body.velocity - centre.velocity);
        Orbit { centre, gm: big_g * (centre.mass + body.mass), offset, velocity }
    }
}

impl Orbit {
    pub fn of(system: &System, body: &Body, big_g: f64) -> Option<Self> {
        Some(Primary::of(system, body, big_g)?.orbit(system, body, big_g))
    }

    /// With its angles measured from the first two columns of `plane`.
    pub fn elements(&self, plane: DMat3) -> Option<Elements> {
        Elements::of(self.gm, plane.transpose() * self.offset, plane.transpose() * self.velocity)
    }

    pub fn period(&self) -> Option<f64> {
        self.elements(DMat3::IDENTITY)?.period(self.gm)
    }

    pub fn circular_speed(&self) -> f64 {
        (self.gm / self.offset.length()).sqrt()
    }

    /// The velocity for a circle about `axis`, or as near to that as the offset allows.
    pub fn circular_velocity(&self, axis: DVec3) -> DVec3 {
        axis.cross(self.offset).try_normalize().unwrap_or(axis.any_orthonormal_vector())
            * self.circular_speed()
    }
}
