//! What the views show, and where.

use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::fluid::INFO;
use glam::{Vec2, Vec3, vec2};

use super::{liquid, set, start};
use crate::support;
use crate::support::{PICTURE, picture};

/// The mean sRGB levels of 5 × 5 pixels at each place in the tank.
fn colours_at<const N: usize>(runner: &mut Runner, places: [Vec2; N]) -> [Vec3; N] {
    let pixels = picture(runner);
    places.map(|place| {
        let pixel = (liquid(runner).point(place) / Offscreen::viewport(PICTURE).size * PICTURE.as_vec2())
            .as_uvec2()
            - 2;
        let level = |near: u32| {
            pixels[((pixel.y + near / 5) * PICTURE.x + pixel.x + near % 5) as usize].map(f32::from)
        };
        (0..25).map(|near| Vec3::from_slice(&level(near))).sum::<Vec3>() / 25.0
    })
}

#[test]
fn water_is_blue_and_darker_with_depth_and_each_view_reads_true() {
    let mut runner = start(Processor::Gpu, "preset=still&particles=4000");
    support::run(&mut runner, 4);
    let places = [0.45, 0.35, 0.05].map(|height| vec2(0.65, height));
    let [air, shallow, deep] = colours_at(&mut runner, places);
    assert!(air.z < 60.0 && shallow.z > 2.0 * shallow.x && shallow.z > 150.0, "{air} over {shallow}");
    assert!(deep.z < 0.8 * shallow.z, "{shallow} over {deep}");

    // A new ceiling takes a new grid, which must not blank the map.
    set(&mut runner, "view=pressure&height=0.9");
    let [_, shallow, deep] = colours_at(&mut runner, places);
    assert!(deep.y > 1.5 * shallow.y, "{shallow} over {deep}");

    set(&mut runner, "view=speed");
    let [_, shallow, deep] = colours_at(&mut runner, places);
    assert!(deep.abs_diff_eq(shallow, 3.0) && deep.z > 90.0, "{shallow} over {deep}");

    set(&mut runner, "view=particles");
    let [air, _, deep] = colours_at(&mut runner, places);
    assert!(deep.z > air.z + 30.0, "{air} over {deep}");
}

#[test]
fn a_taps_marker_shows_its_liquid_and_its_aim() {
    let mut runner =
        start(Processor::Gpu, "preset=still&particles=1000&walls=1s40,300,520,0,400,0s40,900,520,180,400,1");
    let [water, oil] = colours_at(&mut runner, [vec2(0.3, 0.52), vec2(0.9, 0.52)]);
    assert!(water.z > 2.0 * water.x && oil.x > 2.0 * oil.z, "{water} and {oil}");
    let [ahead, behind] = colours_at(&mut runner, [vec2(0.36, 0.52), vec2(0.24, 0.52)]);
    assert!(ahead.x > behind.x + 20.0, "{ahead} ahead and {behind} behind");
}

#[test]
fn every_preset_but_the_calm_ones_opens_moving() {
    for preset in INFO.presets {
        let mut runner = start(Processor::Gpu, &format!("preset={}&particles=2500", preset.key));
        let before = picture(&mut runner);
        support::run(&mut runner, 24);
        let differs = |(one, other): &(&[u8; 4], [u8; 4])| one[2].abs_diff(other[2]) > 40;
        let changed = before.iter().zip(picture(&mut runner)).filter(differs).count();
        assert!(
            changed > 300 || ["still", "deep"].contains(&preset.key),
            "{}: {changed} pixels changed",
            preset.key
        );
    }
}
