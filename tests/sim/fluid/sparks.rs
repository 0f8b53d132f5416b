//! Properties of the sparks, each over at least 100 seeded cases.

use std::f32::consts::TAU;

use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall::scenes::fluid::sparks::{Spark, Sparks};
use freefall_model::engine::Processor;
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::fluid::tools::Tool;
use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{UPRIGHT, mean, run_for, set, start};
use crate::support::{PICTURE, check, gpu, host_on, picture, seeded, settings};

const CASES: usize = 100;
/// Not a multiple of the workgroup's size.
const COUNT: usize = 150;
const DT: f32 = 1.0 / 120.0;

fn start_sparks(on: Processor) -> Runner {
    start(on, &format!("mode=sparks&particles={COUNT}"))
}

fn read(runner: &mut Runner) -> Vec<Spark> {
    runner.scene_as::<Sparks>().unwrap().sim.read()
}

fn write(runner: &mut Runner, sparks: &[Spark]) {
    runner.scene_as::<Sparks>().unwrap().sim.write(bytemuck::cast_slice(sparks));
}

fn stepped(runner: &mut Runner, sparks: &[Spark]) -> Vec<Spark> {
    write(runner, sparks);
    runner.step();
    read(runner)
}

fn within(random: &mut Pcg64Mcg, size: Vec2) -> Vec2 {
    vec2(random.random(), random.random()) * size
}

fn heading(random: &mut Pcg64Mcg) -> Vec2 {
    Vec2::from_angle(random.random_range(0.0..TAU))
}

fn resize_at_random(runner: &mut Runner, random: &mut Pcg64Mcg) -> Vec2 {
    let arena = 20.0 + within(random, vec2(3000.0, 2000.0));
    runner.scene.resize(&Viewport::uncovered(arena));
    arena
}

fn sparks_start_and_stay_in_bounds_and_under_the_top_speed(on: Processor) {
    let mut random = seeded(1);
    for case in 0..CASES {
        let link = format!("scene=fluid&mode=sparks&particles={COUNT}&seed={case}");
        let mut runner = Runner::start(&host_on(on), &settings(&link));
        let arena = resize_at_random(&mut runner, &mut random);
        let (gravity, tilt) = (random.random_range(0..=10), random.random_range(-180..180));
        set(&mut runner, &format!("gravity={gravity}&tilt={tilt}&push=1e{}", case % 9));
        freefall::native::prepare(&mut runner, |_| {});
        runner.input(
            0.0,
            Input::Press { pointer: 1, at: within(&mut random, arena), secondary: case % 2 == 0 },
        );
        for steps in [0, 1, 20] {
            (0..steps).for_each(|_| runner.step());
            let sparks = read(&mut runner);
            for spark in &sparks {
                assert_eq!(spark.position.clamp(Vec2::ZERO, arena), spark.position, "case {case}");
                assert!(spark.velocity.length() <= 800.01, "case {case}: {spark:?}");
            }
            assert!(steps > 0 || sparks.iter().any(|spark| spark.position.cmpgt(arena / 2.0).all()));
        }
    }
}

fn a_step_is_gravity_then_the_clamp_then_the_move_then_the_bounce(on: Processor) {
    let (mut runner, mut random) = (start_sparks(on), seeded(2));
    let (mut bounces, mut clamps) = (0, 0);
    for _ in 0..CASES {
        let arena = resize_at_random(&mut runner, &mut random);
        let tilt = random.random_range(-180..180);
        set(&mut runner, &format!("tilt={tilt}"));
        let (sine, cosine) = (tilt as f32).to_radians().sin_cos();
        let spark = |_| Spark {
            // A third lie on a wall.
            position: (within(&mut random, 1.2 * arena) - 0.1 * arena).clamp(Vec2::ZERO, arena),
            velocity: heading(&mut random) * random.random_range(0.0..1200.0),
        };
        let before: Vec<_> = (0..COUNT).map(spark).collect();
        for (before, after) in before.iter().zip(stepped(&mut runner, &before)) {
            let free = before.velocity + 600.0 * vec2(sine, -cosine) * DT;
            clamps += usize::from(free.length() > 800.0);
            let mut velocity = free.clamp_length_max(800.0);
            let mut position = before.position + velocity * DT;
            for axis in 0..2 {
                if !(0.0..=arena[axis]).contains(&position[axis]) {
                    position[axis] = position[axis].clamp(0.0, arena[axis]);
                    velocity[axis] *= -0.9;
                    bounces += 1;
                }
            }
            assert!(after.position.abs_diff_eq(position, 1e-3), "{before:?} became {after:?}");
            assert!(after.velocity.abs_diff_eq(velocity, 1e-2), "{before:?} became {after:?}");
        }
    }
    assert!(bounces > 1000 && clamps > 1000, "{bounces} bounces and {clamps} clamps");
}

