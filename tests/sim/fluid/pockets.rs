//! Liquid that walls have sealed in must not disturb the rest.

use freefall::runner::Runner;
use freefall_model::engine::Processor;

use super::{liquid, mean, run_for, samples, set, start};
use crate::support::{check, readout};

/// m², into `still` with 3,000 particles.
fn poured(runner: &Runner) -> f64 {
    (readout(runner, "particles") / 3000.0 - 1.0) * 1.2 * 0.4
}

fn water_over_and_under_a_shelf_comes_to_rest(on: Processor) {
    for (case, tap) in [("alone", ""), ("with a tap beneath", "s15,600,100,0,200,0")] {
        let mut runner = start(on, &format!("preset=still&particles=3000&walls=1w20,0,200,1200,200{tap}"));
        run_for(&mut runner, 4.0);
        let speed = mean(samples(&mut runner).iter().map(|sample| sample.velocity.length_squared())).sqrt();
        check(&format!("a shelf {case}: rms speed in m/s"), speed, ..0.01);
    }
}

fn a_tap_fills_a_sealed_box_and_then_waits(on: Processor) {
    // The box hangs above the water.
    let (sides, tap) = ("w20,430,520,430,760,770,760,770,520", "s20,600,700,270,200,0");
    let mut runner = start(on, &format!("preset=still&particles=3000&height=1&walls=1{sides},430,520{tap}"));
    run_for(&mut runner, 2.0);
    let radius = f64::from(liquid(&mut runner).sim.thinnest_radius()).max(0.02);
    let room = (0.34 - 2.0 * radius) * (0.24 - 2.0 * radius);
    check("poured over the box's room", poured(&runner) / room, 0.97..1.03);

    let before = readout(&runner, "particles");
    set(&mut runner, &format!("walls=1{sides}{tap}"));
    run_for(&mut runner, 0.2);
    check("particles poured once the box is open", readout(&runner, "particles") - before, 90.0..);
}

fn a_pocket_that_reaches_air_by_a_winding_way_is_not_sealed(on: Processor) {
    // Shelves from alternate sides, and a tap beneath the lowest.
    let shelves = "w10,0,100,1100,100w10,100,200,1200,200w10,0,300,1100,300";
    let mut runner = start(on, &format!("preset=still&particles=3000&walls=1{shelves}s40,100,45,0,40,0"));
    run_for(&mut runner, 1.5);
    check("poured over expected", poured(&runner) / (0.08 * 0.4 * 1.5), 0.99..1.01);
}

crate::support::on_both_engines!(
    water_over_and_under_a_shelf_comes_to_rest,
    a_tap_fills_a_sealed_box_and_then_waits,
    a_pocket_that_reaches_air_by_a_winding_way_is_not_sealed,
);
