//! Where the galaxies of a scenario start. Orbits lie in the xy plane, in kpc and km/s.

use glam::{DQuat, DVec3};

use super::curve::Curve;
use super::spiral::MassModel;
use crate::scenes::galaxy::params;
use crate::scenes::galaxy::scenario::{Disc, Kind, Member, Pass, Place};
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Placement {
    pub disc: Disc,
    /// Mass, relative to the first galaxy's.
    pub weight: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    pub attitude: DQuat,
}

fn attitude(node: f64, tilt: f64) -> DQuat {
    DQuat::from_axis_angle(DQuat::from_rotation_z(node.to_radians()) * DVec3::X, tilt.to_radians())
}

/// Heaviest first, with their centre of mass at rest at the origin.
pub fn placements(members: &[Member], settings: &Settings) -> Vec<Placement> {
    let mut all: Vec<Placement> = Vec::new();
    for member in members {
        let Kind::Disc(disc) = member.kind else { continue };
        match &member.place {
            Place::At(at) => all.push(Placement {
                disc,
                weight: at.weight,
                position: at.position.into(),
                velocity: at.velocity.into(),
                attitude: attitude(at.node, at.tilt),
            }),
            Place::Passing(pass) => {
                let weight = settings.get(params::MASS_RATIO);
                let [position, velocity] = approach(settings, all[0].disc, pass, weight);
                let [first, own] = pass.nodes.map(|node| attitude(node, settings.get(params::TILT)));
                all[0].attitude = first;
                all.push(Placement { disc, weight, position, velocity, attitude: own });
            }
        }
    }
    let total: f64 = all.iter().map(|one| one.weight).sum();
    let centre: DVec3 = all.iter().map(|one| one.position * one.weight / total).sum();
    let drift: DVec3 = all.iter().map(|one| one.velocity * one.weight / total).sum();
    for one in &mut all {
        one.position -= centre;
        one.velocity -= drift;
    }
    all
}

/// The companion's position and velocity, found by running its orbit back from the closest approach.
fn approach(settings: &Settings, main: Disc, pass: &Pass, weight: f64) -> [DVec3; 2] {
    let main = MassModel::new(settings, main, 1.0, false);
    let circular = |radius: f64| (1.0 + weight) * main.rounded(radius);
    let pericentre = settings.get(params::PERICENTRE).max(0.01);
    let escape = Curve::integral_beyond(|radius| 2.0 * circular(radius)).at(pericentre).sqrt();
    let (mut position, mut velocity) = (DVec3::X * pericentre, DVec3::Y * pass.speed * escape);
    // Each step goes back about 20 pc.
    let dt = -0.02 / escape;
    while position.length() < pass.start && position.dot(velocity) <= 0.0 {
        position += 0.5 * dt * velocity;
        velocity -= dt * position * circular(position.length()) / position.length_squared();
        position += 0.5 * dt * velocity;
    }
    [position, velocity]
}
