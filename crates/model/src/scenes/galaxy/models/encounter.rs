//! Where the members of a scenario start. A preset's orbit lies in the xy plane. Units are kpc and km/s.

use glam::DVec3;

use super::curve::Curve;
use super::mass::{MassModel, Recipe};
use crate::scenes::galaxy::member::Member;
use crate::scenes::galaxy::scenario::{Pass, Start};
use crate::scenes::galaxy::{params, scenario};
use crate::settings::Settings;

/// Each in its place, with the gas that the settings allow it.
pub fn members(settings: &Settings) -> Vec<Member> {
    let gas = settings.get(params::GAS);
    let mut members = scenario::members(settings, gas);
    if gas == 0.0 {
        members.iter_mut().for_each(|member| member.gas = 0.0);
    }
    if let (Start::Passing(pass), [main, companion]) = (scenario::start(settings), &mut members[..]) {
        let weight = settings.get(params::MASS_RATIO);
        (companion.mass, companion.size) = (main.mass * weight, main.size * weight.sqrt());
        [companion.position, companion.velocity] =
            approach(&Recipe::of(settings).model(main), settings.get(params::PERICENTRE), &pass, weight);
        [main.node, companion.node] = pass.nodes;
        [main.tilt, companion.tilt] = [settings.get(params::TILT); 2];
    }
    members
}

/// Brings their centre of mass to rest at the origin.
pub fn centre(members: &mut [Member], recipe: &Recipe) {
    let (mut total, mut centre, mut drift) = (0.0, DVec3::ZERO, DVec3::ZERO);
    for member in &*members {
        let mass = recipe.model(member).total_mass();
        total += mass;
        centre += mass * member.position;
        drift += mass * member.velocity;
    }
    for member in members {
        member.position -= centre / total;
        member.velocity -= drift / total;
    }
}

/// The companion's position and velocity, found by running its orbit back from the closest approach.
fn approach(main: &MassModel, pericentre: f64, pass: &Pass, weight: f64) -> [DVec3; 2] {
    let circular = |radius: f64| (1.0 + weight) * main.rounded(radius);
    let pericentre = pericentre.max(0.01);
    let escape = Curve::integral_beyond(&|radius| 2.0 * circular(radius)).at(pericentre).sqrt();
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
