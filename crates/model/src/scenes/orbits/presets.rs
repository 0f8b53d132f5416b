//! The systems that Orbits starts from.

use glam::{DMat3, DVec2, DVec3};

use super::elements::Elements;
use super::params;
use super::solar_system::{KILOMETRE, OBLIQUITY, at_j2000, member};
use super::system::{Body, Centre, System};
use crate::camera::Pose;
use crate::measure::{JUPITER, SOLAR_GM};
use crate::settings::{Preset, Settings};

const fn preset(
    key: &'static str,
    label: &'static str,
    pairs: &'static str,
    summary: &'static str,
) -> Preset {
    Preset { key, label, summary, pairs }
}

#[rustfmt::skip]
pub const ALL: [Preset; 9] = [
    preset("solar-system", "Solar System", "pace=15&relativity=1&ellipses=1&trails=short", "The real planets, the Moon, Pluto and Halley's comet, on any date."),
    preset("earth-moon", "Earth and Moon", "pace=0.006&follow=Earth&ellipses=1&trails=short", "The space station, and the Moon behind it. Zoom out, and let more time pass."),
    preset("binary", "Binary star", "pace=12", "A planet with two suns, like Kepler-16."),
    preset("trojans", "Trojans", "pace=2500&turn-with=Jupiter", "Seen turning with Jupiter, asteroids wander about two Lagrange points."),
    preset("gravity-assist", "Gravity assist", "pace=80", "A probe passes behind Jupiter, and gains the speed to leave the Sun."),
    preset("ellipses", "Four ellipses", "pace=100", "Planets so light that each keeps to Kepler's laws."),
    preset("figure-eight", "Figure eight", "pace=1", "Three equal masses share one stable path."),
    preset("pythagorean", "Pythagorean", "pace=3", "Masses 3, 4 and 5 fall from rest. In the end one is thrown out."),
    preset("empty", "Your own", "", "Choose Add, and tap the sky for a star. Then tap or drag for its planets."),
];

/// Its first two columns span the plane that the view, the hand and the orbital elements take as level.
pub fn plane(settings: &Settings) -> DMat3 {
    DMat3::from_rotation_x(if params::is_dated(settings) { OBLIQUITY.to_radians() } else { 0.0 })
}

/// The bodies, and where they are seen from. The Solar System is at J2000.
pub fn start(key: &str) -> (System, Pose) {
    let (bodies, elevation, span) = match key {
        "solar-system" => (at_j2000().bodies, 58.0, 1.8),
        "earth-moon" => (earth_and_moon(), 11.0, 13_000.0 * KILOMETRE),
        "binary" => (binary(), 60.0, 0.85),
        "trojans" => (trojans(), 90.0, 6.8),
        "gravity-assist" => (gravity_assist(), 90.0, 6.8),
        "ellipses" => (ellipses(), 90.0, 2.6),
        "figure-eight" => (figure_eight(), 90.0, 1.3),
        "pythagorean" => (pythagorean(), 90.0, 5.0),
        _ => (Vec::new(), 90.0, 2.0),
    };
    let mut system = System::default();
    bodies.into_iter().for_each(|body| _ = system.push(body));
    (system, Pose::facing(elevation, span))
}

/// `angles` are the inclination, the argument of the pericentre and the anomaly, in degrees.
fn orbiting(body: Body, centre: Centre, [axis, eccentricity]: [f64; 2], angles: [f64; 3]) -> Body {
    let [inclination, argument, anomaly] = angles.map(f64::to_radians);
    let elements = Elements { inclination, argument, anomaly, ..Elements::ellipse(axis, eccentricity) };
    let [offset, velocity] = elements.motion(SOLAR_GM * (centre.mass + body.mass)).expect("it is an ellipse");
    Body { position: centre.position + offset, velocity: centre.velocity + velocity, ..body }
}

fn named(name: &str, mass: f64, kilometres: f64) -> Body {
    Body { name: name.into(), mass, radius: kilometres * KILOMETRE, ..Body::default() }
}

/// With the centre of mass at rest at the origin.
fn centred(mut bodies: Vec<Body>) -> Vec<Body> {
    let centre = Centre::of(&bodies);
    for body in &mut bodies {
        body.position -= centre.position;
        body.velocity -= centre.velocity;
    }
    bodies
}

fn earth_and_moon() -> Vec<Body> {
    let earth = member("Earth");
    let centre = Centre::of([&earth]);
    let moon = orbiting(member("Moon"), centre, [384_400.0 * KILOMETRE, 0.0549], [5.1, 0.0, 79.0]);
    let station =
        orbiting(named("Station", 0.0, 0.05), centre, [6791.0 * KILOMETRE, 0.0], [-51.6, 0.0, 215.0]);
    centred(vec![earth, moon, station])
}

