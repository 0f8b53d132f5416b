//! A new shape for the tree must not disturb the bodies. The controls sum their nodes only at swaps.

use freefall::runner::Runner;

use super::{SEEDS, bodies, galaxy, start_with_swaps};
use crate::support::{check, readout, run, start};

#[derive(Clone, Copy, PartialEq)]
enum Sums {
    EveryStep,
    OnlyAtSwaps,
}

fn disc(count: u32, seed: u32) -> String {
    format!("preset=spiral&gas=0&solver=tree&bodies={count}&seed={seed}")
}

fn summing(mut runner: Runner, sums: Sums) -> Runner {
    galaxy(&mut runner).gpu_simulation().solver.tree().unwrap().sums_only_at_swaps =
        sums == Sums::OnlyAtSwaps;
    runner
}

fn drift(pairs: &str, steps: u32, sums: Sums) -> f64 {
    let mut runner = summing(start(pairs), sums);
    run(&mut runner, steps);
    assert!(readout(&runner, "tree-swaps") >= f64::from(steps / 20));
    readout(&runner, "energy-drift").abs()
}

/// Runs twins up to the step on which only one of them gets its new shape. Returns the difference between
/// their kinetic energies after that step, as a share of either.
fn energy_of_swap(pairs: &str, swap: u32, sums: Sums) -> f64 {
    let mut twins = [swap, swap - 1].map(|swaps| summing(start_with_swaps(pairs, swaps), sums));
    while readout(&twins[0], "tree-swaps") < swap.into() {
        twins.iter_mut().for_each(Runner::step);
    }
    let [swapped, unswapped] = twins.each_mut().map(bodies);
    assert!(swapped != unswapped, "the swap changed no force");
    let [with, without] = [swapped, unswapped]
        .map(|bodies| bodies.iter().map(|body| body.mass * body.velocity.length_squared()).sum::<f64>());
    (with / without - 1.0).abs()
}

fn worst_swap(count: u32, swaps: [u32; 3], sums: Sums) -> f64 {
    let energies =
        swaps.into_iter().zip(SEEDS).map(|(swap, seed)| energy_of_swap(&disc(count, seed), swap, sums));
    energies.fold(0.0, f64::max)
}

#[test]
fn a_swap_adds_no_kinetic_energy_and_one_after_stale_sums_does() {
    check("kinetic energy added by a swap", worst_swap(4096, [1, 2, 3], Sums::EveryStep), ..1e-5);
    check("the same in the control", worst_swap(4096, [1, 2, 3], Sums::OnlyAtSwaps), 1e-5..);
}

#[test]
fn energy_is_conserved_across_swaps() {
    check("drift in 400 steps", drift(&disc(4096, 2), 400, Sums::EveryStep), ..1e-3);
}

#[test]
fn control_stale_sums_do_not_conserve_energy() {
    check("the control's drift in 400 steps", drift(&disc(4096, 2), 400, Sums::OnlyAtSwaps), 1e-3..);
}

#[test]
#[ignore]
fn long_no_swap_adds_kinetic_energy() {
    for count in [25_000, 1 << 20] {
        let worst = |sums| worst_swap(count, [1, 20, 100], sums);
        check(&format!("{count} bodies: kinetic energy added by a swap"), worst(Sums::EveryStep), ..1e-5);
        check("the same in the control", worst(Sums::OnlyAtSwaps), 1e-5..);
    }
}

#[test]
#[ignore]
fn long_energy_is_conserved_for_a_gigayear() {
    for seed in SEEDS {
        for (count, limit) in [(25_000, 1e-3), (1 << 20, 5e-4)] {
            let pairs = disc(count, seed);
            check(&format!("{pairs}: drift in 1 Gyr"), drift(&pairs, 2000, Sums::EveryStep), ..limit);
        }
        check("the control's, at 25,000", drift(&disc(25_000, seed), 2000, Sums::OnlyAtSwaps), 1e-3..);
    }
}
