//! Members of the user's own: their text, their equilibrium and their predicted paths.

use freefall_model::engine::Processor;
use freefall_model::scenes::galaxy::body::{Body, Kind};
use freefall_model::scenes::galaxy::member::{self, FIELDS, MOST_MEMBERS, Member};
use freefall_model::scenes::galaxy::models::forecast::{Elements, Forecast};
use freefall_model::scenes::galaxy::models::{Blueprint, InitialConditions, slice};
use freefall_model::scenes::galaxy::{INFO, composition, params};
use freefall_model::settings::{Settings, link};
use glam::DVec3;
use rand::RngExt;

use super::{BIG_G, SEEDS, bodies, quantile, survey};
use crate::support::{check, on_both_engines, readout, run, seeded, settings, start_on};

on_both_engines!(
    each_kind_of_member_keeps_its_half_mass_radius,
    #[ignore]
    long_each_kind_of_member_keeps_its_half_mass_radius,
    a_wide_pair_passes_where_it_was_predicted,
    #[ignore]
    long_a_wide_pair_passes_where_it_was_predicted,
    eight_haloes_or_a_single_one_move_and_keep_the_energy,
    any_composition_at_the_limits_stays_finite,
);

fn starting_bodies(settings: &Settings) -> Vec<Body> {
    let initial = InitialConditions::of(settings);
    (0..initial.count).map(initial.body).collect()
}