/// After Doyle et al. (2011).
fn binary() -> Vec<Body> {
    let larger = named("Star A", 0.69, 451_000.0);
    let smaller =
        orbiting(named("Star B", 0.203, 157_000.0), Centre::of([&larger]), [0.224, 0.159], [0.0; 3]);
    let pair = Centre::of([&larger, &smaller]);
    let planet = orbiting(named("Planet", 0.333 * JUPITER, 53_900.0), pair, [0.72, 0.02], [0.0, 120.0, 0.0]);
    centred(vec![larger, smaller, planet])
}

fn sun_and_jupiter(longitude: f64) -> Vec<Body> {
    let sun = member("Sun");
    let jupiter = orbiting(member("Jupiter"), Centre::of([&sun]), [5.203, 0.0], [0.0, 0.0, longitude]);
    vec![sun, jupiter]
}

fn trojans() -> Vec<Body> {
    let mut bodies = sun_and_jupiter(0.0);
    // At this speed each keeps step with Jupiter.
    let centre = Centre { mass: 1.0 + JUPITER, ..Centre::default() };
    for (index, longitude) in (1..).zip([68.0, 82.0, 100.0, 125.0, -72.0, -90.0, -112.0, -145.0]) {
        bodies.push(orbiting(
            named(&format!("Trojan {index}"), 0.0, 50.0),
            centre,
            [5.203, 0.0],
            [0.0, 0.0, longitude],
        ));
    }
    centred(bodies)
}

fn gravity_assist() -> Vec<Body> {
    // From here Jupiter crosses the probe's path first, 17 of its radii away.
    let mut bodies = sun_and_jupiter(10.6);
    let sun = Centre::of([&bodies[0]]);
    bodies.push(orbiting(member("Earth"), sun, [1.0, 0.0], [0.0, 0.0, -92.0]));
    bodies.push(orbiting(named("Probe", 0.0, 0.002), sun, [5.0, 0.8], [0.0, -90.0, 0.0]));
    centred(bodies)
}

fn ellipses() -> Vec<Body> {
    let sun = member("Sun");
    let centre = Centre::of([&sun]);
    let planet =
        |name, orbit, argument| orbiting(named(name, 1e-7, 2000.0), centre, orbit, [0.0, argument, 0.0]);
    centred(vec![
        sun,
        planet("Swift", [0.3, 0.0], 200.0),
        planet("Oval", [1.0, 0.6], 0.0),
        planet("Steady", [1.5, 0.3], 20.0),
        planet("Slow", [2.2, 0.05], 100.0),
    ])
}

fn point(name: &str, mass: f64, position: DVec2, velocity: DVec2) -> Body {
    Body { position: position.extend(0.0), velocity: velocity.extend(0.0), ..named(name, mass, 0.0) }
}

/// Chenciner & Montgomery (2000), with Simó's figures.
fn figure_eight() -> Vec<Body> {
    let (place, velocity) =
        (DVec2::new(0.970_004_36, -0.243_087_53), DVec2::new(-0.932_407_37, -0.864_731_46));
    vec![
        point("A", 1.0, place, -velocity / 2.0),
        point("B", 1.0, -place, -velocity / 2.0),
        point("C", 1.0, DVec2::ZERO, velocity),
    ]
}

/// Burrau (1913).
fn pythagorean() -> Vec<Body> {
    let corners = [("Mass 3", 3.0, [1.0, 3.0]), ("Mass 4", 4.0, [-2.0, -1.0]), ("Mass 5", 5.0, [1.0, -1.0])];
    corners.map(|(name, mass, place)| point(name, mass, place.into(), DVec2::ZERO)).into()
}

/// A view that holds most of a system's bodies, about their centre of mass.
pub fn overview(system: &System) -> Pose {
    let centre = Centre::of(&system.bodies).position;
    let mut distances: Vec<_> = system.bodies.iter().map(|body| body.position.distance(centre)).collect();
    let rank = 7 * distances.len() / 8;
    let reach =
        if distances.is_empty() { 0.0 } else { *distances.select_nth_unstable_by(rank, f64::total_cmp).1 };
    let is_flat =
        system.bodies.iter().all(|body| (body.position - centre).dot(DVec3::Z).abs() <= 0.01 * reach);
    Pose::facing(if is_flat { 90.0 } else { 55.0 }, if reach > 0.0 { 1.3 * reach } else { 2.0 })
}
