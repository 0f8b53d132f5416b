//! Thin walls, sealed pockets, extreme settings, resizing and repeatability.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::input::Viewport;
use freefall_model::scenes::fluid::INFO;
use freefall_model::settings::{Kind, Value};
use glam::{Vec2, vec2};

use super::{drag, liquid, mean, press, release, run_for, samples, set, shake, start};
use crate::support;
use crate::support::{check, readout};

#[track_caller]
fn assert_sound(runner: &mut Runner, count: usize) {
    let (size, samples) = (liquid(runner).sim.size(), samples(runner));
    assert_eq!(samples.len(), count, "{:?}", runner.settings());
    for sample in samples {
        let is_inside = sample.position.cmpge(Vec2::ZERO).all() && sample.position.cmple(size).all();
        assert!(is_inside && sample.velocity.is_finite(), "{sample:?} under {:?}", runner.settings());
    }
    for (key, figure) in runner.scene.readouts() {
        assert!(figure.number().unwrap().is_finite(), "{key} under {:?}", runner.settings());
    }
}

/// How many particles get past a wall from the floor to the ceiling, thrown and stirred against it.
fn leaked(on: Processor, walls: &str, particles: u32) -> usize {
    let mut runner = start(
        on,
        &format!("preset=dam-break&particles={particles}&height=1&walls={walls}&gravity=3&tilt=60"),
    );
    run_for(&mut runner, 0.5);
    set(&mut runner, "gravity=10&tool=push&brush=3");
    press(&mut runner, 0, vec2(0.7, 0.2));
    run_for(&mut runner, 0.5);
    set(&mut runner, "gravity=3&tool=stir");
    press(&mut runner, 0, vec2(0.1, 0.1));
    drag(&mut runner, 0, vec2(1.9, 0.3));
    shake(&mut runner, 1.0);
    samples(&mut runner).iter().filter(|sample| sample.position.x > 0.8 + 0.37 * sample.position.y).count()
}

/// 1 mm is the least that a link can hold.
const THIN_WALL: &str = "1w1,800,0,1170,1000";

fn nothing_crosses_the_thinnest_wall(on: Processor) {
    assert_eq!(leaked(on, THIN_WALL, 3_000), 0);
}

fn control_liquid_crosses_a_wall_with_a_gap(on: Processor) {
    assert!(leaked(on, "1w1,837,100,1170,1000", 3_000) > 100);
}

fn nothing_of_a_million_crosses_the_thinnest_wall(on: Processor) {
    check("particles of 1,000,000 past a wall of 2 mm", leaked(on, THIN_WALL, 1_000_000) as f64, ..=0.0);
}

fn a_sealed_full_pocket_stays_finite_and_sealed(on: Processor) {
    // What the walls displace overfills it, and a source inside tries to add more.
    let walls = "1w1,400,100,700,100,700,300,400,300,400,100s10,550,200,0,100,0";
    let mut runner = start(on, &format!("preset=still&particles=3000&walls={walls}"));
    let outside = |runner: &mut Runner| {
        let offsets = samples(runner).into_iter().map(|sample| (sample.position - vec2(0.55, 0.2)).abs());
        offsets.filter(|offset| offset.x > 0.15 || offset.y > 0.1).count()
    };
    support::run(&mut runner, 4);
    let at_first = outside(&mut runner);
    shake(&mut runner, 1.0);
    run_for(&mut runner, 1.0);
    let count = readout(&runner, "particles") as usize;
    assert_sound(&mut runner, count);
    assert_eq!(outside(&mut runner), at_first);
}

fn a_tank_that_is_all_wall_stays_finite(on: Processor) {
    let mut runner =
        start(on, "preset=still&particles=1000&height=0.65&walls=1w250,0,150,1200,150w250,0,550,1200,550");
    support::run(&mut runner, 20);
    assert_sound(&mut runner, 1000);
}

