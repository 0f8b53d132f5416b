//! Gas from outside, and its accounts.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::body::{Body, Kind};
use freefall_model::scenes::galaxy::ledger::Ledger;
use glam::DVec3;

use super::{BIG_G, bodies, galaxy, of_kind, turn};
use crate::support::{check, on_both_engines, readout, run, start_on};

on_both_engines!(
    the_ledger_books_what_a_delivery_brings,
    only_lone_spirals_of_version_2_have_infall_and_a_knob_starts_it,
);

fn ledger(runner: &mut Runner) -> Ledger {
    galaxy(runner).ledger().unwrap()
}

fn mass(bodies: &[Body]) -> f64 {
    bodies.iter().map(|body| body.mass).sum()
}

fn momenta(bodies: &[Body]) -> [DVec3; 2] {
    let sum = |of: fn(&Body) -> DVec3| bodies.iter().map(|body| body.mass * of(body)).sum();
    [sum(|body| body.velocity), sum(|body| body.position.cross(body.velocity))]
}

fn energy(bodies: &[Body]) -> f64 {
    let own = |(id, body): (usize, &Body)| {
        let depth = |other: &Body| BIG_G * other.mass / other.position.distance(body.position).hypot(0.2);
        body.mass * (0.5 * body.velocity.length_squared() - bodies[..id].iter().map(depth).sum::<f64>())
    };
    bodies.iter().enumerate().map(own).sum()
}

/// Twins that differ only in the first delivery, on step 60.
fn the_ledger_books_what_a_delivery_brings(on: Processor) {
    let mut twins = [0, 100].map(|rate| start_on(on, &format!("bodies=1200&halo=live&infall={rate}&seed=2")));
    twins.iter_mut().for_each(|runner| run(runner, 60));
    let [without, with] = twins.each_mut().map(bodies);
    let booked = ledger(&mut twins[1]);

    check("mass gained over 100 M☉ a year", (mass(&with) - mass(&without)) / (100.0 * 30e6), 0.9999..1.0001);
    check("mass booked over the same", f64::from(booked.infall_mass) / (100.0 * 30e6), 0.9999..1.0001);
    assert!(of_kind(&with, Kind::Dark) == of_kind(&without, Kind::Dark));
    let gas_gained = mass(&of_kind(&with, Kind::Gas)) - mass(&of_kind(&without, Kind::Gas));
    check("share of it that is gas", gas_gained / (100.0 * 30e6), 0.6..1.4);

    let (before, after) = (momenta(&without), momenta(&with));
    for (index, booked) in [booked.infall_momentum, booked.infall_spin].into_iter().enumerate() {
        let gained = after[index] - before[index];
        check("momentum not booked", gained.distance(booked.as_dvec3()) / gained.length(), ..1e-3);
    }
    check(
        "energy booked over that gained",
        f64::from(booked.infall) / (energy(&with) - energy(&without)),
        0.995..1.005,
    );

    run(&mut twins[1], 130);
    check("drift after three deliveries", readout(&twins[1], "energy-drift").abs(), ..1e-3);
}

fn only_lone_spirals_of_version_2_have_infall_and_a_knob_starts_it(on: Processor) {
    let fallen = |runner: &mut Runner| {
        run(runner, 60);
        readout(runner, "mass-infall") / 30e6
    };
    check("v=2, M☉ a year", fallen(&mut start_on(on, "v=2&bodies=300")), 1.99..2.01);
    assert_eq!(fallen(&mut start_on(on, "preset=antennae&bodies=300&infall=5")), 0.0);
    let mut old = start_on(on, "v=1&bodies=300");
    assert_eq!(fallen(&mut old), 0.0);
    turn(&mut old, "infall=5");
    check("after the knob", fallen(&mut old), 4.99..5.01);
}
