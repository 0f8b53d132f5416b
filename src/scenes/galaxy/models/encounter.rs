//! Where the galaxies of a scenario start. Orbits lie in the xy plane, in kpc and km/s.

use glam::{DQuat, DVec3};

use super::curve::Curve;
use super::spiral::Anatomy;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Placement {
    /// Mass, relative to the first galaxy's.
    pub weight: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    pub attitude: DQuat,
}

/// What a pair's preset fixes. The settings give the rest.
struct Pass {
    /// At the closest approach, as a share of the escape speed.
    speed: f64,
    /// How far apart the two start, at most.
    start: f64,
    /// The direction about which each disc is tilted. Degrees from the closest approach.
    nodes: [f64; 2],
}

fn pass_of(settings: &Settings) -> Option<Pass> {
    let (speed, start, nodes) = match settings.preset_key() {
        "whirlpool" => (0.9, 45.0, [0.0, 70.0]),
        "antennae" | "retrograde" => (0.85, 48.0, [30.0, 210.0]),
        "andromeda" => (0.85, 60.0, [20.0, 130.0]),
        "head-on" => (1.1, 40.0, [0.0, 60.0]),
        "minor-merger" => (0.72, 40.0, [0.0, 100.0]),
        _ => return None,
    };
    Some(Pass { speed, start, nodes })
}

pub fn is_pair(settings: &Settings) -> bool {
    pass_of(settings).is_some()
}

fn attitude(node: f64, tilt: f64) -> DQuat {
    DQuat::from_axis_angle(DQuat::from_rotation_z(node.to_radians()) * DVec3::X, tilt.to_radians())
}

/// Heaviest first, with their centre of mass at rest at the origin.
pub fn placements(settings: &Settings) -> Vec<Placement> {
    let first =
        Placement { weight: 1.0, position: DVec3::ZERO, velocity: DVec3::ZERO, attitude: DQuat::IDENTITY };
    let mut all = match pass_of(settings) {
        Some(pass) => {
            let weight = settings.number("mass-ratio");
            let [position, velocity] = approach(settings, &pass, weight);
            let [own, other] = pass.nodes.map(|node| attitude(node, settings.number("tilt")));
            vec![
                Placement { attitude: own, ..first },
                Placement { weight, position, velocity, attitude: other },
            ]
        }
        None if settings.preset_key() == "group" => {
            let member = |weight, position: [f64; 3], velocity: [f64; 3], node, tilt| Placement {
                weight,
                position: position.into(),
                velocity: velocity.into(),
                attitude: attitude(node, tilt),
            };
            vec![
                first,
                member(0.7, [44.0, 14.0, 4.0], [-130.0, 110.0, 0.0], 40.0, 35.0),
                member(0.45, [4.0, 56.0, -10.0], [-150.0, -50.0, 30.0], 150.0, 60.0),
            ]
        }
        None => vec![first],
    };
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
fn approach(settings: &Settings, pass: &Pass, weight: f64) -> [DVec3; 2] {
    let main = Anatomy::new(settings, 1.0, false);
    let circular = |radius: f64| (1.0 + weight) * main.rounded(radius);
    let pericentre = settings.number("pericentre").max(0.01);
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
