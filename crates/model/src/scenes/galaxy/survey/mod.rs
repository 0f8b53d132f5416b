//! Measures each member from a sample of the bodies: its centre, its bound mass and its profiles.
//! Everything is in the scene's units. docs/composing.md gives the methods.

mod binding;
mod centre;
mod plan;
pub mod rotation;

use std::f64::consts::PI;

use glam::{DQuat, DVec2, DVec3};

use self::centre::Centre;
pub use self::plan::{Plan, Subject};
use self::rotation::{RINGS, Ring};
use super::body::{Body, Kind};
use super::files::Snapshot;
use super::halo::Profile;

/// The readouts of [`Survey::bound_mass`], for the members and then for what was thrown in.
pub const BOUND_MASS_KEYS: [&str; 16] = [
    "bound-mass-1",
    "bound-mass-2",
    "bound-mass-3",
    "bound-mass-4",
    "bound-mass-5",
    "bound-mass-6",
    "bound-mass-7",
    "bound-mass-8",
    "bound-mass-9",
    "bound-mass-10",
    "bound-mass-11",
    "bound-mass-12",
    "bound-mass-13",
    "bound-mass-14",
    "bound-mass-15",
    "bound-mass-16",
];
pub const SEPARATION_KEY: &str = "separation";

/// A rigid halo.
#[derive(Clone, Copy)]
struct DarkSphere {
    centre: DVec3,
    profile: Profile,
    suns_per_unit: f64,
}

impl DarkSphere {
    fn mass_within(&self, radius: f64) -> f64 {
        self.profile.mass_within(radius) / self.suns_per_unit
    }
}

/// What the sample holds of one member.
struct Found {
    /// Each with the mass of those that it stands for.
    bodies: Vec<Body>,
    centre: Centre,
    halo: Option<DarkSphere>,
}

pub struct Survey {
    pub subjects: Vec<Subject>,
    pub time: f64,
    found: Vec<Found>,
    big_g: f64,
    softening: f64,
}

/// What a member is measured by: its stars and gas, or all its bodies if it has none of those.
fn tracers(bodies: &[Body]) -> impl Iterator<Item = &Body> + Clone {
    let is_visible = |body: &Body| body.life.kind() != Kind::Dark || body.life.is_black_hole();
    let has_visible = bodies.iter().any(is_visible);
    bodies.iter().filter(move |body| is_visible(body) || !has_visible)
}

impl Survey {
    /// `sample` is of the plan's ids.
    pub fn new(plan: &Plan, sample: Snapshot) -> Self {
        let mut groups = vec![Vec::new(); plan.subjects.len()];
        for (body, weight) in sample.bodies.into_iter().zip(plan.weights()) {
            let member = (body.life.member() as usize).min(groups.len() - 1);
            groups[member].push(Body { mass: body.mass * weight, ..body });
        }
        let found = |(bodies, subject): (Vec<Body>, &Subject)| Found {
            centre: Centre::of(tracers(&bodies)),
            halo: subject.halo.and_then(|index| sample.haloes.get(index)).map(|halo| DarkSphere {
                centre: halo.centre.into(),
                profile: Profile {
                    speed: plan.halo.speed * f64::from(halo.weight / halo.size).sqrt(),
                    radius: plan.halo.radius * f64::from(halo.size),
                    ..plan.halo
                },
                suns_per_unit: sample.units.mass_in_suns(),
            }),
            bodies,
        };
        Self {
            found: groups.into_iter().zip(&plan.subjects).map(found).collect(),
            subjects: plan.subjects.clone(),
            time: sample.time,
            big_g: sample.big_g.into(),
            softening: sample.softening.into(),
        }
    }

    pub fn centre(&self, member: usize) -> DVec3 {
        self.found[member].centre.position
    }

    /// Between the centres of the two members that started heaviest.
    pub fn separation(&self) -> Option<f64> {
        let heaviest = |except: Option<usize>| {
            let others = (0..self.subjects.len()).filter(|index| Some(*index) != except);
            others.reduce(
                |best, next| if self.subjects[next].mass > self.subjects[best].mass { next } else { best },
            )
        };
        let first = heaviest(None)?;
        Some(self.centre(first).distance(self.centre(heaviest(Some(first))?)))
    }

    /// Of its own stars and gas, held by each other and by its own dark matter.
    pub fn bound_mass(&self, member: usize) -> f64 {
        let Found { bodies, centre, halo } = &self.found[member];
        let dark = |radius: f64| halo.map_or(0.0, |halo| halo.mass_within(radius));
        let bound =
            binding::bound(bodies, centre, self.subjects[member].extent, self.big_g, self.softening, &dark);
        tracers(&bound).map(|body| body.mass).sum()
    }

    /// Turns a member so that it spins about z. One that hardly spins is left as it is.
    pub fn upright(&self, member: usize) -> DQuat {
        let Found { bodies, centre, .. } = &self.found[member];
        let (mut spin, mut most) = (DVec3::ZERO, 0.0);
        for body in tracers(bodies)
            .filter(|body| body.position.distance(centre.position) < self.subjects[member].extent)
        {
            let own = body.mass * (body.position - centre.position).cross(body.velocity - centre.velocity);
            (spin, most) = (spin + own, most + own.length());
        }
        if spin.length() > 0.1 * most {
            DQuat::from_rotation_arc(spin.normalize(), DVec3::Z)
        } else {
            DQuat::IDENTITY
        }
    }

    /// The radius and the mass for each unit of area, in rings that hold any. It is seen along its axis.
    pub fn surface_density(&self, member: usize) -> Vec<DVec2> {
        let (Found { bodies, centre, .. }, upright) = (&self.found[member], self.upright(member));
        let (width, mut masses) = (self.ring_width(member), [0.0; RINGS]);
        for body in tracers(bodies) {
            let radius = (upright * (body.position - centre.position)).truncate().length();
            masses.get_mut((radius / width) as usize).into_iter().for_each(|mass| *mass += body.mass);
        }
        let point = |(ring, mass): (usize, &f64)| {
            let radius = (ring as f64 + 0.5) * width;
            DVec2::new(radius, mass / (2.0 * PI * radius * width))
        };
        masses.iter().enumerate().filter(|(_, mass)| **mass > 0.0).map(point).collect()
    }

    /// The outermost ring lies well outside its light.
    fn ring_width(&self, member: usize) -> f64 {
        1.7 * self.subjects[member].extent / RINGS as f64
    }

    /// Its rotation curve about its own centre and axis. Each ring is a millisecond's work or so.
    pub fn rings(&self, member: usize) -> impl Iterator<Item = Ring> {
        rotation::rings(self, member)
    }
}
