//! Dropping, drawing, throwing and erasing floats, and keeping them in links and saved runs.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::fluid::floats::{self, MOST_FLOATS, MOST_POINTS};
use glam::{Vec2, vec2};

use super::{WIDE, drag, link_of, liquid, pose, press, release, run_for, samples, set, start, start_on};
use crate::checkpoints::{checkpoint, resume_on};
use crate::support::{self, check, readout};

fn still(on: Processor, pairs: &str) -> Runner {
    start_on(on, WIDE, &format!("preset=still&particles=2000&height=1&{pairs}"))
}

fn marks(runner: &Runner) -> String {
    runner.scene.documents().into_iter().find(|(key, _)| *key == "floats").unwrap().1
}

fn tap(runner: &mut Runner, place: Vec2) {
    press(runner, 0, place);
    release(runner, 0);
}

fn each_shape_is_dropped_and_travels_in_the_link(on: Processor) {
    let mut runner = still(on, "tool=float");
    for (pairs, x) in [("shape=ball", 0.15), ("shape=box&density=700", 0.4), ("shape=boat&density=300", 0.85)]
    {
        set(&mut runner, pairs);
        tap(&mut runner, vec2(x, 0.6));
    }
    assert_eq!(marks(&runner), "1o400,150,600,125b700,400,600,173,106,0h300,850,600,360,144");
    let mut copy = support::start_on(on, &link_of(&runner));
    for runner in [&mut runner, &mut copy] {
        run_for(runner, 0.1);
        check("the ball's fall, m", (0.6 - pose(runner, 0).0.y).into(), 0.048..0.056);
    }
    assert_eq!(marks(&copy), marks(&runner));
}

fn an_edit_leaves_the_other_floats_where_they_are(on: Processor) {
    let mut runner = still(on, "tool=erase&floats=1o400,200,800,120o400,600,800,120o400,1000,900,120");
    run_for(&mut runner, 0.2);
    let before = [0, 1, 2].map(|index| pose(&mut runner, index));
    tap(&mut runner, before[1].0);
    support::run(&mut runner, 0);
    assert_eq!(marks(&runner), "1o400,200,800,120o400,1000,900,120");
    assert_eq!([0, 1].map(|index| pose(&mut runner, index)), [before[0], before[2]]);
    liquid(&mut runner).undo();
    support::run(&mut runner, 0);
    assert_eq!([0, 2].map(|index| pose(&mut runner, index)), [before[0], before[2]]);
    assert!(pose(&mut runner, 1).0.distance(vec2(0.6, 0.8)) < 1e-3);
}

fn a_float_is_picked_up_and_thrown(on: Processor) {
    let mut runner = still(on, "floats=1b600,200,420,160,100,0");
    run_for(&mut runner, 0.5);
    let grip = pose(&mut runner, 0).0;
    press(&mut runner, 0, grip);
    drag(&mut runner, 0, vec2(0.2, 0.8));
    run_for(&mut runner, 0.5);
    check("distance to the hand, m", pose(&mut runner, 0).0.distance(vec2(0.2, 0.8)).into(), ..0.01);
    // At 2 m/s.
    for step in 1..=18 {
        drag(&mut runner, 0, vec2(0.2 + step as f32 / 60.0, 0.8));
        support::run(&mut runner, 1);
    }
    release(&mut runner, 0);
    let from = pose(&mut runner, 0).0;
    run_for(&mut runner, 0.2);
    check("its speed in flight, m/s", f64::from(pose(&mut runner, 0).0.x - from.x) / 0.2, 1.8..2.2);
}

fn a_drawn_ring_is_filled_and_a_drawn_cup_is_not(on: Processor) {
    let weight_of = |turns: f32| {
        let mut runner = still(on, "tool=float&shape=drawn&density=500");
        let place = |step: u32| {
            vec2(0.6, 0.7) - 0.2 * Vec2::from_angle(turns * std::f32::consts::TAU * step as f32 / 90.0)
        };
        press(&mut runner, 0, place(0));
        (1..=90).for_each(|step| drag(&mut runner, 0, place(step)));
        support::run(&mut runner, 1);
        release(&mut runner, 0);
        support::run(&mut runner, 1);
        assert_eq!(floats::parse(&marks(&runner)).unwrap().len(), 1);
        let sim = &liquid(&mut runner).sim;
        let (radius, is_filled) = (0.2 + sim.thinnest_radius(), sim.float_at(vec2(0.6, 0.62), 0.0).is_some());
        assert_eq!(super::walls(&runner), "");
        (
            readout(&runner, "float-weight") / f64::from(4905.0 * std::f32::consts::PI * radius * radius),
            is_filled,
        )
    };
    let [(disc, is_disc_filled), (cup, is_cup_filled)] = [0.98, 0.5].map(weight_of);
    check("the ring's weight over a disc's", disc, 0.96..1.0);
    check("the cup's, which counts its air", cup, 0.5..0.65);
    assert!(is_disc_filled && !is_cup_filled);
}

