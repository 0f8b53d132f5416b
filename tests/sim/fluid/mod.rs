//! Tests of the fluid scene.

mod ceiling;
mod cpu_pictures;
mod drawing;
mod engines;
mod experiments;
mod float_tools;
mod floats;
mod pictures;
mod pockets;
mod quality;
mod robustness;
mod sketchbook;
mod sparks;
mod substances;
mod tools;
mod water;

use freefall::runner::Runner;
use freefall::scenes::fluid::liquid::Liquid;
use freefall_model::engine::Processor;
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::fluid::liquid::Sample;
use freefall_model::scenes::fluid::substance::{INKS, Ink, WATER, dye_for};
use freefall_model::settings::{Value, link};
use glam::{Vec2, vec2};

use crate::support;

const STEPS_PER_SECOND: u32 = 120;

fn start(on: Processor, pairs: &str) -> Runner {
    support::start_on(on, &format!("scene=fluid&{pairs}"))
}

/// CSS pixels.
const UPRIGHT: Vec2 = vec2(390.0, 844.0);
const WIDE: Vec2 = vec2(1100.0, 620.0);

fn start_on(on: Processor, screen: Vec2, pairs: &str) -> Runner {
    let mut runner = start(on, pairs);
    runner.scene.resize(&Viewport::uncovered(screen));
    runner
}

/// The pairs that the page's address would hold.
fn link_of(runner: &Runner) -> String {
    let mut settings = runner.settings().clone();
    runner.scene.documents().into_iter().for_each(|(key, text)| settings.set_value(key, Value::Text(text)));
    link::write(&settings)
}

fn run_for(runner: &mut Runner, seconds: f32) {
    support::run(runner, (seconds * STEPS_PER_SECOND as f32).round() as u32);
}

/// Changes live settings, written as in a link.
fn set(runner: &mut Runner, pairs: &str) {
    let mut settings = runner.settings().clone();
    for (key, text) in form_urlencoded::parse(pairs.as_bytes()) {
        settings.set_value(&key, settings.scene.param(&key).unwrap().parse(&text).unwrap());
    }
    runner.configure(&settings);
}

fn liquid(runner: &mut Runner) -> &mut Liquid {
    runner.scene_as().unwrap()
}

fn samples(runner: &mut Runner) -> Vec<Sample> {
    liquid(runner).sim.samples()
}

/// A float's centre of mass, and its own x axis.
fn pose(runner: &mut Runner, index: usize) -> (Vec2, Vec2) {
    liquid(runner).sim.poses().nth(index).unwrap()
}

/// How much of a particle of water is rose.
fn rose_share(sample: &Sample) -> f32 {
    sample.dye.x / dye_for(INKS[Ink::Rose as usize].ln(), WATER).x
}

fn walls(runner: &Runner) -> String {
    runner.scene.documents().remove(0).1
}

fn mean(values: impl IntoIterator<Item = f32>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + f64::from(value), count + 1));
    sum / f64::from(count)
}

/// Puts a finger on a place in the tank, in metres.
fn press(runner: &mut Runner, pointer: i32, place: Vec2) {
    let at = liquid(runner).point(place);
    runner.input(0.0, Input::Press { pointer, at, secondary: false });
}

fn drag(runner: &mut Runner, pointer: i32, place: Vec2) {
    let at = liquid(runner).point(place);
    runner.input(0.0, Input::Move { pointer, at });
}

fn release(runner: &mut Runner, pointer: i32) {
    runner.input(0.0, Input::Release { pointer });
}

fn draw_line(runner: &mut Runner, from: Vec2, to: Vec2) {
    press(runner, 0, from);
    drag(runner, 0, to);
    release(runner, 0);
}

/// Swings gravity by 2.5 g sideways at 2 Hz, and by 2 g up and down at 3 Hz.
fn shake(runner: &mut Runner, seconds: f32) {
    for step in 0..(seconds * STEPS_PER_SECOND as f32) as u32 {
        let turn = std::f32::consts::TAU * step as f32 / STEPS_PER_SECOND as f32;
        liquid(runner).sensed_gravity = Some(vec2(2.5 * (2.0 * turn).sin(), 2.0 * (3.0 * turn).sin() - 1.0));
        runner.step();
        if let Some(gpu) = support::gpu_of(runner).filter(|_| step % 16 == 0) {
            gpu.wait();
        }
    }
    liquid(runner).sensed_gravity = None;
}
