use freefall_model::scenes::galaxy::body::Kind;
use glam::DVec3;

use super::{bodies, galaxy, turn};
use crate::support::{PICTURE, check, picture, run, start};

fn mean_colour(pixels: &[[u8; 4]]) -> DVec3 {
    pixels.iter().map(|pixel| DVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into())).sum::<DVec3>()
        / pixels.len() as f64
}

#[test]
fn brightness_does_not_depend_on_the_count_and_the_core_keeps_its_colour() {
    let [few, many] = [6000, 60_000].map(|count| picture(&mut start(&format!("bodies={count}"))));
    check(
        "mean level, 60,000 / 6,000 bodies",
        mean_colour(&many).element_sum() / mean_colour(&few).element_sum(),
        0.85..1.15,
    );
    for pixels in [few, many] {
        let core = mean_colour(&pixels[(PICTURE.y / 2 * PICTURE.x + PICTURE.x / 2 - 3) as usize..][..6]);
        assert!(core.x > 180.0 && core.x < 255.0 && core.z < core.x - 10.0, "{core}");
    }
}

#[test]
fn settled_gas_draws_a_dark_band_across_an_edge_on_disc() {
    let mut runner = start("bodies=12000&camera=0,0,5");
    let mut settled = bodies(&mut runner);
    for body in settled.iter_mut().filter(|body| body.life.kind() == Kind::Gas) {
        (body.position.z, body.life.density) = (0.3 * body.position.z, 0.05);
    }
    galaxy(&mut runner).gpu_simulation().bodies.write(0, &settled);
    let pixels = picture(&mut runner);
    let row = |y: u32| mean_colour(&pixels[(y * PICTURE.x + 160) as usize..][..160]).element_sum();
    let middle = PICTURE.y / 2;
    check("mid-plane / 0.4 kpc either side", row(middle) / row(middle - 12).min(row(middle + 12)), ..0.8);
}

#[test]
fn each_colouring_is_another_picture_and_pictures_repeat() {
    let mut runner = start("preset=antennae&bodies=2000");
    run(&mut runner, 1);
    let mut seen = vec![picture(&mut runner)];
    assert!(seen[0] == picture(&mut runner));
    for pairs in ["colour=age", "colour=speed", "colour=galaxy", "show-halo=1", "exposure=3"] {
        turn(&mut runner, pairs);
        let pixels = picture(&mut runner);
        assert!(seen.iter().all(|other| mean_colour(other).distance(mean_colour(&pixels)) > 0.2), "{pairs}");
        seen.push(pixels);
    }
}
