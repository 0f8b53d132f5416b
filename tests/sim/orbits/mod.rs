//! Orbits against JPL's ephemeris, REBOUND and theory, and as a hand uses it.

mod contacts;
mod editing;
mod files;
mod hand;
mod measuring;
mod presets;
mod solar_system;

use freefall::runner::Runner;
use freefall::scenes::orbits::Orbits;
use freefall_model::scenes;
use freefall_model::scenes::orbits::primary::Orbit;
use freefall_model::scenes::orbits::system::{Body, System};
use freefall_model::scenes::orbits::{Command, code};
use freefall_model::settings::link;
use glam::{DMat3, DVec3};

use crate::support::start;

const KM_PER_AU: f64 = 149_597_870.7;
const YEAR: f64 = 365.25;

fn open(pairs: &str) -> Runner {
    start(&format!("scene=orbits&{pairs}"))
}

fn orbits(runner: &mut Runner) -> &mut Orbits {
    runner.scene_as().unwrap()
}

/// Runs to `time`, or until it halts, and gives the bodies.
fn until(runner: &mut Runner, time: f64) -> System {
    orbits(runner).stop_at(time);
    while runner.scene.time() != time && orbits(runner).run.halt().is_none() {
        runner.step();
        runner.scene.poll();
    }
    now(runner)
}

fn now(runner: &mut Runner) -> System {
    orbits(runner).run.exact()
}

fn body<'a>(system: &'a System, name: &str) -> &'a Body {
    system.named(name).unwrap()
}

fn offset(system: &System, from: &str, to: &str) -> DVec3 {
    body(system, to).position - body(system, from).position
}

/// In solar units: the semi-major axis and the eccentricity.
fn shape(system: &System, name: &str) -> [f64; 2] {
    let orbit = Orbit::of(system, body(system, name), freefall_model::measure::SOLAR_GM).unwrap();
    let elements = orbit.elements(DMat3::IDENTITY).unwrap();
    [elements.axis(), elements.eccentricity]
}

/// Returns why it was refused, if it was.
fn send(runner: &mut Runner, command: Command) -> Option<String> {
    runner.scene.command(scenes::Command::Orbits(command));
    let scenes::Status::Orbits(status) = runner.scene.status() else { unreachable!() };
    status.refusal.map(String::from)
}

/// What Share would give.
fn shared_link(runner: &mut Runner) -> String {
    let mut settings = runner.settings().clone();
    runner.collect_documents(&mut settings);
    link::write(&settings)
}

/// Each has a mass, a radius, and x, y, vx and vy.
fn flat(bodies: &[[f64; 6]]) -> String {
    let mut system = System::default();
    for (&[mass, radius, x, y, vx, vy], name) in bodies.iter().zip('A'..) {
        let (position, velocity) = (DVec3::new(x, y, 0.0), DVec3::new(vx, vy, 0.0));
        system.push(Body { id: 0, name: name.into(), mass, radius, position, velocity });
    }
    format!("preset=empty&system={}", code::write(&system))
}
