use std::f64::consts::PI;

use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::body::Body;

use super::{BIG_G, SEEDS, bodies, galaxy, mean, quantile, radius, snapshot, survey, turn};
use crate::support::{check, on_both_engines, readout, run, start_on};

on_both_engines!(
    the_figure_eight_closes,
    a_plummer_sphere_keeps_its_half_mass_radius,
    #[ignore]
    long_a_plummer_sphere_keeps_its_half_mass_radius,
    the_disc_has_the_toomre_q_asked_for,
    a_live_knob_is_booked_as_work,
    every_halo_holds_the_disc_it_starts_with,
    an_encounter_keeps_its_momenta_and_books_its_friction,
    the_measured_rotation_curve_agrees_with_its_parts,
);

fn the_figure_eight_closes(on: Processor) {
    let mut runner = start_on(on, &format!("preset=figure-eight&dt={}", 6.325_913_98 / 2000.0));
    assert!((readout_at_start(&mut runner, "energy") + 1.287_141_99).abs() < 1e-6);
    let before = bodies(&mut runner);
    run(&mut runner, 2000);
    let miss = before
        .iter()
        .zip(bodies(&mut runner))
        .map(|(a, b)| a.position.distance(b.position))
        .fold(0.0, f64::max);
    check("figure eight: miss after one period", miss, ..=1e-3);
}

fn readout_at_start(runner: &mut freefall::runner::Runner, key: &str) -> f64 {
    run(runner, 0);
    readout(runner, key)
}

fn plummer_holds(on: Processor, count: u32, pairs: &str, steps: u32) {
    let mut runner = start_on(on, &format!("preset=plummer&bodies={count}&{pairs}"));
    check(
        "Plummer: energy / theory",
        readout_at_start(&mut runner, "energy") / (-3.0 * PI / 64.0),
        0.95..=1.05,
    );
    run(&mut runner, steps);
    let half_mass = quantile(bodies(&mut runner).iter().map(|body| body.position.length()), 0.5);
    check(&format!("Plummer, {count} bodies: half-mass radius / 1.3048"), half_mass / 1.3048, 0.95..=1.05);
}

fn a_plummer_sphere_keeps_its_half_mass_radius(on: Processor) {
    plummer_holds(on, 4096, "dt=0.04&softening=0.05&seed=2", 200);
}

fn long_a_plummer_sphere_keeps_its_half_mass_radius(on: Processor) {
    let count = if on == Processor::Gpu { 131_072 } else { 25_000 };
    for seed in SEEDS {
        plummer_holds(on, count, &format!("seed={seed}"), 5000);
    }
}

/// Q from the bodies alone: their dispersion, their density, and κ from the pull that they feel.
fn the_disc_has_the_toomre_q_asked_for(on: Processor) {
    for (asked, seed) in [1.0, 2.0].into_iter().zip(SEEDS) {
        let state = snapshot(&mut start_on(
            on,
            &format!("preset=standard-disc&bodies=30000&toomre={asked}&seed={seed}"),
        ));
        let ring = |middle: f64| {
            (0..state.bodies.len())
                .filter(|id| (radius(&state.bodies[*id]) - middle).abs() < 0.5)
                .collect::<Vec<_>>()
        };
        let outward = |body: &Body| body.position.truncate().normalize();
        let circular_squared = |middle: f64| {
            let own =
                mean(ring(middle).into_iter().map(|id| {
                    -state.field(id).truncate().truncate().as_dvec2().dot(outward(&state.bodies[id]))
                }));
            own * middle + 190.0f64.powi(2) * middle * middle / (middle * middle + 25.0)
        };
        for middle in [4.0, 7.0, 10.0] {
            let members: Vec<_> = ring(middle).into_iter().map(|id| state.bodies[id]).collect();
            let dispersion =
                mean(members.iter().map(|body| body.velocity.truncate().dot(outward(body)).powi(2))).sqrt();
            let density = members.iter().map(|body| body.mass).sum::<f64>() / (2.0 * PI * middle);
            let slope = (circular_squared(middle + 1.5) - circular_squared(middle - 1.5)) / 3.0;
            let kappa = (slope / middle + 2.0 * circular_squared(middle) / (middle * middle)).sqrt();
            check(
                &format!("Q at {middle} kpc / {asked}"),
                dispersion * kappa / (3.36 * BIG_G * density) / asked,
                0.85..=1.15,
            );
        }
    }
}

fn a_live_knob_is_booked_as_work(on: Processor) {
    let mut runner = start_on(on, "bodies=1500&gas=0");
    for pairs in ["gravity=1.4", "halo-speed=120", "halo-radius=9", "softening=0.3"] {
        let booked = readout_at_start(&mut runner, "energy-knobs");
        turn(&mut runner, pairs);
        run(&mut runner, 10);
        assert!((readout(&runner, "energy-knobs") - booked).abs() > 1e-3, "{pairs} did no work");
        check(&format!("drift after {pairs}"), readout(&runner, "energy-drift").abs(), ..3e-4);
    }
}

fn every_halo_holds_the_disc_it_starts_with(on: Processor) {
    for halo in ["log", "nfw", "live"] {
        let mut runner = start_on(on, &format!("bodies=2000&gas=0&toomre=2&dt=1&softening=0.3&halo={halo}"));
        let size = |bodies: Vec<Body>| quantile(bodies.iter().step_by(2).map(radius), 0.7);
        let before = size(bodies(&mut runner));
        run(&mut runner, 100);
        check(&format!("halo={halo}: size after / before"), size(bodies(&mut runner)) / before, 0.9..1.1);
        check("the same: energy drift", readout(&runner, "energy-drift").abs(), ..1e-3);
    }
}

fn an_encounter_keeps_its_momenta_and_books_its_friction(on: Processor) {
    let mut runner = start_on(on, "preset=antennae&bodies=1000&gas=0&dt=1&softening=0.3");
    run(&mut runner, 0);
    let before = galaxy(&mut runner).ledger().unwrap();
    run(&mut runner, 200);
    let after = galaxy(&mut runner).ledger().unwrap();
    check(
        "change of momentum / Σ m v",
        (after.momentum.distance(before.momentum) / before.motion).into(),
        ..1e-4,
    );
    check("booked to friction", readout(&runner, "energy-friction"), ..-0.01);
    check("drift", readout(&runner, "energy-drift").abs(), ..2e-3);
}

fn the_measured_rotation_curve_agrees_with_its_parts(on: Processor) {
    let mut runner = start_on(on, "bodies=20000&bulge=0.15&halo-speed=190&halo-radius=5&toomre=1.2");
    for ring in survey(&mut runner).rings(0).take(14).skip(6) {
        let [radius, bulge, dark] = [ring.radius, ring.bulge, ring.dark].map(f64::from);
        let hernquist =
            BIG_G * 9e9 * (radius.min(9.0) / (radius.min(9.0) + 0.6) * 16.0 / 15.0).powi(2) / radius;
        check("bulge / Hernquist's", bulge / hernquist, 0.93..1.07);
        check(
            "halo / logarithmic",
            dark / (36_100.0 * radius * radius / (radius * radius + 25.0)),
            0.999..1.001,
        );
        check(
            "gas speed / circular speed",
            (ring.speed().unwrap() / (ring.disc + ring.bulge + ring.dark).sqrt()).into(),
            0.92..1.02,
        );
    }
}
