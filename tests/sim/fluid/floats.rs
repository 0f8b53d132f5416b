//! Floating bodies in 2D, against Archimedes. The preset `still` is 1.2 m long and 0.4 m deep.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::fluid::substance::{GRAVITY, OIL};
use glam::{Vec2, vec2};

use super::{WIDE, liquid, mean, pose, press, release, run_for, samples, set, shake, start, start_on};
use crate::support::{self, check, readout};

fn with_floats(on: Processor, count: u32, marks: &str) -> Runner {
    start(on, &format!("preset=still&particles={count}&drag=2&floats=1{marks}"))
}

/// The mean of a figure over a second, since what floats still bobs.
fn mean_of(runner: &mut Runner, figure: impl Fn(&mut Runner) -> f32) -> f64 {
    mean((0..20).map(|_| {
        support::run(runner, 6);
        figure(runner)
    }))
}

/// The depth of the water away from the first float, by the count of particles there.
fn water_level(runner: &mut Runner) -> f32 {
    let (scale, middle) = (liquid(runner).sim.scale, pose(runner, 0).0.x);
    let length = (middle - 0.3).max(0.0) + (0.9 - middle).max(0.0);
    let count = samples(runner).iter().filter(|sample| (sample.position.x - middle).abs() > 0.3).count();
    count as f32 * scale.particle_volume * scale.cell * scale.cell / length
}

/// The particles within a box about a float's centre.
fn count_inside(runner: &mut Runner, index: usize, half_size: Vec2) -> usize {
    let (centre, facing) = pose(runner, index);
    let own = |place: Vec2| facing.with_y(-facing.y).rotate(place - centre);
    samples(runner).iter().filter(|sample| own(sample.position).abs().cmplt(half_size).all()).count()
}

/// A box of 0.4 × 0.2 m.
fn displaces_its_weight(on: Processor, count: u32, density: u32, settling: f32) {
    let mut runner = with_floats(on, count, &format!("b{density},600,505,400,200,0"));
    run_for(&mut runner, settling);
    let draught = mean_of(&mut runner, |runner| water_level(runner) - (pose(runner, 0).0.y - 0.1));
    let what = format!("{on:?} at {density} kg/m³:");
    check(
        &format!("{what} displaced over own weight"),
        draught / 0.2 * 1000.0 / f64::from(density),
        0.97..1.03,
    );

    let weight = f64::from(density as f32 * 0.08 * GRAVITY);
    let shown = mean_of(&mut runner, |runner| readout(runner, "displaced-weight") as f32);
    check(&format!("{what} the same by the readout"), shown / weight, 0.97..1.03);
    check(
        &format!("{what} the readout of its weight"),
        readout(&runner, "float-weight") / weight,
        0.995..1.005,
    );
    check("volume kept", readout(&runner, "volume-kept"), 0.98..1.02);
    assert_eq!(readout(&runner, "particles"), f64::from(count));
    assert_eq!(count_inside(&mut runner, 0, vec2(0.197, 0.097)), 0);
}

fn a_box_displaces_its_own_weight(on: Processor) {
    displaces_its_weight(on, 5000, 500, 3.0);
}

fn boxes_of_three_densities_displace_their_own_weight(on: Processor) {
    [250, 500, 900].into_iter().for_each(|density| displaces_its_weight(on, 20_000, density, 8.0));
}

/// Degrees from flat, of a square that is dropped 20° from flat.
fn lean_of_bar(on: Processor, density: u32) -> f64 {
    let mut runner = with_floats(on, 10_000, &format!("b{density},600,520,220,220,20"));
    run_for(&mut runner, 9.0);
    mean_of(&mut runner, |runner| pose(runner, 0).1.abs().min_element().asin().to_degrees())
}

fn a_square_bar_floats_flat_when_light_and_corner_down_at_half(on: Processor) {
    check("lean at 0.1, degrees", lean_of_bar(on, 100), ..5.0);
    check("lean at 0.5, degrees", lean_of_bar(on, 500), 40.0..);
}

/// Its density is halfway between theirs, so it should lie half in each.
fn a_ball_rests_between_oil_and_water(on: Processor) {
    let mut runner = start(on, "preset=oil-and-water&particles=10000&drag=1&floats=1o925,250,520,90");
    run_for(&mut runner, 25.0);
    let oil = samples(&mut runner).into_iter().filter(|sample| sample.liquid == OIL);
    let interface = mean(oil.map(|sample| sample.position.y)) - 0.12 / 2.0;
    let height = mean_of(&mut runner, |runner| pose(runner, 0).0.y);
    check("centre above the interface, in radii", (height - interface) / 0.045, -0.5..0.5);
}

