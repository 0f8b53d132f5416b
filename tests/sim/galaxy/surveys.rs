//! What is measured of each member, against what it was built with.

use std::f64::consts::TAU;

use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::halo::Profile;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::survey::{Plan, Survey};
use freefall_model::scenes::galaxy::{Command, Reply};
use glam::{DVec2, DVec3};

use super::{BIG_G, start_changed, survey};
use crate::support::{check, on_both_engines, run, settings, start_on};

on_both_engines!(
    the_halo_line_of_an_encounter_is_the_mean_pull_of_both_haloes,
    a_tilted_moving_member_is_measured_about_its_own_centre_and_axis,
    stars_that_are_too_fast_are_not_bound,
    a_small_sample_stands_for_every_member,
);

fn the_halo_line_of_an_encounter_is_the_mean_pull_of_both_haloes(on: Processor) {
    let link = "preset=antennae&members=disc,disc,x:48,z:5&bodies=2000";
    let haloes = InitialConditions::of(&settings(link)).haloes;
    let mut runner = start_on(on, link);
    let survey = survey(&mut runner);
    let (centre, to_scene) = (survey.centre(0), survey.upright(0).inverse());
    let profile = Profile { is_nfw: false, speed: 190.0, radius: 5.0, edge: Profile::EDGE };
    let squared_speed = |radius: f64| {
        let pull = |outward: DVec3, halo: DVec3| {
            let offset = centre + radius * outward - halo;
            BIG_G * profile.mass_within(offset.length()) * offset.dot(outward) / offset.length().powi(3)
        };
        let points =
            (0..1000).map(|index| to_scene * DVec2::from_angle(TAU * f64::from(index) / 1000.0).extend(0.0));
        let total: f64 =
            points.flat_map(|outward| haloes.iter().map(move |halo| pull(outward, halo.centre.into()))).sum();
        radius * total / 1000.0
    };

    let rings: Vec<_> = survey.rings(0).collect();
    let errors = rings.iter().map(|ring| (f64::from(ring.dark) - squared_speed(ring.radius.into())).abs());
    check("worst error over the halo's speed²", errors.fold(0.0, f64::max) / 190.0f64.powi(2), ..2e-3);
    check("the outermost ring's speed, km/s", rings.last().unwrap().dark.sqrt().into(), 160.0..190.0);
}

fn a_tilted_moving_member_is_measured_about_its_own_centre_and_axis(on: Processor) {
    let link = "preset=group&members=elliptical,mass:2e10,disc,mass:1.5e10,x:300,y:400,vz:500,tilt:120,node:40&bulge=0&toomre=0.3&bodies=12000";
    let survey = survey(&mut start_on(on, link));
    check("separation, kpc", survey.separation().unwrap(), 499.7..500.3);
    for (member, mass) in [2e10, 1.5e10].into_iter().enumerate() {
        check("bound share", survey.bound_mass(member) / mass, 0.99..1.001);
    }
    // A quarter of the usual disc's mass has half of its size, and half of its halo's radius and squared speed.
    for ring in survey.rings(1).take(14).skip(6) {
        let radius = f64::from(ring.radius);
        check(
            "halo / logarithmic",
            f64::from(ring.dark) / (18_050.0 * radius * radius / (radius * radius + 6.25)),
            0.98..1.02,
        );
        check(
            "gas speed / circular speed",
            (ring.speed().unwrap() / (ring.disc + ring.dark).sqrt()).into(),
            0.95..1.05,
        );
    }
    for point in &survey.surface_density(1)[1..12] {
        check("Σ / exponential", point.y / (1.5e10 / (TAU * 1.5 * 1.5) * (-point.x / 1.5).exp()), 0.8..1.2);
    }
}

fn stars_that_are_too_fast_are_not_bound(on: Processor) {
    let mut runner = start_changed(on, "members=dwarf&bodies=2000", |id, mut body| {
        body.velocity += f64::from(id % 4 == 0) * 500.0 * body.velocity.normalize();
        body
    });
    check("bound share", survey(&mut runner).bound_mass(0) / 3e9, 0.73..0.7501);
}

fn a_small_sample_stands_for_every_member(on: Processor) {
    let link = "members=disc,black-hole,x:30,cluster,y:40&thrown=dwarf,z:50&bodies=9000&halo=live";
    let (mut runner, reply) = (start_on(on, link), Reply::default());
    let plan = Plan::new(&settings(link), 12.0, 2048);
    runner
        .scene
        .command(freefall_model::scenes::Command::Galaxy(Command::TakeSample(plan.ids(), reply.clone())));
    run(&mut runner, 0);
    let sample = reply.take().unwrap();
    assert_eq!(sample.bodies.len(), 2048 + 1 + 256);
    let survey = Survey::new(&plan, sample);
    for (member, mass) in [6e10, 3e9, 5e8, 3e9].into_iter().enumerate() {
        check(&survey.subjects[member].name, survey.bound_mass(member) / mass, 0.9..1.1);
    }
    check("separation of the disc and the black hole, kpc", survey.separation().unwrap(), 29.5..30.5);
}
