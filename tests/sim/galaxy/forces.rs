use freefall::runner::Runner;
use freefall_model::scenes::galaxy::accuracy::Accuracy;
use glam::DVec3;
use rand::RngExt;

use super::{SEEDS, bodies, snapshot, start_table, start_with_swaps};
use crate::support::{check, readout, run, seeded, start};

pub fn check_accuracy(what: &str, runner: &mut Runner) {
    let accuracy = Accuracy::of(&snapshot(runner));
    check(&format!("{what}: median force error"), accuracy.median, 1e-6..=1e-3);
    check(&format!("{what}: 99th percentile"), accuracy.p99, ..=5e-3);
}

fn fresh_and_old(pairs: &str, steps: u32) {
    let mut runner = start_with_swaps(pairs, 0);
    check_accuracy(&format!("{pairs}, fresh shape"), &mut runner);
    run(&mut runner, steps);
    assert_eq!(readout(&runner, "tree-swaps"), 0.0);
    check_accuracy(&format!("{pairs}, shape {steps} steps old"), &mut runner);
}

/// Two unequal clumps: a galaxy, and one of a tenth its mass.
const CLUMPS: &str = "preset=minor-merger&gas=0&softening=0.05";

#[test]
fn the_tree_is_accurate_with_a_fresh_shape_and_an_old_one() {
    let cases = ["preset=standard-disc&dt=2", "preset=plummer&dt=0.04", &format!("{CLUMPS}&dt=2")];
    for (pairs, seed) in cases.into_iter().zip(SEEDS) {
        fresh_and_old(&format!("{pairs}&bodies=8192&seed={seed}"), 15);
    }
}

/// The tolerance grows with the count, up to this one. See src/scenes/galaxy/physics.rs.
const FULL_TOLERANCE_FROM: u32 = 65_536;

#[test]
fn the_tree_is_accurate_at_the_tolerance_of_large_runs() {
    let cases = ["preset=plummer&dt=0.1", &format!("{CLUMPS}&dt=6"), "preset=standard-disc&dt=6"];
    for (pairs, seed) in cases.into_iter().zip(SEEDS) {
        fresh_and_old(&format!("{pairs}&bodies={FULL_TOLERANCE_FROM}&seed={seed}"), 3);
    }
}

#[test]
#[ignore]
fn long_the_tree_is_accurate_at_every_count() {
    for count in [25_000, FULL_TOLERANCE_FROM, 1 << 20] {
        for pairs in ["preset=standard-disc", "preset=plummer", CLUMPS] {
            for seed in SEEDS {
                fresh_and_old(&format!("{pairs}&bodies={count}&seed={seed}"), 60);
            }
        }
    }
}

#[test]
fn all_pairs_is_exact_to_rounding() {
    let accuracy = Accuracy::of(&snapshot(&mut start("preset=plummer&bodies=1777&solver=direct")));
    check("all pairs: 99th percentile", accuracy.p99, ..=1e-5);
}

#[test]
fn both_solvers_give_the_potential() {
    for (solver, limit) in [("direct", 1e-5), ("tree", 1e-3)] {
        let state = snapshot(&mut start(&format!("preset=plummer&bodies=3000&solver={solver}")));
        for id in (0..3000).step_by(97) {
            let others = state.bodies.iter().enumerate().filter(|(other, _)| *other != id);
            let depth: f64 = others
                .map(|(_, body)| body.mass / body.position.distance(state.bodies[id].position).hypot(0.01))
                .sum();
            assert!((f64::from(state.field(id).w) / depth + 1.0).abs() < limit, "{solver}, body {id}");
        }
    }
}

#[test]
fn any_count_works() {
    for solver in ["direct", "tree"] {
        for count in [1, 2, 63, 65, 513, 4097] {
            let mut runner = start(&format!("bodies={count}&solver={solver}"));
            run(&mut runner, 2);
            let state = snapshot(&mut runner);
            assert_eq!(state.bodies.len(), count);
            assert!(Accuracy::of(&state).p99 < 5e-3, "{solver} at {count}");
        }
    }
}

#[test]
fn coincident_bodies_and_runaways_do_no_harm() {
    let random = &mut seeded(1);
    let mut point = || DVec3::from([(); 3].map(|()| random.random::<f64>()));
    let places: Vec<_> = (0..900)
        .map(|_| point())
        .chain([DVec3::splat(0.5); 300])
        .chain([DVec3::X * 1e9, DVec3::NEG_Y * 1e12])
        .collect();
    let table: String = places.iter().map(|at| format!("0.001 {} {} {} 0 0 0\n", at.x, at.y, at.z)).collect();
    for pairs in ["solver=tree&softening=0.01", "solver=tree&softening=0", "solver=direct&softening=0"] {
        let mut runner = start_table(&table, &format!("{pairs}&dt=0.0001"));
        check(pairs, Accuracy::of(&snapshot(&mut runner)).p99, ..=5e-3);
        run(&mut runner, 20);
        assert!(
            bodies(&mut runner).iter().all(|body| body.position.is_finite() && body.velocity.is_finite())
        );
        assert!(readout(&runner, "energy").is_finite());
    }
}
