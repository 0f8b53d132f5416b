//! Members that are thrown into a run.

use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall_model::checkpoint::{Checkpoint, file};
use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::member::{self, MOST_MEMBERS};
use freefall_model::scenes::galaxy::throw::throw_into;
use freefall_model::settings::link;

use super::{SEEDS, bodies, galaxy, survey};
use crate::support::{check, gpu_of, host_on, on_both_engines, readout, ready, run, start_on};

on_both_engines!(
    a_throw_is_booked_and_leaves_the_other_bodies_as_they_were,
    the_drift_stays_small_across_a_throw,
    #[ignore]
    long_the_drift_stays_small_across_a_throw,
);

fn altered(runner: &mut Runner, text: &str) -> Result<Checkpoint, String> {
    let gpu = gpu_of(runner);
    runner.scene.refresh();
    throw_into(&native::checkpoint(runner, gpu.as_ref()).unwrap(), member::parse(text, 0.0).unwrap()[0])
}

/// By way of a file, which must then be whole.
fn throw(runner: &mut Runner, text: &str) {
    let on = runner.processor().unwrap();
    let saved = file::pieces(&altered(runner, text).unwrap()).collect::<Vec<_>>().concat();
    let checkpoint = crate::checkpoints::read(&saved).unwrap();
    *runner = ready(Runner::resume(code_of(&checkpoint.settings, on), &host_on(on), &checkpoint).unwrap());
    run(runner, 0);
}

fn a_throw_is_booked_and_leaves_the_other_bodies_as_they_were(on: Processor) {
    // The dwarf's bodies take the count past that at which the tree takes over.
    let mut runner = start_on(on, "preset=antennae&bodies=1200");
    run(&mut runner, 7);
    let (before, ledger) = (bodies(&mut runner), galaxy(&mut runner).ledger().unwrap());
    throw(&mut runner, "black-hole,mass:1e10,x:60,vy:300");
    let (after, booked) = (bodies(&mut runner), galaxy(&mut runner).ledger().unwrap());
    assert!(after[..1200] == before[..] && after[1200].life.is_black_hole());
    let from_stars: f64 = before
        .iter()
        .map(|body| -super::BIG_G * body.mass / body.position.distance(after[1200].position))
        .sum();
    let from_haloes = f64::from(booked.halo - ledger.halo);
    check(
        "booked over its energy",
        f64::from(booked.thrown) / (1e10 * (45_000.0 + from_stars) + from_haloes),
        0.999..1.001,
    );
    check("momentum booked", f64::from(booked.infall_momentum.y) / 3e12, 0.999..1.001);
    check("change of the drift", booked.share(booked.error - ledger.error).abs(), ..1e-5);

    throw(&mut runner, "dwarf,y:-70");
    check("the dwarf's bound share", survey(&mut runner).bound_mass(3) / 3e9, 0.97..1.001);
    assert_eq!((runner.steps(), readout(&runner, "bodies")), (7, 1401.0));
    assert_eq!(
        bodies(&mut start_on(on, &link::write(runner.settings())))[1200..],
        bodies(&mut runner)[1200..]
    );
    for _ in 2..MOST_MEMBERS {
        throw(&mut runner, "black-hole,z:90");
    }
    assert!(altered(&mut runner, "cluster").unwrap_err().contains("room for 8"));
}

fn check_drift(on: Processor, pairs: &str, thrown: &str, steps: u32) {
    let mut runner = start_on(on, pairs);
    run(&mut runner, 20);
    throw(&mut runner, thrown);
    let worst = (0..10).fold(0.0f64, |worst, _| {
        run(&mut runner, steps / 10);
        worst.max(readout(&runner, "energy-drift").abs())
    });
    check(&format!("{pairs}, {thrown}: worst drift"), worst, ..0.005);
}

fn the_drift_stays_small_across_a_throw(on: Processor) {
    check_drift(on, "bodies=1000", "black-hole,x:-8,z:1,vx:200", 120);
}

fn long_the_drift_stays_small_across_a_throw(on: Processor) {
    for seed in SEEDS {
        for thrown in [
            "black-hole,x:-15,y:3,vx:200",
            "black-hole,z:2",
            "black-hole,mass:5e10,x:-15,z:5,vx:200",
            "cluster,x:12,vz:150",
            "dwarf,z:15,vz:-200",
        ] {
            check_drift(on, &format!("bodies=10000&seed={seed}"), thrown, 1000);
        }
    }
}
