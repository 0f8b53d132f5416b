//! The liquid against experiment and theory, measured from the particles themselves.

use std::f64::consts::{PI, TAU};

use freefall::runner::Runner;
use freefall_model::scenes::fluid::dam::EXPERIMENT;
use glam::{DVec2, vec2};

use super::{STEPS_PER_SECOND, liquid, mean, run_for, samples, set, shake, start};
use crate::support;
use crate::support::{check, readout};

const G: f64 = 9.81;

fn interpolate(curve: &[DVec2], x: f64) -> f64 {
    let pair = curve.windows(2).find(|pair| pair[1].x >= x).expect("the curve reaches this far");
    pair[0].y + (pair[1].y - pair[0].y) * (x - pair[0].x) / (pair[1].x - pair[0].x)
}

fn worst_miss(curve: &[DVec2]) -> f64 {
    EXPERIMENT.iter().map(|point| (interpolate(curve, point.x) / point.y - 1.0).abs()).fold(0.0, f64::max)
}

/// The worst misses of the particles' front, which leaves out one in a thousand as spray, and of the chart's.
fn dam_break_misses(pairs: &str) -> [f64; 2] {
    const WIDTH: f64 = 0.4;
    let mut runner = start(&format!("preset=dam-break&{pairs}"));
    let mut curve = Vec::new();
    for _ in 0..30 {
        let mut reaches: Vec<f32> = samples(&mut runner).iter().map(|sample| sample.position.x).collect();
        let rank = reaches.len() - 1 - reaches.len() / 1000;
        let front = *reaches.select_nth_unstable_by(rank, f32::total_cmp).1;
        curve.push(DVec2::new(
            runner.scene.time() * (2.0 * G / WIDTH).sqrt() + 0.175,
            f64::from(front) / WIDTH,
        ));
        support::run(&mut runner, 2);
    }
    [worst_miss(&curve), worst_miss(&liquid(&mut runner).front())]
}

fn check_dam_break(particles: u32) {
    let [of_particles, of_chart] = dam_break_misses(&format!("particles={particles}"));
    check(&format!("dam break of {particles}: worst miss of the particles' front"), of_particles, ..0.1);
    check(&format!("dam break of {particles}: worst miss of the chart's front"), of_chart, ..0.1);
}

/// From the times at which the centre of mass crosses the middle of the tank, over two periods.
fn slosh_miss(pairs: &str) -> f64 {
    let mut runner = start(&format!("preset=slosh&{pairs}"));
    let (mut crossings, mut last) = (Vec::new(), None::<DVec2>);
    while crossings.len() < 5 {
        let now = DVec2::new(
            runner.scene.time(),
            mean(samples(&mut runner).iter().map(|sample| sample.position.x)) - 0.5,
        );
        assert!(now.x < 5.0, "the water has stopped sloshing");
        if let Some(last) = last.replace(now).filter(|last| last.y * now.y < 0.0) {
            crossings.push(last.x + (now.x - last.x) * last.y / (last.y - now.y));
        }
        support::run(&mut runner, 6);
    }
    let theory = TAU / (G * PI * (PI * 0.5).tanh()).sqrt();
    (crossings[4] - crossings[0]) / 2.0 / theory - 1.0
}

fn check_slosh(particles: u32) {
    let miss = slosh_miss(&format!("particles={particles}"));
    check(&format!("slosh of {particles}: period against theory"), miss, -0.05..0.05);
}

/// Twice the height of the centre of mass.
fn depth(runner: &mut Runner) -> f64 {
    2.0 * mean(samples(runner).iter().map(|sample| sample.position.y))
}

fn check_rest(preset: &str, true_depth: f64, particles: u32, seconds: f32) {
    let what = format!("{preset} of {particles} after {seconds} s");
    let mut runner = start(&format!("preset={preset}&particles={particles}"));
    run_for(&mut runner, seconds);
    check(&format!("{what}: change of height"), depth(&mut runner) / true_depth - 1.0, -0.01..0.01);
    let speed = mean(samples(&mut runner).iter().map(|sample| sample.velocity.length_squared())).sqrt();
    check(&format!("{what}: rms speed in m/s"), speed, ..0.01);
    let pressures = liquid(&mut runner).sim.pressures_above(0.3);
    let at_depth = pressures.iter().filter(|(height, _)| f64::from(*height) < 0.75 * true_depth);
    let misses = at_depth
        .map(|&(height, pascals)| f64::from(pascals) / (1000.0 * G * (true_depth - f64::from(height))) - 1.0);
    check(&format!("{what}: worst miss of ρgh"), misses.map(f64::abs).reduce(f64::max).unwrap(), ..0.05);

    let area = f64::from(liquid(&mut runner).sim.size().x) * true_depth;
    check(&format!("{what}: volume readout"), readout(&runner, "volume") / area, 0.99..1.01);
    let energy = 1000.0 * G * area * true_depth / 2.0;
    check(&format!("{what}: energy readout"), readout(&runner, "energy") / energy, 0.99..1.01);
}

