//! The liquid against experiment and theory, measured from the particles themselves.

use std::f64::consts::{PI, TAU};

use freefall::runner::Runner;
use freefall_model::engine::Processor;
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
fn dam_break_misses(on: Processor, pairs: &str) -> [f64; 2] {
    const WIDTH: f64 = 0.4;
    let mut runner = start(on, &format!("preset=dam-break&{pairs}"));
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

fn check_dam_break(on: Processor, particles: u32) {
    let [of_particles, of_chart] = dam_break_misses(on, &format!("particles={particles}"));
    check(&format!("dam break of {particles}: worst miss of the particles' front"), of_particles, ..0.1);
    check(&format!("dam break of {particles}: worst miss of the chart's front"), of_chart, ..0.1);
}

/// From the times at which the centre of mass crosses the middle of the tank, over two periods.
fn slosh_miss(on: Processor, pairs: &str) -> f64 {
    let mut runner = start(on, &format!("preset=slosh&{pairs}"));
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

fn check_slosh(on: Processor, particles: u32) {
    let miss = slosh_miss(on, &format!("particles={particles}"));
    check(&format!("slosh of {particles}: period against theory"), miss, -0.05..0.05);
}

/// Twice the height of the centre of mass.
fn depth(runner: &mut Runner) -> f64 {
    2.0 * mean(samples(runner).iter().map(|sample| sample.position.y))
}

fn check_rest(on: Processor, preset: &str, true_depth: f64, particles: u32, seconds: f32) {
    let what = format!("{preset} of {particles} after {seconds} s");
    let mut runner = start(on, &format!("preset={preset}&particles={particles}"));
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
fn change_after_shaking(on: Processor, pairs: &str, true_depth: f64, settling: f32) -> f64 {
    let mut runner = start(on, pairs);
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

fn check_shaking(on: Processor, preset: &str, true_depth: f64, particles: u32, settling: f32) {
    let change =
        change_after_shaking(on, &format!("preset={preset}&particles={particles}"), true_depth, settling);
    check(&format!("{preset} of {particles}, {settling} s after shaking: change of height"), change, ..0.03);
}

fn the_dam_break_follows_martin_and_moyce(on: Processor) {
    check_dam_break(on, 2_500);
    check_dam_break(on, 10_000);
}

fn control_a_dam_break_under_stronger_gravity_misses(on: Processor) {
    check("miss at 1.5 g", dam_break_misses(on, "particles=2500&gravity=1.5")[0], 0.1..);
}

fn the_chart_keeps_the_gravity_that_the_dam_broke_under(on: Processor) {
    // As on a phone that leans back with Tilt on.
    let mut runner = start(on, "preset=dam-break&particles=2500");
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

fn the_chart_says_when_a_run_is_not_the_experiment(on: Processor) {
    for (change, cause) in
        [("tilt=10", "straight down"), ("gravity=2", "changed"), ("walls=1w9,900,0", "wall")]
    {
        let mut runner = start(on, "preset=dam-break&particles=500");
        runner.step();
        set(&mut runner, change);
        runner.step();
        let caveat = liquid(&mut runner).dam_log.caveat();
        assert!(caveat.is_some_and(|caveat| caveat.contains(cause)), "{change}: {caveat:?}");
    }
}

fn sloshing_has_the_period_of_theory(on: Processor) {
    check_slosh(on, 5_000);
}

fn the_glass_damps_a_wave_at_the_rate_that_is_set(on: Processor) {
    let energy_after = |drag: f64| {
        let mut runner = start(on, &format!("preset=slosh&particles=2500&drag={drag}"));
        // A period and a quarter, when all of the wave's energy is kinetic.
        run_for(&mut runner, 1.475);
        readout(&runner, "kinetic-energy")
    };
    check("rate of decay at drag=0.5", (energy_after(0.0) / energy_after(0.5)).ln() / 1.475, 0.45..0.55);
}

fn still_water_stays_still_and_hydrostatic(on: Processor) {
    check_rest(on, "still", 0.4, 5_000, 3.0);
}

fn shaken_water_settles_to_its_height(on: Processor) {
    check_shaking(on, "still", 0.4, 3_000, 15.0);
}

/// 100 cells deep, where plain relaxation collapses.
fn a_shaken_deep_tank_settles_to_its_height(on: Processor) {
    check_shaking(on, "deep", 1.0, 24_000, 3.0);
}

fn control_without_volume_correction_shaken_water_shrinks(on: Processor) {
    let change = change_after_shaking(on, "preset=still&particles=3000&restoration=0", 0.4, 15.0);
    check("change of height", change, 0.03..);
}

fn a_drop_falls_at_g(on: Processor) {
    let mut runner = start(on, "preset=hourglass&walls=&particles=2000");
    support::run(&mut runner, STEPS_PER_SECOND / 4);
    let speed = -mean(samples(&mut runner).iter().map(|sample| sample.velocity.y));
    check("acceleration in m/s²", speed / 0.25, 9.7..9.9);
}

macro_rules! long_runs {
    ($module:ident, $particles:literal, $rest:literal) => {
        mod $module {
            use super::Processor;

            fn dam_break(on: Processor) {
                super::check_dam_break(on, $particles);
            }

            fn slosh(on: Processor) {
                super::check_slosh(on, $particles);
            }

            fn rest(on: Processor) {
                super::check_rest(on, "still", 0.4, $particles, $rest);
            }

            fn shaking(on: Processor) {
                super::check_shaking(on, "still", 0.4, $particles, 15.0);
            }

            fn deep_shaking(on: Processor) {
                super::check_shaking(on, "deep", 1.0, $particles, 15.0);
            }

            crate::support::on_both_engines!(
                #[ignore = "a long run"]
                dam_break,
                #[ignore = "a long run"]
                slosh,
                #[ignore = "a long run"]
                rest,
                #[ignore = "a long run"]
                shaking,
                #[ignore = "a long run"]
                deep_shaking,
            );
        }
    };
}

long_runs!(forty_thousand, 40_000, 60.0);
long_runs!(a_million, 1_000_000, 10.0);

crate::support::on_both_engines!(
    the_dam_break_follows_martin_and_moyce,
    control_a_dam_break_under_stronger_gravity_misses,
    the_chart_keeps_the_gravity_that_the_dam_broke_under,
    the_chart_says_when_a_run_is_not_the_experiment,
    sloshing_has_the_period_of_theory,
    the_glass_damps_a_wave_at_the_rate_that_is_set,
    still_water_stays_still_and_hydrostatic,
    shaken_water_settles_to_its_height,
    a_shaken_deep_tank_settles_to_its_height,
    control_without_volume_correction_shaken_water_shrinks,
    a_drop_falls_at_g,
);