fn the_push_falls_as_one_over_distance_and_ends_at_200_px(on: Processor) {
    let (mut runner, mut random) = (start_sparks(on), seeded(3));
    runner.scene.resize(&Viewport::uncovered(Vec2::splat(1000.0)));
    for case in 0..CASES {
        let (push, pulls) = (random.random_range(3_000..200_000), case % 4 == 0);
        set(&mut runner, &format!("gravity=0&push={push}"));
        let at = 300.0 + within(&mut random, Vec2::splat(400.0));
        runner.input(0.0, Input::Press { pointer: 1, at, secondary: pulls });
        let centre = vec2(at.x, 1000.0 - at.y);
        let offsets: Vec<_> =
            (0..COUNT).map(|rank| heading(&mut random) * (3.0 + 1.9 * rank as f32)).collect();
        let before: Vec<_> =
            offsets.iter().map(|offset| Spark { position: centre + offset, velocity: Vec2::ZERO }).collect();
        for (offset, after) in offsets.iter().zip(stepped(&mut runner, &before)) {
            let (away, distance) = offset.normalize_and_length();
            let strength = if distance < 200.0 { push as f32 / distance } else { 0.0 };
            let expected = if pulls { -away } else { away } * strength * DT;
            assert!(
                after.velocity.distance(expected) <= 1e-3 * expected.length(),
                "{after:?} at {distance} px"
            );
        }
    }
}

#[test]
fn sparks_are_drawn_only_where_nothing_covers_them() {
    let mut runner = start(Processor::Gpu, "mode=sparks&particles=2000");
    let whole = Offscreen::viewport(PICTURE);
    let (clear_min, clear_max) = (vec2(0.2, 0.1) * whole.size, vec2(0.7, 0.5) * whole.size);
    runner.scene.resize(&Viewport { clear_min, clear_max, ..whole });
    for seconds in [0.0, 2.0] {
        run_for(&mut runner, seconds);
        let lit = (0..).zip(picture(&mut runner)).filter(|(_, pixel)| pixel[2] > 60);
        let places = lit.map(|(index, _)| UVec2::new(index % PICTURE.x, index / PICTURE.x).as_vec2());
        let (low, high) = places.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        // In pixels, with room for the glow and for the streak of a spark that has just bounced.
        let scale = PICTURE.as_vec2() / whole.size;
        assert!(low.abs_diff_eq(clear_min * scale, 12.0), "{low} after {seconds} s");
        assert!(high.abs_diff_eq(clear_max * scale, 12.0), "{high} after {seconds} s");
    }
}

fn a_finger_with_the_pull_tool_lifts_sparks_off_the_floor(on: Processor) {
    let mut runner = start_sparks(on);
    let (clear_min, clear_max) = (vec2(10.0, 90.0), vec2(380.0, 400.0));
    runner.scene.resize(&Viewport { clear_min, clear_max, ..Viewport::uncovered(UPRIGHT) });
    let resting = |rank| Spark { position: vec2(110.0 + rank as f32, 0.0), velocity: Vec2::ZERO };
    let mut height_under = |tool| {
        write(&mut runner, &(0..COUNT).map(resting).collect::<Vec<_>>());
        runner.scene_as::<Sparks>().unwrap().picked_tool = tool;
        runner.input(0.0, Input::Press { pointer: 1, at: vec2(195.0, 300.0), secondary: false });
        run_for(&mut runner, 0.5);
        mean(read(&mut runner).iter().map(|spark| spark.position.y))
    };
    check("mean height in px under a push", height_under(None), ..5.0);
    check("and under a pull 100 px up", height_under(Some(Tool::Pull)), 50.0..200.0);
}

