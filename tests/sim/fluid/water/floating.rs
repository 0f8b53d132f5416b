//! Balls and boxes in the preset `still`, whose water is 0.4 m deep.

use freefall::runner::Runner;
use glam::Vec3;

use super::super::{run_for, set};
use super::{pose, samples, start, water};
use crate::support::{self, check, readout};

fn with_solids(count: u32, marks: &str) -> Runner {
    start(&format!("preset=still&particles={count}&solids=1{marks}"))
}

/// The depth of the water at the tank's two ends, by the count of particles there.
fn water_level(runner: &mut Runner) -> f64 {
    let sim = &water(runner).sim;
    let (particle, width) = (sim.scale.particle_volume * sim.scale.cell.powi(3), sim.tank.size.z);
    let middle = pose(runner, 0).0.x;
    let length = (middle - 0.3).max(0.0) + (0.9 - middle).max(0.0);
    let count = samples(runner).iter().filter(|[at, _]| (at.x - middle).abs() > 0.3).count();
    f64::from(count as f32 * particle / (length * width))
}

/// A box 0.4 × 0.2 × 0.4 m. Its draught is averaged over a second, since it still bobs.
fn displaces_its_weight(count: u32, density: u32, settling: f32) {
    let mut runner = with_solids(count, &format!("b600,505,300,400,200,400,{density},0"));
    run_for(&mut runner, settling);
    let mut draught = 0.0;
    for _ in 0..20 {
        support::run(&mut runner, 6);
        draught += (water_level(&mut runner) - f64::from(pose(&mut runner, 0).0.y - 0.1)) / 20.0;
    }
    check(
        &format!("displaced over own weight at {density} kg/m³"),
        draught / 0.2 * 1000.0 / f64::from(density),
        0.97..1.03,
    );
    assert_eq!(readout(&runner, "particles"), f64::from(count));
}

#[test]
fn a_box_displaces_its_own_weight() {
    displaces_its_weight(16_000, 500, 3.0);
}

#[test]
#[ignore = "long"]
fn a_light_box_displaces_its_own_weight() {
    displaces_its_weight(40_000, 250, 6.0);
}

#[test]
#[ignore = "long"]
fn a_middling_box_displaces_its_own_weight() {
    displaces_its_weight(40_000, 500, 6.0);
}

#[test]
#[ignore = "long"]
fn a_heavy_box_displaces_its_own_weight() {
    displaces_its_weight(40_000, 900, 8.0);
}

/// Degrees from flat, of a square bar across the tank that is dropped 20° from flat.
fn lean_of_bar(count: u32, density: u32) -> f64 {
    let mut runner = with_solids(count, &format!("b600,510,300,220,220,480,{density},20"));
    run_for(&mut runner, 7.0);
    let mut lean = 0.0;
    for _ in 0..20 {
        support::run(&mut runner, 12);
        let up = pose(&mut runner, 0).1.inverse() * Vec3::Y;
        lean += f64::from(up.x.abs().min(up.y.abs()).asin().to_degrees()) / 20.0;
    }
    lean
}

#[test]
#[ignore = "long"]
fn a_square_bar_floats_flat_when_light_and_corner_down_at_half() {
    check("lean at 0.1, degrees", lean_of_bar(40_000, 100), ..5.0);
    check("lean at 0.5, degrees", lean_of_bar(40_000, 500), 40.0..);
}

#[test]
fn a_very_light_ball_comes_to_rest_on_top_and_a_heavy_box_on_the_floor() {
    let mut runner = with_solids(10_000, "o300,530,300,200,5b900,540,300,200,150,200,3000,25");
    run_for(&mut runner, 4.0);
    let (mut lowest, mut highest) = (f64::MAX, 0.0f64);
    for _ in 0..20 {
        support::run(&mut runner, 3);
        let height = f64::from(pose(&mut runner, 0).0.y);
        (lowest, highest) = (lowest.min(height), highest.max(height));
    }
    check("the ball's lowest, m", lowest, 0.46..);
    check("its highest, m", highest, ..0.54);
    let (centre, rotation) = pose(&mut runner, 1);
    check("the box's height, m", centre.y.into(), 0.075..0.11);
    check("its uprightness", (rotation.inverse() * Vec3::Y).abs().max_element().into(), 0.99..);
    let inside = |[at, _]: &&[Vec3; 2]| {
        (rotation.inverse() * (*at - centre)).abs().cmplt(Vec3::new(0.09, 0.065, 0.09)).all()
    };
    assert_eq!(samples(&mut runner).iter().filter(inside).count(), 0);
}

#[test]
fn a_heap_of_things_stays_in_the_tank_when_it_is_turned_over() {
    let marks: String = (0..4)
        .map(|n| format!("o{0},300,200,200,20b{0},500,400,200,150,200,2000,30", 200 + 260 * n))
        .collect();
    let mut runner = with_solids(4_000, &marks);
    for tilt in [0, 90, 180] {
        set(&mut runner, &format!("tilt={tilt}&gravity=3"));
        run_for(&mut runner, 0.7);
    }
    let tank = water(&mut runner).sim.tank.size;
    let centres: Vec<_> = (0..8).map(|index| pose(&mut runner, index).0).collect();
    for (index, centre) in centres.iter().enumerate() {
        check("distance to the glass, m", centre.min(tank - centre).min_element().into(), 0.06..);
        let nearest = centres[..index].iter().map(|other| other.distance(*centre)).fold(1.0, f32::min);
        check("distance to another, m", nearest.into(), 0.14..);
    }
}
