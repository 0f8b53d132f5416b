//! Tests of the dash scene.

mod cli;
mod editor;
mod formats;
mod game;
mod mechanics;
mod music;
mod picture;
mod practice;
mod rules;
mod solver;
mod timing;

use std::rc::Rc;

use freefall::runner::Runner;
use freefall::scenes::dash::Dash;
use freefall_model::input::Input;
use freefall_model::scenes::dash::level::{Kind, Level, Object, code, file};
use freefall_model::scenes::dash::presses::Presses;
use freefall_model::scenes::dash::rules::course::Course;
use freefall_model::scenes::dash::rules::{Player, Tick};
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::support;

const CLASSIC_WIN: &str =
    "0,142,243,336,492,586,795,856,976,1085,1335,1444,1615,1732,1964,2025,2200,2294,2559";

/// From the lines of a level file, joined with `;`.
fn level(objects: &str) -> Level {
    file::read(&format!("freefall-dash 1\n{}\nend", objects.replace(';', "\n"))).unwrap()
}

fn course(objects: &str) -> Rc<Course> {
    Rc::new(Course::new(level(objects)))
}

fn built_in(name: &str) -> Rc<Course> {
    Rc::new(Course::new(Level::from_link(name).unwrap()))
}

fn link_to(level: &Level) -> String {
    format!("scene=dash&level={}", code::write(level))
}

/// Objects of every kind at any height, up to `furthest` grid points along.
fn random_level(random: &mut Pcg64Mcg, count: usize, furthest: i32) -> Level {
    let object = |_| Object {
        x: random.random_range(0..=furthest),
        y: random.random_range(0..=138),
        kind: Kind::ALL[random.random_range(0..Kind::ALL.len())].0,
    };
    Level::new("", 0, (0..count).map(object).collect())
}

fn presses(text: &str) -> Presses {
    Presses::parse(text).unwrap()
}

/// The player after each tick of a run, to its end. Tick `n` is at index `n - 1`.
fn run(course: &Course, presses: &Presses) -> Vec<(Player, Tick)> {
    let mut player = Player::start(course);
    let mut ticks = Vec::new();
    loop {
        let tick = player.step(course, presses.button(player.tick));
        ticks.push((player, tick));
        if tick.crashed || tick.finished {
            return ticks;
        }
    }
}

fn wins(course: &Course, presses: &Presses) -> bool {
    run(course, presses).last().unwrap().1.finished
}

/// How many ticks had finished before each jump from the floor.
fn jumps(ticks: &[(Player, Tick)]) -> Vec<u32> {
    ticks.iter().filter(|(_, tick)| tick.jumped).map(|(player, _)| player.tick - 1).collect()
}

fn dash(runner: &mut Runner) -> &mut Dash {
    runner.scene_as().unwrap()
}

fn press(pointer: i32, at: Vec2) -> Input {
    Input::Press { pointer, at, secondary: false }
}

fn tap(runner: &mut Runner) {
    runner.scene.input(&press(1, Vec2::ZERO));
    runner.scene.input(&Input::Release { pointer: 1 });
}

/// Presses and releases each of the keys in turn.
fn key(runner: &mut Runner, codes: &str) {
    for code in codes.split(' ') {
        runner.scene.input(&Input::KeyDown { code: code.into(), shift: false, repeat: false });
        runner.scene.input(&Input::KeyUp { code: code.into() });
    }
}

/// Steps the scene, tapping after each of the listed numbers of ticks.
fn play(runner: &mut Runner, taps: &str, ticks: u32) {
    let taps = presses(taps);
    for tick in 0..ticks {
        if taps.button(tick).pressed {
            tap(runner);
        }
        runner.step();
    }
}

fn start_classic() -> Runner {
    support::start("scene=dash")
}
