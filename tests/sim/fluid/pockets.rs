//! Liquid that walls have sealed in must not disturb the rest.

use freefall::scenes::fluid::liquid::sim::Sample;
use glam::vec2;

use super::{mean, run_for, samples, set, start};
use crate::support::{check, readout};

fn rms_speed<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> f64 {
    mean(samples.into_iter().map(|sample| sample.velocity.length_squared())).sqrt()
}

#[test]
fn water_over_and_under_a_shelf_comes_to_rest() {
    let mut runner = start("preset=still&particles=3000&walls=1w20,0,200,1200,200");
    run_for(&mut runner, 4.0);
    check("rms speed in m/s", rms_speed(&samples(&mut runner)), ..0.01);
}

#[test]
fn a_tap_fills_a_sealed_box_and_waits_there_without_stirring_the_pool() {
    // The box is 0.3 m by 0.2 m inside, and hangs above the water.
    let (sides, tap) = ("w20,430,520,430,760,770,760,770,520", "s20,600,700,270,200,0");
    let mut runner = start(&format!("preset=still&particles=3000&height=1&walls=1{sides},430,520{tap}"));
    run_for(&mut runner, 3.0);
    let (boxed, pool): (Vec<_>, Vec<_>) =
        samples(&mut runner).into_iter().partition(|sample| sample.position.y > 0.5);
    let radius = f64::from(super::liquid(&mut runner).sim.thinnest_radius()).max(0.02);
    let (room, poured) = ((0.34 - 2.0 * radius) * (0.24 - 2.0 * radius), boxed.len() as f64 * 0.48 / 3000.0);
    check("liquid in the box over its room", poured / room, 0.97..1.03);
    check("the pool's rms speed in m/s", rms_speed(&pool), ..0.01);

    let before = readout(&runner, "particles");
    set(&mut runner, &format!("walls=1{sides}{tap}"));
    run_for(&mut runner, 0.2);
    check("particles poured once the box is open", readout(&runner, "particles") - before, 90.0..);
}

#[test]
fn a_pocket_that_reaches_air_by_a_winding_way_is_not_sealed() {
    // Shelves from alternate sides, and a tap beneath the lowest.
    let shelves = "w10,0,100,1100,100w10,100,200,1200,200w10,0,300,1100,300";
    let mut runner = start(&format!("preset=still&particles=3000&walls=1{shelves}s30,100,45,0,50,0"));
    run_for(&mut runner, 1.5);
    let poured = (readout(&runner, "particles") / 3000.0 - 1.0) * vec2(1.2, 0.4).element_product() as f64;
    check("poured over expected", poured / (2.0 * 0.0316 * 0.5 * 1.5), 0.95..1.05);
}