/// A spark on the centre of a pixel of the picture.
fn spark_on(pixel: UVec2, speed: f32) -> Spark {
    let arena = Offscreen::viewport(PICTURE).size;
    let point = (pixel.as_vec2() + 0.5) / PICTURE.as_vec2() * arena;
    Spark { position: vec2(point.x, arena.y - point.y), velocity: speed * Vec2::X }
}

fn colour_at(pixels: &[[u8; 4]], pixel: UVec2) -> Vec3 {
    Vec3::from_slice(&pixels[(pixel.y * PICTURE.x + pixel.x) as usize].map(|level| f32::from(level) / 255.0))
}

#[test]
fn colours_run_from_cyan_to_purple_and_no_further() {
    let (mut runner, mut random) = (start(Processor::Gpu, "mode=sparks&particles=600"), seeded(4));
    let case = |rank: u32| (UVec2::new(rank % 20, rank / 20) * 16 + 8, random.random_range(0.0..1000.0));
    let cases: Vec<(UVec2, f32)> = (0..200).map(case).collect();
    // Three on one pixel make it opaque.
    write(
        &mut runner,
        &cases.iter().flat_map(|&(pixel, speed)| [spark_on(pixel, speed); 3]).collect::<Vec<_>>(),
    );
    let pixels = picture(&mut runner);
    for (pixel, speed) in cases {
        let t = (speed / 800.0).min(1.0);
        let expected = vec3(0.0, 1.0, 1.0).lerp(vec3(0.9, 0.3, 1.0), t) * (0.5 + 0.5 * t);
        let found = colour_at(&pixels, pixel);
        assert!(found.abs_diff_eq(expected, 0.01), "{found} at {speed} px/s, not {expected}");
    }
}

#[test]
fn a_new_theme_shows_while_paused() {
    let (mut runner, pixel) = (start_sparks(Processor::Gpu), UVec2::new(100, 100));
    write(&mut runner, &[spark_on(pixel, 0.0); COUNT]);
    picture(&mut runner);
    set(&mut runner, "theme=ember");
    let found = colour_at(&picture(&mut runner), pixel);
    assert!(found.abs_diff_eq(0.5 * vec3(1.0, 0.2, 0.03), 0.01), "{found}");
}

#[test]
fn trails_fade_alike_at_any_refresh_rate_and_all_the_way_to_black() {
    let pixel = UVec2::new(100, 100);
    for steps_per_frame in [1, 2, 4] {
        let (mut runner, canvas) = (start_sparks(Processor::Gpu), Offscreen::new(&gpu(), PICTURE));
        set(&mut runner, "gravity=0");
        write(&mut runner, &[spark_on(pixel, 800.0); COUNT]);
        runner.scene.draw(&canvas.frame());
        write(&mut runner, &[spark_on(UVec2::ZERO, 0.0); COUNT]);
        let mut blue_after = |steps: u32, steps_per_frame: u32| {
            for _ in 0..steps / steps_per_frame {
                (0..steps_per_frame).for_each(|_| runner.step());
                runner.scene.draw(&canvas.frame());
            }
            colour_at(&canvas.pixels(), pixel).z
        };
        let faded = blue_after(20, steps_per_frame);
        assert!((faded - 0.95f32.powi(10)).abs() < 0.01, "{faded} at {steps_per_frame} steps a frame");
        assert_eq!(blue_after(200, 20), 0.0);
    }
}

crate::support::on_both_engines!(
    sparks_start_and_stay_in_bounds_and_under_the_top_speed,
    a_step_is_gravity_then_the_clamp_then_the_move_then_the_bounce,
    the_push_falls_as_one_over_distance_and_ends_at_200_px,
    a_finger_with_the_pull_tool_lifts_sparks_off_the_floor,
);