fn every_setting_at_its_extremes_stays_finite(on: Processor) {
    let limits: Vec<_> = (INFO.params.iter())
        .filter_map(|param| match param.kind {
            Kind::Number(range) if param.live => Some((param.key, range.limit)),
            _ => None,
        })
        .collect();
    let one_at_a_time = limits.iter().flat_map(|&(key, ends)| ends.map(|end| vec![(key, end)]));
    let all_at_once = [0, 1].map(|end| limits.iter().map(|&(key, ends)| (key, ends[end])).collect());
    for (case, extremes) in one_at_a_time.chain(all_at_once).enumerate() {
        let count = [100, 1000][case % 2];
        let mut runner = start(
            on,
            &format!("preset=oil-and-water&particles={count}&tool={}", ["stir", "push", "pull"][case % 3]),
        );
        let mut settings = runner.settings().clone();
        extremes.into_iter().for_each(|(key, end)| settings.set_value(key, Value::Number(end)));
        runner.configure(&settings);
        press(&mut runner, 0, vec2(0.5, 0.1));
        drag(&mut runner, 0, vec2(-3.0, 0.3));
        support::run(&mut runner, 10);
        drag(&mut runner, 0, vec2(0.4, 0.2));
        support::run(&mut runner, 30);
        assert_sound(&mut runner, count);
    }
}

fn turning_the_phone_loses_no_liquid(on: Processor) {
    let mut runner = start(on, "preset=still&particles=3000&tilt=180");
    let [upright, sideways] = [vec2(390.0, 844.0), vec2(844.0, 390.0)].map(Viewport::uncovered);
    // The water lies on the high ceiling when the screen turns.
    runner.scene.resize(&upright);
    run_for(&mut runner, 1.0);
    assert!(mean(samples(&mut runner).iter().map(|sample| sample.position.y)) > 1.0);
    runner.scene.resize(&sideways);
    set(&mut runner, "tilt=0");
    run_for(&mut runner, 4.0);
    assert_sound(&mut runner, 3000);
    check(
        "depth over its true value",
        2.0 * mean(samples(&mut runner).iter().map(|sample| sample.position.y)) / 0.4,
        0.97..1.03,
    );
    for size in [Vec2::ONE, vec2(5000.0, 1.0), vec2(1.0, 5000.0)] {
        runner.scene.resize(&Viewport::uncovered(size));
        support::run(&mut runner, 2);
        assert_sound(&mut runner, 3000);
    }
}

fn a_run_repeats_exactly_and_the_seed_changes_it(on: Processor) {
    let end_of = |seed: u32| {
        let mut runner = start(on, &format!("preset=fountain&particles=2000&seed={seed}"));
        press(&mut runner, 0, vec2(0.2, 0.1));
        drag(&mut runner, 0, vec2(0.4, 0.1));
        release(&mut runner, 0);
        support::run(&mut runner, 50);
        samples(&mut runner)
    };
    let first = end_of(1);
    assert!(first == end_of(1));
    assert!(first != end_of(2));
}

#[test]
fn the_command_line_saves_metres_from_the_lower_left_corner() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("dam.csv");
    let link = "scene=fluid&preset=dam-break&particles=2000";
    let output = support::freefall(&["run", link, "--steps", "0", "--save", path.to_str().unwrap()]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["particles"], 2000);
    let table = std::fs::read_to_string(path).unwrap();
    let mut lines = table.lines();
    assert_eq!(lines.next(), Some("x,y,vx,vy"));
    let rows: Vec<Vec<f32>> =
        lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    assert_eq!(rows.len(), 2000);
    check("mean x", mean(rows.iter().map(|row| row[0])), 0.199..0.201);
    check("mean y", mean(rows.iter().map(|row| row[1])), 0.399..0.401);
}

crate::support::on_both_engines!(
    nothing_crosses_the_thinnest_wall,
    control_liquid_crosses_a_wall_with_a_gap,
    #[ignore = "a long run"]
    nothing_of_a_million_crosses_the_thinnest_wall,
    a_sealed_full_pocket_stays_finite_and_sealed,
    a_tank_that_is_all_wall_stays_finite,
    every_setting_at_its_extremes_stays_finite,
    turning_the_phone_loses_no_liquid,
    a_run_repeats_exactly_and_the_seed_changes_it,
);