fn a_very_light_ball_comes_to_rest_on_top_and_a_heavy_box_on_the_floor(on: Processor) {
    let mut runner = with_floats(on, 4000, "o5,300,530,200b3000,900,540,200,150,25");
    run_for(&mut runner, 4.0);
    for _ in 0..10 {
        support::run(&mut runner, 5);
        check("the ball's height, m", pose(&mut runner, 0).0.y.into(), 0.49..0.54);
    }
    let (centre, facing) = pose(&mut runner, 1);
    check(
        "the box's gap to the floor, m",
        f64::from(centre.y - facing.abs().dot(vec2(0.075, 0.1))),
        0.0..0.02,
    );
    check("its uprightness", facing.abs().max_element().into(), 0.999..);
    check("displaced over the box's size", readout(&runner, "displaced-weight") / (9810.0 * 0.03), 0.9..1.1);
}

fn a_boat_keeps_dry_and_then_fills_and_sinks(on: Processor) {
    let mut runner = start_on(on, WIDE, "preset=boat&particles=5000&brush=2&floats=1h450,600,445,440,180");
    run_for(&mut runner, 2.5);
    assert_eq!(count_inside(&mut runner, 0, vec2(0.12, 0.03)), 0);
    check("its height afloat, m", mean_of(&mut runner, |runner| pose(runner, 0).0.y), 0.3..0.4);
    let above = pose(&mut runner, 0).0.with_y(0.6);
    press(&mut runner, 0, above);
    run_for(&mut runner, 1.2);
    release(&mut runner, 0);
    run_for(&mut runner, 3.5);
    check("its height when full, m", pose(&mut runner, 0).0.y.into(), ..0.24);
    check("volume kept", readout(&runner, "volume-kept"), 0.97..1.03);
}

fn a_flood_lifts_a_box_off_the_dry_floor(on: Processor) {
    let mut runner = start(on, "preset=dam-break&particles=4000&drag=2&floats=1b300,1880,50,200,80,0");
    run_for(&mut runner, 0.3);
    check("its height before, m", pose(&mut runner, 0).0.y.into(), 0.04..0.055);
    run_for(&mut runner, 4.0);
    check("its height after, m", mean_of(&mut runner, |runner| pose(runner, 0).0.y), 0.14..0.22);
}

/// A shelf runs from side to side over the water.
fn floats_keep_to_their_side_of_a_wall_and_out_of_each_other(on: Processor) {
    let below = "o20,150,300,120b2500,450,300,160,100,30h450,850,300,300,120";
    let above = "o2000,200,750,120b100,500,750,160,100,0p600,10,800,700,1000,700,900,820,800,700";
    let mut runner = start(
        on,
        &format!("preset=still&particles=3000&height=1&walls=1w8,0,600,1200,600&floats=1{below}{above}"),
    );
    shake(&mut runner, 2.0);
    set(&mut runner, "tilt=90&gravity=3");
    run_for(&mut runner, 1.0);
    let centres: Vec<_> = (0..6).map(|index| pose(&mut runner, index).0).collect();
    for (index, centre) in centres.iter().enumerate() {
        let side = if index < 3 { -1.0 } else { 1.0 };
        check("distance to the shelf, m", f64::from(side * (centre.y - 0.6)), 0.04..);
        check("distance to the glass, m", centre.min(vec2(1.2, 1.0) - centre).min_element().into(), 0.04..);
        let nearest = centres[..index].iter().map(|other| other.distance(*centre)).fold(1.0, f32::min);
        check("distance to another, m", nearest.into(), 0.07..);
    }
    assert!(samples(&mut runner).iter().all(|sample| sample.position.y < 0.6));
    assert_eq!(readout(&runner, "particles"), 3000.0);
    check("volume kept", readout(&runner, "volume-kept"), 0.95..1.05);
}

crate::support::on_both_engines!(
    a_box_displaces_its_own_weight,
    #[ignore = "long"]
    boxes_of_three_densities_displace_their_own_weight,
    #[ignore = "long"]
    a_square_bar_floats_flat_when_light_and_corner_down_at_half,
    #[ignore = "long"]
    a_ball_rests_between_oil_and_water,
    a_very_light_ball_comes_to_rest_on_top_and_a_heavy_box_on_the_floor,
    a_boat_keeps_dry_and_then_fills_and_sinks,
    a_flood_lifts_a_box_off_the_dry_floor,
    floats_keep_to_their_side_of_a_wall_and_out_of_each_other,
);
