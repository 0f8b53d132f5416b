use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::INFO;
use freefall_model::scenes::galaxy::body::{Body, Kind};
use glam::{DVec2, DVec3};

use super::{SEEDS, bodies, is_affordable, mean, of_kind, quantile, radius};
use crate::support::{check, on_both_engines, readout, run, start_on};

on_both_engines!(
    every_preset_runs,
    the_milky_way_rotates_as_observed,
    #[ignore]
    long_the_milky_way_rotates_as_observed,
    the_antennae_grow_two_tails,
    a_merger_merges,
    #[ignore]
    long_tails_grow_and_mergers_merge,
    #[ignore]
    long_the_barred_spiral_grows_a_bar,
);

fn every_preset_runs(on: Processor) {
    for preset in INFO.presets {
        let mut runner = start_on(on, &format!("preset={}&bodies=500", preset.key));
        run(&mut runner, 10);
        check(preset.key, readout(&runner, "energy-drift").abs(), ..2e-3);
    }
}

#[test]
fn a_body_is_the_same_at_any_count_and_another_with_another_seed() {
    let places = |pairs| {
        bodies(&mut start_on(Processor::Gpu, pairs))
            .iter()
            .take(200)
            .map(|body| body.position)
            .collect::<Vec<_>>()
    };
    assert_eq!(places("bodies=200"), places("bodies=900"));
    assert_ne!(places("bodies=200"), places("bodies=200&seed=2"));
}

fn milky_way_rotates_as_observed(on: Processor, count: u32, steps: u32, seed: u32) {
    let mut runner = start_on(on, &format!("preset=milky-way&bodies={count}&seed={seed}"));
    run(&mut runner, steps);
    let gas = of_kind(&bodies(&mut runner), Kind::Gas);
    // Eilers et al. (2019), in kpc and km/s.
    for (middle, observed) in
        [(6.23, 231.2), (8.19, 228.86), (10.26, 225.68), (12.25, 222.23), (13.74, 217.47)]
    {
        let ring = gas.iter().filter(|body| (radius(body) - middle).abs() < 0.75);
        let speed = mean(ring.map(|body| body.position.cross(body.velocity).z / radius(body)));
        check(&format!("Milky Way gas at {middle} kpc / Eilers et al."), speed / observed, 0.94..=1.06);
    }
}

fn the_milky_way_rotates_as_observed(on: Processor) {
    milky_way_rotates_as_observed(on, 8192, 60, 3);
}

fn long_the_milky_way_rotates_as_observed(on: Processor) {
    for seed in SEEDS {
        milky_way_rotates_as_observed(on, 25_000, 600, seed);
        if is_affordable(on, 262_144) {
            milky_way_rotates_as_observed(on, 262_144, 2000, seed);
        }
    }
}

fn members(bodies: &[Body], galaxy: u32) -> impl Iterator<Item = &Body> {
    bodies.iter().filter(move |body| body.life.tags >> 3 == galaxy)
}

fn nucleus(bodies: &[Body], galaxy: u32) -> DVec3 {
    let bulge = || members(bodies, galaxy).filter(|body| body.life == body.life.in_bulge());
    DVec3::from([0, 1, 2].map(|axis| quantile(bulge().map(|body| body.position[axis]), 0.5)))
}

/// For each galaxy: the share of its bodies over 30 kpc from both nuclei, and their mean direction.
fn tails(runner: &mut Runner) -> [(f64, DVec3); 2] {
    let bodies = bodies(runner);
    let nuclei = [0, 1].map(|galaxy| nucleus(&bodies, galaxy));
    [0, 1].map(|galaxy| {
        let places = members(&bodies, galaxy).map(|body| body.position);
        let far: Vec<_> =
            places.filter(|place| nuclei.iter().all(|nucleus| nucleus.distance(*place) > 30.0)).collect();
        (
            2.0 * far.len() as f64 / bodies.len() as f64,
            far.iter().map(|place| place.normalize()).sum::<DVec3>() / far.len() as f64,
        )
    })
}

fn antennae_grow_tails(on: Processor, pairs: &str, steps: u32) {
    let mut runner = start_on(on, &format!("preset=antennae&{pairs}"));
    run(&mut runner, steps);
    let [first, second] = tails(&mut runner);
    for (share, direction) in [first, second] {
        check("antennae: share of a galaxy in its tail", share, 0.02..);
        check("antennae: how far its bodies lie one way", direction.length(), 0.6..);
    }
    check("antennae: degrees between the tails", first.1.angle_between(second.1).to_degrees(), 60.0..);
    let mut control = start_on(on, &format!("preset=retrograde&{pairs}"));
    run(&mut control, steps);
    check("retrograde tail / antennae's", tails(&mut control)[0].0 / first.0, ..0.5);
}

fn the_antennae_grow_two_tails(on: Processor) {
    antennae_grow_tails(on, "bodies=1500&gas=0&dt=2&softening=0.4&seed=2", 200);
}

fn merges(on: Processor, pairs: &str, steps: u32, galaxies: u32) {
    let mut runner = start_on(on, pairs);
    run(&mut runner, steps);
    let bodies = bodies(&mut runner);
    let gap = (1..galaxies)
        .map(|galaxy| nucleus(&bodies, galaxy).distance(nucleus(&bodies, 0)))
        .fold(0.0, f64::max);
    check(&format!("{pairs}: kpc between the nuclei at {} Myr", readout(&runner, "time")), gap, ..1.5);
}

fn a_merger_merges(on: Processor) {
    merges(on, "preset=antennae&bodies=1000&bulge=0.6&gas=0&dt=2&softening=0.4", 1000, 2);
}

fn long_tails_grow_and_mergers_merge(on: Processor) {
    for seed in SEEDS {
        antennae_grow_tails(on, &format!("bodies=50000&seed={seed}"), 800);
        for preset in ["antennae", "andromeda", "retrograde", "minor-merger", "antennae&halo=live"] {
            merges(on, &format!("preset={preset}&bodies=25000&seed={seed}"), 6000, 2);
        }
        merges(on, &format!("preset=group&bodies=25000&seed={seed}"), 6000, 3);
    }
}

fn grows_a_bar(on: Processor, seed: u32) {
    let mut runner = start_on(on, &format!("preset=barred&bodies=50000&seed={seed}"));
    run(&mut runner, 1600);
    let bodies = bodies(&mut runner);
    // The disc's centre wanders up to a kpc from its halo's, which is the origin.
    let centre = DVec2::from([0, 1].map(|axis| quantile(bodies.iter().map(|body| body.position[axis]), 0.5)));
    let offsets = bodies.iter().map(|body| body.position.truncate() - centre);
    let inner: Vec<_> = offsets.filter(|offset| offset.length() < 5.0).collect();
    let sum: DVec2 = inner.iter().map(|offset| DVec2::from_angle(2.0 * offset.to_angle())).sum();
    check("bar strength within 5 kpc at 800 Myr", sum.length() / inner.len() as f64, 0.15..);
}

fn long_the_barred_spiral_grows_a_bar(on: Processor) {
    SEEDS.into_iter().for_each(|seed| grows_a_bar(on, seed));
}