/// The change of height some seconds after three of hard shaking. What is left of the waves raises
/// the centre of mass twice in a period, so this is the worst over half of the longest.
fn change_after_shaking(pairs: &str, true_depth: f64, settling: f32) -> f64 {
    let mut runner = start(pairs);
    shake(&mut runner, 3.0);
    let highest = samples(&mut runner).iter().map(|sample| sample.position.y).fold(0.0, f32::max);
    assert!(f64::from(highest) > 1.2 * true_depth, "the shaking was not hard");
    run_for(&mut runner, settling);
    let change = |_| {
        run_for(&mut runner, 0.1);
        (depth(&mut runner) / true_depth - 1.0).abs()
    };
    (0..8).map(change).fold(0.0, f64::max)
}

fn check_shaking(preset: &str, true_depth: f64, particles: u32, settling: f32) {
    let change =
        change_after_shaking(&format!("preset={preset}&particles={particles}"), true_depth, settling);
    check(&format!("{preset} of {particles}, {settling} s after shaking: change of height"), change, ..0.03);
}

#[test]
fn the_dam_break_follows_martin_and_moyce() {
    [2_500, 10_000].into_iter().for_each(check_dam_break);
}

#[test]
fn control_a_dam_break_under_stronger_gravity_misses() {
    check("miss at 1.5 g", dam_break_misses("particles=2500&gravity=1.5")[0], 0.1..);
}

#[test]
fn the_chart_keeps_the_gravity_that_the_dam_broke_under() {
    // As on a phone that leans back with Tilt on.
    let mut runner = start("preset=dam-break&particles=2500");
    liquid(&mut runner).sensed_gravity = Some(vec2(0.0, -0.6));
    support::run(&mut runner, 80);
    let recorded = liquid(&mut runner).front();
    check("worst miss at 0.6 g", worst_miss(&recorded), ..0.1);

    set(&mut runner, "gravity=3");
    liquid(&mut runner).sensed_gravity = Some(vec2(1.0, 0.0));
    support::run(&mut runner, 2);
    assert_eq!(liquid(&mut runner).front(), recorded);
    assert_eq!(liquid(&mut runner).dam_log.caveat(), None);
}

#[test]
fn the_chart_says_when_a_run_is_not_the_experiment() {
    for (change, cause) in
        [("tilt=10", "straight down"), ("gravity=2", "changed"), ("walls=1w9,900,0", "wall")]
    {
        let mut runner = start("preset=dam-break&particles=500");
        runner.step();
        set(&mut runner, change);
        runner.step();
        let caveat = liquid(&mut runner).dam_log.caveat();
        assert!(caveat.is_some_and(|caveat| caveat.contains(cause)), "{change}: {caveat:?}");
    }
}

#[test]
fn sloshing_has_the_period_of_theory() {
    check_slosh(5_000);
}

#[test]
fn the_glass_damps_a_wave_at_the_rate_that_is_set() {
    let energy_after = |drag: f64| {
        let mut runner = start(&format!("preset=slosh&particles=2500&drag={drag}"));
        // A period and a quarter, when all of the wave's energy is kinetic.
        run_for(&mut runner, 1.475);
        readout(&runner, "kinetic-energy")
    };
    check("rate of decay at drag=0.5", (energy_after(0.0) / energy_after(0.5)).ln() / 1.475, 0.45..0.55);
}

#[test]
fn still_water_stays_still_and_hydrostatic() {
    check_rest("still", 0.4, 5_000, 3.0);
}

#[test]
fn shaken_water_settles_to_its_height() {
    check_shaking("still", 0.4, 3_000, 15.0);
}

/// 100 cells deep, where plain relaxation collapses.
#[test]
fn a_shaken_deep_tank_settles_to_its_height() {
    check_shaking("deep", 1.0, 24_000, 3.0);
}

#[test]
fn control_without_volume_correction_shaken_water_shrinks() {
    let change = change_after_shaking("preset=still&particles=3000&restoration=0", 0.4, 15.0);
    check("change of height", change, 0.03..);
}

#[test]
fn a_drop_falls_at_g() {
    let mut runner = start("preset=hourglass&walls=&particles=2000");
    support::run(&mut runner, STEPS_PER_SECOND / 4);
    let speed = -mean(samples(&mut runner).iter().map(|sample| sample.velocity.y));
    check("acceleration in m/s²", speed / 0.25, 9.7..9.9);
}

macro_rules! long_runs {
    ($module:ident, $particles:literal, $rest:literal) => {
        mod $module {
            #[test]
            #[ignore = "a long run"]
            fn dam_break() {
                super::check_dam_break($particles);
            }

            #[test]
            #[ignore = "a long run"]
            fn slosh() {
                super::check_slosh($particles);
            }

            #[test]
            #[ignore = "a long run"]
            fn rest() {
                super::check_rest("still", 0.4, $particles, $rest);
            }

            #[test]
            #[ignore = "a long run"]
            fn shaking() {
                super::check_shaking("still", 0.4, $particles, 15.0);
            }

            #[test]
            #[ignore = "a long run"]
            fn deep_shaking() {
                super::check_shaking("deep", 1.0, $particles, 15.0);
            }
        }
    };
}

long_runs!(forty_thousand, 40_000, 60.0);
long_runs!(a_million, 1_000_000, 10.0);