fn a_saved_run_goes_on_with_its_floats(on: Processor) {
    let mut runner = start(on, "preset=boat&particles=2000");
    run_for(&mut runner, 0.4);
    let saved = checkpoint(&mut runner);
    let other = if on == Processor::Gpu { Processor::Cpu } else { Processor::Gpu };
    let [mut same, mut other] = [on, other].map(|on| resume_on(on, &saved));
    [&mut runner, &mut same, &mut other].into_iter().for_each(|runner| support::run(runner, 6));
    assert_eq!(samples(&mut same), samples(&mut runner));
    for index in 0..3 {
        assert_eq!(pose(&mut same, index), pose(&mut runner, index));
        let apart = pose(&mut other, index).0.distance(pose(&mut runner, index).0);
        check("difference between the engines, m", apart.into(), ..5e-4);
    }
}

crate::support::on_both_engines!(
    each_shape_is_dropped_and_travels_in_the_link,
    an_edit_leaves_the_other_floats_where_they_are,
    a_float_is_picked_up_and_thrown,
    a_drawn_ring_is_filled_and_a_drawn_cup_is_not,
    a_saved_run_goes_on_with_its_floats,
);

#[test]
fn a_full_tank_says_so() {
    let mut runner = still(Processor::Cpu, "tool=float&brush=0.5");
    (0..=MOST_FLOATS).for_each(|number| tap(&mut runner, vec2(0.1 + 0.12 * number as f32, 0.7)));
    assert_eq!(floats::parse(&marks(&runner)).unwrap().len(), MOST_FLOATS);
    assert_eq!(runner.scene.take_notices(), ["A tank holds 8 floats. Erase one to add another."]);
}

#[test]
fn marks_are_read_as_typed_and_bad_ones_are_named() {
    let clean = "1o400,150,600,125b700,400,600,173,106,30h300,850,600,360,144p500,10,100,100,200,150";
    assert_eq!(floats::write(&floats::parse(&clean.to_uppercase().replace(',', ", ")).unwrap()), clean);
    let too_long = format!("1p500,10{}", ",100".repeat(2 * MOST_POINTS + 2));
    for bad in
        ["1o400,150,600", "1o0,150,600,125", "1b700,400,600,0,106,30", "1p500,10,100", "1x1", &too_long]
    {
        assert!(floats::parse(bad).unwrap_err().contains("is not a ball"), "{bad}");
    }
    assert!(floats::parse("2o400,150,600,125").unwrap_err().contains("version"));
    assert!(floats::parse(&format!("1{}", "o400,150,600,125".repeat(9))).unwrap_err().contains("limit of 8"));
}

#[test]
fn no_mark_upsets_a_run() {
    let odd = [
        "o5,0,0,1",
        "o4000,4000,4000,4000",
        "b5,600,200,4000,1,360",
        "h5,600,300,1,4000",
        "p5,30,600,200,600,200",
    ];
    let piled = "o5,600,200,100".repeat(MOST_FLOATS);
    for on in [Processor::Gpu, Processor::Cpu] {
        for marks in odd.into_iter().chain([piled.as_str()]) {
            let mut runner = start(on, &format!("preset=still&particles=1000&floats=1{marks}"));
            run_for(&mut runner, 0.25);
            assert!(pose(&mut runner, 0).0.is_finite(), "{marks}");
            assert!(
                samples(&mut runner).iter().all(|sample| (sample.position + sample.velocity).is_finite()),
                "{marks}"
            );
            assert_eq!(readout(&runner, "particles"), 1000.0, "{marks}");
        }
    }
}
