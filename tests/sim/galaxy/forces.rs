use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::accuracy::Accuracy;
use glam::DVec3;
use rand::RngExt;

use super::{SEEDS, bodies, is_affordable, snapshot, start_table_on, start_with_swaps};
use crate::support::{check, on_both_engines, readout, run, seeded, start_on};

on_both_engines!(
    the_tree_is_accurate_with_a_fresh_shape_and_an_old_one,
    the_tree_is_accurate_in_larger_runs,
    the_tree_is_accurate_as_galaxies_pass_through_each_other,
    #[ignore]
    long_the_tree_is_accurate_at_every_count,
    all_pairs_is_exact_to_rounding,
    both_solvers_give_the_potential,
    any_count_works,
    coincident_bodies_and_runaways_do_no_harm,
    massless_bodies_are_pulled_and_have_a_potential,
);

pub fn check_accuracy(what: &str, runner: &mut Runner) {
    let accuracy = Accuracy::of(&snapshot(runner));
    check(&format!("{what}: median force error"), accuracy.median, 1e-6..=1e-3);
    check(&format!("{what}: 99th percentile"), accuracy.p99, ..=5e-3);
}

/// The GPU keeps its tree's first shape throughout. The CPU builds a tree for every step.
fn fresh_and_old(on: Processor, pairs: &str, steps: u32) {
    let mut runner = match on {
        Processor::Gpu => start_with_swaps(pairs, 0),
        Processor::Cpu => start_on(on, &format!("{pairs}&solver=tree")),
    };
    check_accuracy(&format!("{pairs}, at the start"), &mut runner);
    run(&mut runner, steps);
    assert_eq!(readout(&runner, "tree-swaps"), 0.0);
    check_accuracy(&format!("{pairs}, after {steps} steps"), &mut runner);
}

/// Two unequal clumps: a galaxy, and one of a tenth its mass.
const CLUMPS: &str = "preset=minor-merger&gas=0&softening=0.05";

fn the_tree_is_accurate_with_a_fresh_shape_and_an_old_one(on: Processor) {
    let cases = ["preset=standard-disc&dt=2", "preset=plummer&dt=0.04", &format!("{CLUMPS}&dt=2")];
    for (pairs, seed) in cases.into_iter().zip(SEEDS) {
        fresh_and_old(on, &format!("{pairs}&bodies=8192&seed={seed}"), 15);
    }
}

fn the_tree_is_accurate_in_larger_runs(on: Processor) {
    let cases = ["preset=plummer&dt=0.1", &format!("{CLUMPS}&dt=6"), "preset=standard-disc&dt=6"];
    for (pairs, seed) in cases.into_iter().zip(SEEDS) {
        fresh_and_old(on, &format!("{pairs}&bodies=65536&seed={seed}"), 3);
    }
}

/// With the first shape, each cell soon holds bodies of both galaxies.
fn the_tree_is_accurate_as_galaxies_pass_through_each_other(on: Processor) {
    fresh_and_old(on, "preset=head-on&bodies=16384&gas=0&dt=4", 22);
}

fn long_the_tree_is_accurate_at_every_count(on: Processor) {
    for count in [25_000, 65_536, 1 << 20].into_iter().filter(|count| is_affordable(on, *count)) {
        for pairs in ["preset=standard-disc", "preset=plummer", CLUMPS] {
            for seed in SEEDS {
                fresh_and_old(on, &format!("{pairs}&bodies={count}&seed={seed}"), 60);
            }
        }
    }
}

fn all_pairs_is_exact_to_rounding(on: Processor) {
    let accuracy = Accuracy::of(&snapshot(&mut start_on(on, "preset=plummer&bodies=1777&solver=direct")));
    check("all pairs: 99th percentile", accuracy.p99, ..=1e-5);
}

fn both_solvers_give_the_potential(on: Processor) {
    for (solver, limit) in [("direct", 1e-5), ("tree", 1e-3)] {
        let state = snapshot(&mut start_on(on, &format!("preset=plummer&bodies=3000&solver={solver}")));
        for id in (0..3000).step_by(97) {
            let others = state.bodies.iter().enumerate().filter(|(other, _)| *other != id);
            let depth: f64 = others
                .map(|(_, body)| body.mass / body.position.distance(state.bodies[id].position).hypot(0.01))
                .sum();
            assert!((f64::from(state.field(id).w) / depth + 1.0).abs() < limit, "{solver}, body {id}");
        }
    }
}

fn any_count_works(on: Processor) {
    for solver in ["direct", "tree"] {
        for count in [1, 2, 63, 65, 513, 4097] {
            let mut runner = start_on(on, &format!("bodies={count}&solver={solver}"));
            run(&mut runner, 2);
            let state = snapshot(&mut runner);
            assert_eq!(state.bodies.len(), count);
            assert!(Accuracy::of(&state).p99 < 5e-3, "{solver} at {count}");
        }
    }
}

fn coincident_bodies_and_runaways_do_no_harm(on: Processor) {
    let random = &mut seeded(1);
    let mut point = || DVec3::from([(); 3].map(|()| random.random::<f64>()));
    let places: Vec<_> = (0..900)
        .map(|_| point())
        .chain([DVec3::splat(0.5); 300])
        .chain([DVec3::X * 1e9, DVec3::NEG_Y * 1e12])
        .collect();
    let table: String = places.iter().map(|at| format!("0.001 {} {} {} 0 0 0\n", at.x, at.y, at.z)).collect();
    for pairs in ["solver=tree&softening=0.01", "solver=tree&softening=0", "solver=direct&softening=0"] {
        let mut runner = start_table_on(on, &table, &format!("{pairs}&dt=0.0001"));
        check(pairs, Accuracy::of(&snapshot(&mut runner)).p99, ..=5e-3);
        run(&mut runner, 20);
        assert!(
            bodies(&mut runner).iter().all(|body| body.position.is_finite() && body.velocity.is_finite())
        );
        assert!(readout(&runner, "energy").is_finite());
    }
}

/// Massless bodies feel the others, and one lies on top of a body that has mass.
fn massless_bodies_are_pulled_and_have_a_potential(on: Processor) {
    let random = &mut seeded(2);
    let mut row = |id: u32| {
        let [x, y, z] = [(); 3].map(|()| random.random::<f64>() + f64::from(id / 1500));
        format!("{} {x} {y} {z} 0 0 0\n", if id < 1000 { 0.001 } else { 0.0 })
    };
    let table = "0 0.5 0.5 0.5 0 0 0\n0.001 0.5 0.5 0.5 0 0 0\n".to_string()
        + &(2..2000).map(&mut row).collect::<String>();
    for softening in [0.0, 0.05] {
        let mut runner = start_table_on(on, &table, &format!("solver=tree&softening={softening}"));
        check_accuracy(&format!("massless, softening {softening}"), &mut runner);
        let state = snapshot(&mut runner);
        for id in [0, 1, 1200, 1999] {
            let distances = state
                .bodies
                .iter()
                .map(|body| body.position.distance(state.bodies[id].position).hypot(softening));
            let depths = distances
                .zip(&state.bodies)
                .enumerate()
                .filter(|(other, (distance, _))| *other != id && *distance > 0.0);
            let depth: f64 = depths.map(|(_, (distance, body))| body.mass / distance).sum();
            check("potential / exact", -f64::from(state.field(id).w) / depth, 0.999..1.001);
        }
    }
}
