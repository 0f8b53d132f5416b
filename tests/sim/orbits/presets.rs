use freefall_model::curriculum;
use freefall_model::lessons::Place;
use freefall_model::measure::SOLAR_GM;
use freefall_model::scenes::orbits::primary::Orbit;
use freefall_model::scenes::orbits::{INFO, lagrange};
use freefall_model::settings::link;
use glam::{DMat3, DVec2};

use super::{KM_PER_AU, YEAR, body, now, offset, open, orbits, shape, until};
use crate::support::{check, readout, software_picture, start};

#[test]
fn the_pythagorean_problem_ends_as_published() {
    let mut runner = open("preset=pythagorean");
    let (initial, mut worst) = (readout(&runner, "energy"), 0.0f64);
    // From REBOUND's IAS15.
    let at_10 = [[0.778480, 0.141392], [-2.025092, 0.097219], [1.152986, -0.162611]];
    let at_30 = [[0.856340, 2.287094], [-0.877984, -0.865964], [0.188583, -0.679485]];
    for time in 1..=70 {
        let system = until(&mut runner, time.into());
        worst = worst.max((readout(&runner, "energy") / initial - 1.0).abs());
        for (_, places) in [(10, at_10), (30, at_30)].into_iter().filter(|(at, _)| *at == time) {
            let misses = system
                .bodies
                .iter()
                .zip(places)
                .map(|(body, place)| body.position.truncate().distance(place.into()));
            check(&format!("miss at t = {time}"), misses.fold(0.0, f64::max), ..1e-5);
        }
    }
    check("worst change of energy", worst, ..1e-10);
    let system = now(&mut runner);
    check(
        "the lightest's miss",
        system.bodies[0].position.truncate().distance(DVec2::new(6.93, 20.26)),
        ..0.01,
    );
    let binary = Orbit::of(&system, &system.bodies[1], 1.0).unwrap().elements(DMat3::IDENTITY).unwrap();
    check("the binary's semi-major axis", binary.axis(), 0.545..0.555);
    check("its eccentricity", binary.eccentricity, 0.985..0.995);
}

#[test]
fn the_lesson_on_three_bodies_begins_alike_and_ends_otherwise() {
    let lesson = curriculum::ALL.iter().find(|lesson| lesson.key == "three-bodies").unwrap();
    let [mut plain, mut nudged] =
        [1, 3].map(|index| start(&link::write(&Place { lesson, index }.settings())));
    let mut apart = |time| {
        offset(&until(&mut plain, time), "Mass 5", "Mass 3").distance(offset(
            &until(&mut nudged, time),
            "Mass 5",
            "Mass 3",
        ))
    };
    check("apart at t = 5", apart(5.0), 1e-5..0.05);
    check("apart at t = 70", apart(70.0), 10.0..);
    check("its drift", readout(&nudged, "energy-drift").abs(), ..1e-11);
}

#[test]
fn the_figure_eight_closes() {
    let mut runner = open("preset=figure-eight");
    let (start, end) = (now(&mut runner), until(&mut runner, 6.325_913_98));
    check("miss after a period", start.bodies[0].position.distance(end.bodies[0].position), ..1e-7);
}

#[test]
fn the_probe_is_bound_until_jupiter_throws_it_out() {
    let mut runner = open("preset=gravity-assist");
    let energy = |runner: &mut _, time| {
        let system = until(runner, time);
        0.5 * body(&system, "Probe").velocity.length_squared() / SOLAR_GM
            - offset(&system, "Sun", "Probe").length().recip()
    };
    check("energy before, in GM / au", energy(&mut runner, 300.0), -0.11..-0.09);
    check("energy after", energy(&mut runner, 1200.0), 0.03..0.08);
}

#[test]
fn the_trojans_stay_on_their_side_and_the_other_presets_hold_together() {
    let mut runner = open("preset=trojans&pace=1e5");
    for decade in 0..100 {
        let system = until(&mut runner, 10.0 * YEAR * f64::from(decade));
        let frame = orbits(&mut runner).watch.anchor().frame(&system);
        for (index, trojan) in system.bodies[2..].iter().enumerate() {
            let longitude = frame.place(trojan.position).truncate().to_angle().to_degrees()
                * if index < 4 { 1.0 } else { -1.0 };
            assert!((20.0..170.0).contains(&longitude), "{} is at {longitude}°", trojan.name);
        }
    }
    check(
        "the planet of two stars after a century, in au",
        shape(&until(&mut open("preset=binary&pace=1e5"), 100.0 * YEAR), "Planet")[0],
        0.68..0.78,
    );
    let system = until(&mut open("preset=earth-moon&pace=100"), 30.0);
    check(
        "the station after a month, in km",
        KM_PER_AU * offset(&system, "Earth", "Station").length(),
        6790.0..6792.0,
    );
}

#[test]
fn the_lagrange_points_of_earth_and_moon_are_the_published_ones() {
    let share = 0.012_150_6;
    let [first, second, third, ..] = lagrange::points(share).map(|point| point.x - share);
    assert!((first - 0.836_915).abs() + (second - 1.155_682).abs() + (third + 1.005_063).abs() < 1e-5);
}

#[test]
fn every_preset_with_bodies_is_pictured_with_every_aid() {
    let lit = |pairs: &str| {
        let mut runner = open(&format!("{pairs}&date=2000-01-01"));
        crate::support::run(&mut runner, 120);
        software_picture(&mut runner, true)
            .iter()
            .filter(|pixel| pixel[..3].iter().any(|level| *level > 130))
            .count()
    };
    assert_eq!(lit("preset=empty"), 0);
    for preset in INFO.presets.iter().filter(|preset| preset.key != "empty") {
        let [plain, aided] =
            ["", "&forces=1&velocities=1&centre=1"].map(|aids| lit(&format!("preset={}{aids}", preset.key)));
        assert!(plain > 50 && aided != plain, "{}: {plain} and {aided} pixels are lit", preset.key);
    }
}
