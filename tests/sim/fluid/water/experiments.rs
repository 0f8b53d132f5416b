//! The water against an experiment and against theory. Each has a short version and a long one.

use std::f32::consts::TAU;
use std::f64::consts::PI;

use freefall_model::scenes::fluid::water::layout::cell_index;
use freefall_model::scenes::fluid::water::marin;
use glam::UVec3;

use super::super::{mean, run_for, set};
use super::{centre_of_mass, samples, start, water};
use crate::support::{self, check, readout};

fn marin_with(count: u32) {
    let mut runner = start(&format!("preset=marin&particles={count}"));
    let mut squares = [0.0; 2];
    for tenths in 0..=30 {
        support::run(&mut runner, if tenths == 0 { 0 } else { 12 });
        for (gauge, key) in ["height-h2", "height-h4"].into_iter().enumerate() {
            squares[gauge] += (readout(&runner, key) - marin::measurements(gauge)[tenths].y).powi(2);
        }
    }
    let charted = water(&mut runner).sim.figures().heights.clone();
    assert_eq!((charted.len(), f64::from(charted[360].x)), (361, readout(&runner, "height-h2")));
    let [h2, h4] = squares.map(|sum| (sum / 31.0).sqrt());
    println!("{count} particles keep {:.4} of their volume", readout(&runner, "volume-kept"));
    check("rms miss at H4, m", h4, ..0.04);
    check("rms miss at H2, m", h2, ..0.04);
}

#[test]
fn marin_s_gauges_follow_the_measurements() {
    marin_with(40_000);
}

#[test]
#[ignore = "long"]
fn marin_s_gauges_follow_the_measurements_with_a_million() {
    marin_with(1_000_000);
}

fn stays_still(count: u32, seconds: f32) {
    let mut runner = start(&format!("preset=still&particles={count}"));
    run_for(&mut runner, seconds);
    let speed = mean(samples(&mut runner).iter().map(|[_, velocity]| velocity.length_squared())).sqrt();
    let sim = &water(&mut runner).sim;
    let (cells, pressures) = (sim.scale.cells, sim.store.solution.read());
    let mut worst = 0.0f32;
    for y in 0..(0.3 / sim.scale.cell) as u32 {
        let hydrostatic = 9810.0 * (0.4 - (y as f32 + 0.5) * sim.scale.cell);
        for (x, z) in (0..cells.x).flat_map(|x| (0..cells.z).map(move |z| (x, z))) {
            let pressure =
                pressures[cell_index(cells, UVec3::new(x, y, z)) as usize].x * sim.scale.pressure();
            worst = worst.max((pressure / hydrostatic - 1.0).abs());
        }
    }
    println!("rms speed {speed:.5} m/s, worst miss of ρgh {worst:.4}");
    check("change of height", centre_of_mass(&mut runner).y / 0.2 - 1.0, -0.01..0.01);
    check("rms speed, m/s", speed, ..0.01);
    check("worst miss of ρgh below the top quarter", worst.into(), ..0.05);
}

#[test]
fn still_water_stays_still() {
    stays_still(10_000, 2.0);
}

#[test]
#[ignore = "long"]
fn still_water_stays_still_for_half_a_minute() {
    stays_still(40_000, 30.0);
}

fn sloshes(count: u32, half_periods: usize) {
    let mut runner = start(&format!("preset=slosh&particles={count}"));
    let (mut crossings, mut before) = (Vec::new(), centre_of_mass(&mut runner).x - 0.5);
    while crossings.len() <= half_periods {
        assert!(runner.scene.time() < 20.0, "it does not slosh");
        support::run(&mut runner, 4);
        let now = centre_of_mass(&mut runner).x - 0.5;
        if now * before < 0.0 {
            crossings.push(runner.scene.time() - now / (now - before) / 30.0);
        }
        before = now;
    }
    let period = 2.0 * (crossings[half_periods] - crossings[0]) / half_periods as f64;
    let theory = 2.0 * PI / (9.81 * PI * (PI * 0.5).tanh()).sqrt();
    check("period over theory's", period / theory, 0.98..1.02);
}

#[test]
fn a_standing_wave_has_theory_s_period() {
    sloshes(10_000, 2);
}

#[test]
#[ignore = "long"]
fn a_standing_wave_keeps_theory_s_period() {
    sloshes(40_000, 8);
}

/// The height of the settled water tells its volume, whatever the readout says.
fn keeps_volume(count: u32, shaking: f32, settling: f32) {
    let mut runner = start(&format!("preset=still&particles={count}"));
    let mut lowest = 1.0f64;
    for turn in 0..(shaking * 20.0) as u32 {
        let time = turn as f32 / 20.0;
        let (tilt, gravity) = (50.0 * (TAU * 0.8 * time).sin(), 1.3 + 0.9 * (TAU * 1.9 * time).sin());
        set(&mut runner, &format!("tilt={tilt}&gravity={gravity}"));
        support::run(&mut runner, 6);
        lowest = lowest.min(readout(&runner, "volume-kept"));
    }
    check(
        "speed while shaken, m/s",
        mean(samples(&mut runner).iter().map(|[_, velocity]| velocity.length())),
        0.4..,
    );
    println!(
        "volume kept: {:.4} as the shaking ends, {lowest:.4} at the least",
        readout(&runner, "volume-kept")
    );
    // With no FLIP the waves die sooner.
    set(&mut runner, "tilt=0&gravity=1&flip=0");
    run_for(&mut runner, settling);
    check("height over the first", centre_of_mass(&mut runner).y / 0.2, 0.98..1.02);
    check("volume kept", readout(&runner, "volume-kept"), 0.98..1.02);
}

#[test]
fn shaken_water_keeps_its_volume() {
    keeps_volume(6_000, 2.0, 4.0);
}

#[test]
#[ignore = "long"]
fn water_keeps_its_volume_through_a_minute_of_splashing() {
    keeps_volume(40_000, 60.0, 12.0);
}
