//! Fingers on the sky, with a clock that the test turns.

use std::cell::Cell;

use freefall::host::Host;
use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::input::Input;
use freefall_model::scenes;
use freefall_model::scenes::orbits::Command;
use freefall_model::scenes::orbits::hand::Tool;
use glam::{DVec3, Vec2, vec2};

use super::{body, flat, now, orbits, send, shape};
use crate::support::{check, host_on, readout, ready, settings, software_picture};

thread_local! {
    static CLOCK: Cell<f64> = const { Cell::new(0.0) };
}

/// Each reading takes 10 µs.
fn in_a_page(pairs: &str) -> Runner {
    let host = Host { clock: Some(|| CLOCK.replace(CLOCK.get() + 1e-5)), ..host_on(Processor::Cpu) };
    ready(Runner::start(&host, &settings(&format!("scene=orbits&{pairs}"))))
}

fn frame(runner: &mut Runner) {
    CLOCK.set(CLOCK.get() + 1.0 / 60.0);
    runner.advance(CLOCK.get(), u32::MAX);
}

fn pixel(runner: &mut Runner, x: f64, y: f64) -> Vec2 {
    orbits(runner).camera.lens().project(DVec3::new(x, y, 0.0)).unwrap().0.as_vec2()
}

/// Presses at `from`, and moves by `way` over so many frames.
fn drag(runner: &mut Runner, from: Vec2, way: Vec2, frames: u8) {
    runner.input(0.0, Input::Press { pointer: 1, at: from, secondary: false });
    for moved in 1..=frames {
        frame(runner);
        runner.input(0.0, Input::Move { pointer: 1, at: from + way * f32::from(moved) / f32::from(frames) });
    }
}

fn lift(runner: &mut Runner) {
    runner.input(0.0, Input::Release { pointer: 1 });
}

fn tap(runner: &mut Runner, x: f64, y: f64) {
    let at = pixel(runner, x, y);
    drag(runner, at, Vec2::ZERO, 0);
    lift(runner);
}

/// A star, and a planet at 1 au.
fn built() -> Runner {
    let mut runner = in_a_page("preset=empty&paused=1&camera=0,90,2");
    tap(&mut runner, 0.0, 0.0);
    tap(&mut runner, 1.0, 0.0);
    send(&mut runner, Command::Take(Tool::Move));
    runner
}

#[test]
fn two_taps_make_a_star_and_a_planet_on_a_circle() {
    let system = now(&mut built());
    let [axis, eccentricity] = shape(&system, "Planet 1");
    assert!(body(&system, "Star 1").mass == 1.0 && (axis - 1.0).abs() < 1e-5 && eccentricity < 1e-12);
}

#[test]
fn a_slow_drag_moves_a_body_and_a_quick_one_flings_it() {
    for (frames, is_fling) in [(40, false), (4, true)] {
        let mut runner = built();
        let (before, [from, to]) = (now(&mut runner), [1.0, 1.5].map(|x| pixel(&mut runner, x, 0.0)));
        drag(&mut runner, from, to - from, frames);
        lift(&mut runner);
        let (planet, old) = (now(&mut runner).bodies.remove(1), &before.bodies[1]);
        assert!(planet.position.distance(DVec3::X * 1.5) < 1e-5);
        assert!(
            if is_fling { planet.velocity.normalize().x > 0.999 } else { planet.velocity == old.velocity },
            "{planet:?}"
        );
    }
}

#[test]
fn dragging_the_arrow_aims_the_body_and_draws_the_path_ahead() {
    let mut runner = built();
    let (before, planet) = (now(&mut runner), pixel(&mut runner, 1.0, 0.0));
    // The path is the only white on the far side of the star.
    let lit = |runner: &mut Runner| {
        let (picture, width) = (software_picture(runner, true), crate::support::PICTURE.x as usize);
        picture.iter().enumerate().filter(|(at, pixel)| at % width < width / 2 - 20 && pixel[2] > 60).count()
    };
    let unlit = lit(&mut runner);
    // At 1 au, in a view of ±2, the arrow is 60 px × √1.2 long.
    drag(&mut runner, planet - vec2(0.0, 65.7), vec2(0.0, 13.1), 10);
    frame(&mut runner);
    assert!(lit(&mut runner) > unlit + 20 && now(&mut runner) == before);
    lift(&mut runner);
    let after = now(&mut runner);
    assert_eq!(after.bodies[1].position, before.bodies[1].position);
    check(
        "speed, over what it was",
        after.bodies[1].velocity.length() / before.bodies[1].velocity.length(),
        0.79..0.81,
    );
}

#[test]
fn a_second_finger_or_a_cancelled_one_leaves_the_body_alone_and_time_waits_for_the_first() {
    for interruption in [
        Input::Press { pointer: 2, at: Vec2::ONE, secondary: false },
        Input::Cancel { pointer: 1 },
        Input::Blur,
    ] {
        let mut runner = built();
        runner.configure(&runner.settings().with("paused=0"));
        let (before, planet) = (now(&mut runner), pixel(&mut runner, 1.0, 0.0));
        drag(&mut runner, planet, Vec2::splat(30.0), 9);
        runner.input(0.0, interruption);
        lift(&mut runner);
        assert_eq!(now(&mut runner), before);
        (0..2).for_each(|_| frame(&mut runner));
        assert!(runner.scene.time() > 0.0);
    }
}

#[test]
fn a_frame_keeps_to_its_budget_at_any_pace_and_counts_only_the_steps_achieved() {
    let binary = flat(&[[1.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0, 0.0, 1.0]]);
    let mut runner = in_a_page(&format!("units=nbody&pace=1e12&{binary}"));
    (0..10).for_each(|_| frame(&mut runner));
    check(
        "integrator steps a frame, where 35 ms are 3,500",
        readout(&runner, "integrator-steps") / 9.0,
        900.0..=3500.0,
    );
    assert!(runner.steps() <= 2 && runner.scene.time() < 1e4);

    let (then, from) = (CLOCK.get(), runner.scene.time());
    (0..60).for_each(|_| frame(&mut runner));
    let achieved = (runner.scene.time() - from) / (CLOCK.get() - then);
    let scenes::Status::Orbits(status) = runner.scene.status() else { unreachable!() };
    check("the pace shown over that achieved", status.lagging_pace.unwrap() / achieved, 0.95..1.05);
}
