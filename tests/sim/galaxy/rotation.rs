//! The halo's line on the rotation curve, against sums in doubles.

use std::f64::consts::TAU;

use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::halo::Profile;
use freefall_model::scenes::galaxy::models::InitialConditions;
use glam::{DVec2, DVec3};

use super::{BIG_G, galaxy};
use crate::support::{check, on_both_engines, settings, start_on};

on_both_engines!(the_halo_line_of_an_encounter_is_the_mean_pull_of_both_haloes,);

fn the_halo_line_of_an_encounter_is_the_mean_pull_of_both_haloes(on: Processor) {
    let link = "preset=antennae&bodies=200";
    let haloes = InitialConditions::of(&settings(link)).haloes;
    let profile = Profile { is_nfw: false, speed: 190.0, radius: 5.0, edge: Profile::EDGE };
    let squared_speed = |radius: f64| {
        let pull = |outward: DVec3, centre: DVec3| {
            let offset = radius * outward - centre;
            BIG_G * profile.mass_within(offset.length()) * offset.dot(outward) / offset.length().powi(3)
        };
        let points = (0..1000).map(|index| DVec2::from_angle(TAU * f64::from(index) / 1000.0).extend(0.0));
        let total: f64 =
            points.flat_map(|outward| haloes.iter().map(move |halo| pull(outward, halo.centre.into()))).sum();
        radius * total / 1000.0
    };

    let mut runner = start_on(on, link);
    let rings = galaxy(&mut runner).measure_rotation();
    let errors = rings.iter().map(|ring| (f64::from(ring.dark) - squared_speed(ring.radius.into())).abs());
    check("worst error over the halo's speed²", errors.fold(0.0, f64::max) / 190.0f64.powi(2), ..2e-3);
    check("the outermost ring's speed, km/s", rings.last().unwrap().dark.sqrt().into(), 200.0..300.0);
}
