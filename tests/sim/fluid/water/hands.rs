//! The tools, the link, saved runs and the command line.

use freefall::runner::Runner;
use freefall_model::input::Input;
use freefall_model::scenes::fluid::water::things::{self, Kind};
use glam::{Vec2, Vec3, vec2, vec3};

use super::super::{link_of, mean, run_for};
use super::{pose, samples, start, water};
use crate::checkpoints::{checkpoint, resume};
use crate::support::{self, check, readout};

fn point(runner: &mut Runner, place: Vec3) -> Vec2 {
    water(runner).sight().point(place)
}

/// Drags a finger between two places in `steps` steps.
fn stroke(runner: &mut Runner, from: Vec3, to: Vec3, steps: u32) {
    let [from, to] = [from, to].map(|place| point(runner, place));
    runner.input(0.0, Input::Press { pointer: 0, at: from, secondary: false });
    for step in 1..=steps {
        runner.input(0.0, Input::Move { pointer: 0, at: from.lerp(to, step as f32 / steps as f32) });
        runner.step();
    }
    runner.input(0.0, Input::Release { pointer: 0 });
    support::run(runner, 0);
}

fn still(pairs: &str) -> Runner {
    start(&format!("preset=still&particles=5000&{pairs}"))
}

#[test]
fn a_finger_stirs_the_water_under_it_and_beside_the_tank_turns_the_view() {
    let mut runner = still("");
    stroke(&mut runner, vec3(0.2, 0.35, 0.4), vec3(0.4, 0.35, 0.4), 12);
    let near = |place: Vec3, samples: &[[Vec3; 2]]| {
        mean(samples.iter().filter(|[at, _]| at.distance(place) < 0.08).map(|[_, velocity]| velocity.x))
    };
    let samples = samples(&mut runner);
    check("under the finger, m/s", near(vec3(0.38, 0.35, 0.4), &samples), 0.4..);
    check("far from it, m/s", near(vec3(1.0, 0.2, 0.3), &samples).abs(), ..0.1);
    assert!(!link_of(&runner).contains("camera"));

    runner.input(0.0, Input::Press { pointer: 1, at: vec2(5.0, 5.0), secondary: false });
    runner.input(0.0, Input::Move { pointer: 1, at: vec2(105.0, 5.0) });
    assert!(link_of(&runner).contains("camera=354,27,"), "{}", link_of(&runner));
}

#[test]
fn pouring_and_draining_change_the_count_and_can_be_undone() {
    for (tool, limits) in [("pour", 5040.0..5400.0), ("drain", 4000.0..4900.0)] {
        let mut runner = still(&format!("tool={tool}"));
        stroke(&mut runner, vec3(0.6, 0.4, 0.3), vec3(0.6, 0.4, 0.3), 20);
        check(tool, readout(&runner, "particles"), limits);
        water(&mut runner).undo();
        support::run(&mut runner, 0);
        assert_eq!(readout(&runner, "particles"), 5000.0);
    }
}

#[test]
fn a_block_keeps_water_out_and_travels_in_the_link() {
    let mut runner = still("tool=wall");
    stroke(&mut runner, vec3(0.5, 0.0, 0.2), vec3(0.7, 0.0, 0.4), 4);
    run_for(&mut runner, 0.5);
    let block = water(&mut runner).sim.things()[0];
    assert!(
        block.kind == Kind::Block && block.centre.with_y(0.0).distance(vec3(0.6, 0.0, 0.3)) < 0.01,
        "{block:?}"
    );
    let is_inside = |[at, _]: &&[Vec3; 2]| (*at - block.centre).abs().cmplt(block.size / 2.0 - 0.001).all();
    assert_eq!(samples(&mut runner).iter().filter(is_inside).count(), 0);
    assert_eq!(water(&mut support::start(&link_of(&runner))).sim.things(), [block]);
    water(&mut runner).undo();
    assert_eq!(water(&mut runner).sim.things(), []);
}

#[test]
fn a_float_is_dropped_carried_and_erased_and_the_others_stay_where_they_are() {
    let mut runner = still("tool=float&shape=box&density=300&solids=1o200,520,300,160,300");
    run_for(&mut runner, 0.6);
    let before = pose(&mut runner, 0).0;
    stroke(&mut runner, vec3(0.9, 0.4, 0.3), vec3(0.9, 0.4, 0.3), 0);
    assert_eq!(pose(&mut runner, 0).0, before);
    assert_eq!(water(&mut runner).sim.things()[1].density, 300.0);
    check("dropped at x, m", pose(&mut runner, 1).0.x.into(), 0.85..0.95);

    stroke(&mut runner, before, vec3(0.5, 0.53, 0.3), 40);
    check("carried to x, m", pose(&mut runner, 0).0.x.into(), 0.4..0.55);

    super::super::set(&mut runner, "tool=erase");
    let [ball, other] = [0, 1].map(|index| pose(&mut runner, index).0);
    stroke(&mut runner, ball, ball, 0);
    assert_eq!((water(&mut runner).sim.things().len(), pose(&mut runner, 0).0), (1, other));
}

#[test]
fn bad_solids_are_named() {
    let text = "1k100,200,30,40,50o1,2,3,40,500b1,2,3,4,5,6,2500,45";
    assert_eq!(things::write(&things::parse(&text.to_uppercase()).unwrap()), text);
    for (text, cause) in [
        ("2o1,2,3,40,500", "version"),
        ("1o1,2,3,40,0", "o1,2,3,40,0"),
        ("1k1,2,0,4,5", "is not a block"),
        ("1b1,2,3", "is not a block"),
        (&format!("1{}", "o1,2,3,40,500".repeat(13)), "limit of 12"),
    ] {
        assert!(things::parse(text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_saved_run_goes_on_bit_for_bit() {
    for preset in ["pool", "waves", "waterfall"] {
        let mut runner = start(&format!("preset={preset}&particles=3000"));
        support::run(&mut runner, 30);
        let mut resumed = resume(&checkpoint(&mut runner));
        [&mut runner, &mut resumed].into_iter().for_each(|runner| support::run(runner, 20));
        assert!(checkpoint(&mut runner) == checkpoint(&mut resumed), "{preset}");
    }
}

#[test]
fn the_command_line_saves_three_coordinates_and_refuses_the_cpu() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flood.csv");
    let link = "scene=fluid&preset=marin&particles=2000";
    let output = support::freefall(&[
        "run",
        &format!("{link}&engine=auto"),
        "--steps",
        "0",
        "--save",
        path.to_str().unwrap(),
    ]);
    assert!(output.status.success(), "{output:?}");
    let table = std::fs::read_to_string(path).unwrap();
    assert_eq!((table.lines().next(), table.lines().count()), (Some("x,y,z,vx,vy,vz"), 2001));
    for row in table.lines().skip(1) {
        let row: Vec<f32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        assert!((1.99..3.23).contains(&row[0]) && (0.0..0.551).contains(&row[1]), "{row:?}");
    }
    let refusal = support::freefall(&["run", &format!("{link}&engine=cpu")]);
    assert!(
        !refusal.status.success() && String::from_utf8_lossy(&refusal.stderr).contains("only on the GPU")
    );
}
