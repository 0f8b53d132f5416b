//! What is on screen: the camera's promises, and the real shader's pixels.

use freefall::native;
use freefall_model::input::Viewport;
use freefall_model::scenes::dash::camera::Camera;
use freefall_model::scenes::dash::level::built_in::ALL;
use freefall_model::scenes::dash::rules::in_units;
use glam::vec2;

use super::*;
use crate::support::PICTURE;

/// With a notch and a home bar where an iPhone has them.
fn phones() -> Vec<Viewport> {
    let sizes = [vec2(320.0, 568.0), vec2(390.0, 844.0), vec2(360.0, 900.0), vec2(820.0, 1180.0)];
    let notched = |size: Vec2, min, max: Vec2| Viewport {
        size,
        clear_min: min,
        clear_max: size - max,
        reduced_motion: false,
    };
    let both_ways = |size: Vec2| {
        [
            notched(size, vec2(0.0, 47.0), vec2(0.0, 34.0)),
            notched(vec2(size.y, size.x), vec2(47.0, 0.0), vec2(47.0, 21.0)),
        ]
    };
    sizes.into_iter().flat_map(both_ways).collect()
}

#[test]
fn every_phone_sees_one_and_a_half_seconds_ahead_unstretched_and_clear_of_its_notch() {
    for (level, viewport) in
        ALL.iter().flat_map(|level| phones().into_iter().map(move |phone| (level, phone)))
    {
        let course = built_in(level.key);
        let camera = Camera::following(&viewport, &course, 50.0);
        let reach = 0.36 + 1.5 * in_units(course.top_speed * 120);
        for point in [vec2(50.0 - 0.36, 0.0), vec2(50.0 + reach, 6.9)].map(|point| camera.to_screen(point)) {
            assert_eq!(point, point.clamp(viewport.clear_min, viewport.clear_max), "{viewport:?}");
        }
        let square = camera.to_screen(vec2(51.0, 0.0)) - camera.to_screen(vec2(50.0, 1.0));
        assert!((square.x - square.y).abs() < 1e-3);
    }
}

#[test]
fn a_landscape_screen_is_ten_units_high_with_the_player_at_3_1() {
    let camera = Camera::following(&Viewport::uncovered(vec2(1600.0, 900.0)), &built_in("classic"), 3.1);
    assert!(camera.min.abs_diff_eq(vec2(0.0, -1.3), 1e-4) && (camera.size().y - 10.0).abs() < 1e-4);
}

fn on_gpu(level: &Level) -> Runner {
    let host = native::repeatable_host(Some(support::gpu()));
    support::ready(Runner::start(&host, &support::settings(&link_to(level))))
}

#[test]
fn the_shader_paints_the_player_a_spike_and_a_block_where_they_are() {
    let mut runner = on_gpu(&level("spike 8; block 10"));
    let (pixels, camera) = (support::picture(&mut runner), dash(&mut runner).camera());
    let at = |x, y| {
        let pixel =
            (camera.to_screen(vec2(x, y)) / (camera.size() * camera.scale) * PICTURE.as_vec2()).as_uvec2();
        pixels[(pixel.y * PICTURE.x + pixel.x) as usize].map(i32::from)
    };
    let [red, green, blue, _] = at(3.1 + 0.22, 0.36 + 0.22);
    assert!((red - 0xff).abs() + (green - 0xc4).abs() + (blue - 0x5c).abs() <= 3, "the player is gold");
    assert!(at(8.3, 0.25)[0] > 2 * at(8.3, 0.25)[1], "the spike is red");
    assert!(at(10.7, 1.125)[2] > 200 && at(11.1, 0.3)[2] < 80, "the block is dark with a bright edge");
    assert!(at(6.0, 7.0)[..3].iter().all(|channel| *channel < 60), "the sky is dark");
}

#[test]
fn a_crowd_outgrows_the_vertex_buffer_and_is_still_drawn() {
    let crowd = random_level(&mut support::seeded(1), 10_000, 250);
    let mut runner = on_gpu(&crowd);
    assert!((20_000..60_000).contains(&runner.scene.triangles(1.0).len()));
    let lit = |runner| support::picture(runner).iter().filter(|pixel| pixel[0] > 128).count();
    assert!(lit(&mut runner) > 10 * lit(&mut on_gpu(&level(""))));
}

#[test]
fn motion_is_interpolated_between_ticks() {
    let mut runner = start_classic();
    play(&mut runner, "0", 20);
    // The last triangles are the player's.
    let mut height = |blend| {
        runner.scene.triangles(blend).iter().rev().take(24).map(|corner| corner.position.y).sum::<f32>()
            / 24.0
    };
    let [start, middle, end] = [0.0, 0.5, 1.0].map(&mut height);
    assert!(start - end > 1.0 && (middle - start.midpoint(end)).abs() < 0.05);
}

#[test]
fn reduced_motion_stills_the_scenery_and_the_crash() {
    let moves = |reduced_motion| {
        let mut runner = start_classic();
        runner.scene.resize(&Viewport { reduced_motion, ..Viewport::uncovered(vec2(844.0, 390.0)) });
        play(&mut runner, "0", 160);
        let [before, after] = [(); 2].map(|()| {
            play(&mut runner, "", 7);
            runner.scene.triangles(1.0).iter().map(|corner| corner.position).collect::<Vec<_>>()
        });
        before != after
    };
    assert_eq!([false, true].map(moves), [true, false]);
}

#[test]
fn every_corner_is_finite_in_every_state() {
    for (seed, viewport) in (0..).zip(phones()) {
        for level in [random_level(&mut support::seeded(seed), 30, 600), level("fly 5; orb 8")] {
            let mut runner = support::start(&link_to(&level));
            runner.scene.resize(&viewport);
            for _ in 0..120 {
                assert!(runner.scene.triangles(0.0).iter().all(|corner| corner.position.is_finite()));
                play(&mut runner, "0", 7);
            }
        }
    }
}