#[test]
fn members_are_read_as_people_type_them_and_written_to_the_same() {
    let members = member::parse("Disc; dwarf, MASS: 1.2e10, x:40 ,vy:-150;black-hole", 0.25).unwrap();
    let [disc, dwarf, _] = members[..] else { panic!("{members:?}") };
    assert_eq!((disc.gas, dwarf.gas, dwarf.size, dwarf.velocity.y), (0.25, 0.0, 3.0, -150.0));
    let text = member::write(&members, 0.3);
    assert_eq!(text, "v:1,disc,gas:0.25,dwarf,mass:1.2e10,x:40,vy:-150,black-hole");
    assert_eq!(member::parse(&text, 0.3), Ok(members));
    for (text, cause) in [
        ("disk", "\"disk\" is neither"),
        ("mass:1e9,disc", "\"mass:1e9\" is neither"),
        ("disc,mass:2,5e9", "outside the limits"),
        ("disc,x:2,5", "\"5\" is neither"),
        ("disc,x:nan", "outside the limits"),
        ("v:2,disc", "version"),
        (&"disc,".repeat(9), "limit of 8"),
    ] {
        let message = member::parse(text, 0.3).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_preset_opens_in_the_composer_and_runs_from_a_link() {
    for preset in INFO.presets {
        let own = settings(&format!("preset={}&bodies=1000", preset.key));
        let members = composition::members_of(&own);
        let composed = settings(&link::write(&composition::settings_for(&own, &members)));
        assert_eq!(composition::members_of(&composed), members, "{}", preset.key);
        let [before, after] = [&own, &composed].map(starting_bodies);
        let mass = |bodies: &[Body]| bodies.iter().map(|body| body.mass).sum::<f64>();
        check(preset.key, mass(&after) / mass(&before), 0.9999..1.0001);
        // A textbook's cluster becomes a model of one, whose stars are others.
        if preset.key != "plummer" {
            let gaps = before.iter().zip(&after).map(|(before, after)| {
                let (place, motion) = (after.position - before.position, after.velocity - before.velocity);
                place.length().max(motion.length() / before.velocity.length().max(1.0))
            });
            check(&format!("{}: gap of a body", preset.key), quantile(gaps, 0.99), ..2e-3);
        }
    }
}

#[test]
fn a_worker_makes_the_same_bodies_from_the_blueprint() {
    let link = settings(
        "preset=milky-way&members=disc,dwarf,x:30,gas:0.5,black-hole,y:9&thrown=cluster&bodies=500&halo=live&seed=4",
    );
    assert!(
        slice::build(&Blueprint::of(&link).encode(), 0) == slice::pack(starting_bodies(&link).into_iter())
    );
}

#[test]
fn each_member_gets_its_mass_its_gas_and_its_place() {
    let link =
        "members=disc,gas:0,elliptical,x:60,gas:0.2,cluster,y:30,black-hole,z:20&bodies=20000&halo=live";
    let (all, members) = (starting_bodies(&settings(link)), composition::members_of(&settings(link)));
    let mut centres = Vec::new();
    for (index, member) in (0..).zip(&members) {
        let own = all.iter().filter(|body| body.life.member() == index);
        let (dark, visible): (Vec<&Body>, Vec<_>) =
            own.partition(|body| body.life.kind() == Kind::Dark && !body.life.is_black_hole());
        let gas = visible.iter().filter(|body| body.life.kind() == Kind::Gas).count();
        check("mass", visible.iter().map(|body| body.mass).sum::<f64>() / member.mass, 0.99..1.01);
        check("gas", gas as f64 / visible.len() as f64 - member.gas, -0.005..0.005);
        assert_eq!(dark.is_empty(), member.halo == 0.0);
        centres.push(DVec3::from(
            [0, 1, 2].map(|axis| quantile(visible.iter().map(|body| body.position[axis]), 0.5)),
        ));
        check("misplacement, kpc", (centres[index as usize] - centres[0]).distance(member.position), ..0.3);
    }
}

fn keeps_its_half_mass_radius(on: Processor, member: &str, pairs: &str, myr: u32) {
    let mut runner = start_on(on, &format!("members={member}&infall=0&{pairs}"));
    let half_mass_radius = |runner: &mut _| {
        let mut visible = bodies(runner);
        visible.retain(|body| body.life.kind() != Kind::Dark);
        let centre =
            DVec3::from([0, 1, 2].map(|axis| quantile(visible.iter().map(|body| body.position[axis]), 0.5)));
        quantile(visible.iter().map(|body| body.position.distance(centre)), 0.5)
    };
    let (first, mut worst) = (half_mass_radius(&mut runner), 0.0f64);
    if !member.starts_with("disc") {
        check(
            &format!("{member}: half-mass radius over its size"),
            first / member::parse(member, 0.0).unwrap()[0].size,
            0.93..1.07,
        );
    }
    for _ in 0..10 {
        run(&mut runner, myr / 5);
        worst = worst.max((half_mass_radius(&mut runner) / first - 1.0).abs());
    }
    check(&format!("{member}&{pairs}: worst change of the half-mass radius"), worst, ..0.1);
}

fn each_kind_of_member_keeps_its_half_mass_radius(on: Processor) {
    for member in ["disc,mass:2e10", "elliptical", "dwarf", "cluster"] {
        keeps_its_half_mass_radius(on, member, "bodies=1500", 100);
    }
}

fn long_each_kind_of_member_keeps_its_half_mass_radius(on: Processor) {
    for seed in SEEDS {
        for member in ["disc", "elliptical", "dwarf", "cluster"] {
            keeps_its_half_mass_radius(on, member, &format!("bodies=25000&seed={seed}"), 1000);
        }
    }
    for (member, pairs) in [
        ("elliptical", "halo=live"),
        ("elliptical,gas:0.1", "halo=nfw"),
        ("dwarf,halo:0", ""),
        ("cluster,mass:5e9,size:0.4", ""),
    ] {
        keeps_its_half_mass_radius(on, member, &format!("bodies=25000&{pairs}"), 1000);
    }
}

#[test]
fn two_black_holes_are_given_keplers_orbit() {
    let link = settings("members=black-hole,mass:3e10,black-hole,mass:1e10,x:-30,z:10&softening=0");
    let mut members = composition::members_of(&link);
    for eccentricity in [0.0, 0.3, 0.8, 1.0, 2.5] {
        members[1] =
            Forecast::new(&link, &members).with_elements([1, 0], Elements { pericentre: 8.0, eccentricity });
        let (place, velocity) = (members[1].position, members[1].velocity);
        let spin = place.cross(velocity);
        let laplace = velocity.cross(spin) / (BIG_G * 4e10) - place.normalize();
        check("eccentricity", laplace.length() - eccentricity, -2e-3..2e-3);
        check("pericentre", spin.length_squared() / (BIG_G * 4e10) / (1.0 + laplace.length()), 7.98..8.02);
        let found = Forecast::new(&link, &members).elements([1, 0]);
        check(
            "read back",
            (found.pericentre / 8.0 - 1.0).abs().max((found.eccentricity - eccentricity).abs()),
            ..5e-3,
        );
    }
}

fn passes_where_predicted(on: Processor, members: &str, pericentre: f64, pairs: &str) {
    let link = settings(&format!("members={members}&friction=0&{pairs}"));
    let mut pair = composition::members_of(&link);
    pair[1] = Forecast::new(&link, &pair).with_elements([1, 0], Elements { pericentre, eccentricity: 1.0 });
    let predicted = Forecast::new(&link, &pair).paths().first_approach([1, 0]).unwrap();
    check("the path's pericentre over the one typed", predicted.distance / pericentre, 0.99..1.01);

    let mut runner = start_on(on, &link::write(&composition::settings_for(&link, &pair)));
    let (mut nearest, steps) = (f64::INFINITY, 1.5 * predicted.myr / link.get(params::DT));
    for _ in 0..30 {
        run(&mut runner, (steps / 30.0).ceil() as u32);
        nearest = nearest.min(survey(&mut runner).separation().unwrap());
    }
    check(
        &format!("{members}&{pairs}: pericentre over the prediction"),
        nearest / predicted.distance,
        0.9..1.1,
    );
}

fn a_wide_pair_passes_where_it_was_predicted(on: Processor) {
    passes_where_predicted(on, "disc,elliptical,x:70", 35.0, "bodies=1000&gas=0&dt=2&softening=0.5");
    passes_where_predicted(on, "dwarf,black-hole,y:25", 10.0, "bodies=1000&dt=4&softening=0.5");
}

fn long_a_wide_pair_passes_where_it_was_predicted(on: Processor) {
    for (members, pericentre, pairs) in [
        ("disc,disc,x:90", 30.0, ""),
        ("disc,dwarf,x:70,z:20", 25.0, "halo=nfw"),
        ("elliptical,disc,x:100,tilt:60", 40.0, "halo=none"),
        ("disc,disc,mass:2e10,x:130", 70.0, "halo=live"),
        ("cluster,disc,x:60", 25.0, ""),
    ] {
        passes_where_predicted(on, members, pericentre, &format!("bodies=10000&{pairs}"));
    }
}

fn eight_haloes_or_a_single_one_move_and_keep_the_energy(on: Processor) {
    let row: String = (0..8)
        .map(|index| format!("dwarf,mass:{}e9,x:{},vy:{},", 2 + index, 12 * index, 9 * index))
        .collect();
    for members in [&row, "black-hole,mass:2e10,dwarf,x:12,vy:60"] {
        let mut runner = start_on(on, &format!("members={members}&bodies=800&softening=0.4&dt=1"));
        run(&mut runner, 0);
        let haloes = super::snapshot(&mut runner).haloes;
        run(&mut runner, 90);
        let moved = haloes
            .iter()
            .zip(super::snapshot(&mut runner).haloes)
            .map(|(from, to)| from.centre.distance(to.centre).into());
        check("the least that a halo moved, kpc", quantile(moved, 0.0), 0.3..);
        check("drift", readout(&runner, "energy-drift").abs(), ..2e-3);
    }
}

fn any_composition_at_the_limits_stays_finite(on: Processor) {
    let random = &mut seeded(17);
    for _ in 0..if on == Processor::Gpu { 12 } else { 100 } {
        let any_member = |_| {
            let kind = member::Kind::ALL[random.random_range(0..member::Kind::ALL.len())];
            let figures = FIELDS.map(|(_, range)| {
                [range.limit[0], range.limit[1], range.value_at(random.random()), 0.0]
                    [random.random_range(0..4)]
            });
            Member::usual(kind, 0.0).with_figures(figures)
        };
        let mut members: Vec<_> = (0..2 * MOST_MEMBERS).map(any_member).collect();
        let thrown = members.split_off(2 * MOST_MEMBERS - [0, 1, MOST_MEMBERS][random.random_range(0..3)]);
        members.truncate([1, 2, MOST_MEMBERS][random.random_range(0..3)]);
        let link = format!(
            "members={}&thrown={}&bodies={}&halo={}",
            member::write(&members, 0.3),
            member::write(&thrown, 0.0),
            [1, 300, 1300][random.random_range(0..3)],
            params::HaloKind::ALL[random.random_range(0..4)].key()
        );
        let forecast = Forecast::new(&settings(&link), &members);
        assert!(forecast.paths().places.concat().iter().all(|place| place.is_finite()), "{link}");
        if members.len() > 1 {
            let elements = forecast.elements([1, 0]);
            let placed = forecast.with_elements([1, 0], elements).figures();
            assert!(
                placed
                    .iter()
                    .chain(&[elements.pericentre, elements.eccentricity])
                    .all(|figure| figure.is_finite()),
                "{link}"
            );
        }
        let mut runner = start_on(on, &link);
        run(&mut runner, 4);
        let is_sane = |body: &Body| {
            body.position.length() < 1e4 && body.velocity.length() < 3e5 && body.mass.is_finite()
        };
        assert!(bodies(&mut runner).iter().all(is_sane) && readout(&runner, "energy").is_finite(), "{link}");
        let survey = survey(&mut runner);
        assert!((0..survey.subjects.len()).all(|member| survey.bound_mass(member).is_finite()), "{link}");
    }
}
