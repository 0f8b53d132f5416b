use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall::scenes::galaxy::Galaxy;
use freefall_model::engine::Processor;
use freefall_model::input::Input;
use freefall_model::scenes::galaxy::body::{Body, Kind, Life};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::planets::{Planet, System};
use freefall_model::scenes::galaxy::stars::Star;

use super::{bodies, galaxy};
use crate::support::{PICTURE, check, host_for, picture, ready, run, settings, start, start_on};

/// Years until the planet has gone once round, found by watching it.
fn watched_period(planet: &Planet) -> f64 {
    let (tick, mut years, mut swept) = (planet.orbit.semi_major_axis.powf(1.5) / 50_000.0, 0.0, 0.0);
    while swept < std::f64::consts::TAU {
        let [from, to] = [years, years + tick].map(|years| planet.orbit.place_at(years).normalize());
        swept += from.cross(to).length().asin();
        years += tick;
    }
    years
}

#[test]
fn the_suns_planets_have_their_periods() {
    let days = [87.969, 224.701, 365.256, 686.980, 4332.59, 10_759.22, 30_688.5, 60_182.0];
    for (planet, days) in System::solar().planets.iter().zip(days) {
        check(
            &format!("{}: period / observed", planet.name),
            watched_period(planet) * 365.25 / days,
            0.995..1.005,
        );
    }
}

#[test]
fn invented_planets_obey_keplers_laws() {
    for (id, mass) in [(1, 0.2), (2, 0.9), (3, 3.0), (4, 20.0)] {
        for planet in &System::generate(1, id, Star::of_mass(mass)).planets {
            let period = watched_period(planet);
            let at = |share: f64| planet.orbit.place_at(share * period);
            let distances = || (0..2000).map(|step| at(f64::from(step) / 2000.0).length());
            let axis = (distances().fold(0.0, f64::max) + distances().fold(f64::MAX, f64::min)) / 2.0;
            assert!((period * period * mass / axis.powi(3) - 1.0).abs() < 5e-3, "third law, star {id}");
            let area = |share| at(share).cross(at(share + 1e-4)).length();
            assert!((area(0.1) / area(0.55) - 1.0).abs() < 1e-3, "second law, star {id}");
        }
    }
}

#[test]
fn a_system_follows_from_the_seed_and_the_id() {
    let system = |seed, id| System::generate(seed, id, Star::of_mass(1.0));
    assert_eq!(system(1, 7), system(1, 7));
    assert!(system(1, 7) != system(1, 8) && system(1, 7) != system(2, 7));
}

fn tap(runner: &mut Runner, at: glam::Vec2) {
    picture(runner);
    runner.input(0.0, Input::Press { pointer: 1, at, secondary: false });
    runner.input(0.0, Input::Release { pointer: 1 });
    run(runner, 0);
}

#[test]
fn a_tap_picks_the_star_under_it() {
    for processor in Processor::ALL {
        let mut runner = start_on(processor, "bodies=200&gas=0");
        let place = bodies(&mut runner)[17].position;
        let (pixel, _) = galaxy(&mut runner).view.camera.lens().project(place).unwrap();
        tap(&mut runner, pixel.as_vec2());
        assert!(runner.scene.documents().contains(&("star", "17".into())));
        tap(&mut runner, Offscreen::viewport(PICTURE).size - 1.0);
        assert_eq!(galaxy(&mut runner).visit.followed(), None);
    }
}

#[test]
fn the_sun_stays_in_the_middle_while_the_galaxy_turns() {
    for processor in Processor::ALL {
        let mut runner = start_on(processor, "preset=milky-way&bodies=3000&star=0&camera=42,8,0.000000004");
        for _ in 0..3 {
            run(&mut runner, 20);
            let middle = picture(&mut runner)[(PICTURE.y / 2 * PICTURE.x + PICTURE.x / 2) as usize];
            assert!(middle[..3].iter().all(|level| *level > 200), "{middle:?}");
        }
        assert!(galaxy(&mut runner).visit.system.as_ref().unwrap().is_solar);
    }
}

#[test]
fn a_supernova_during_a_visit_leaves_a_remnant() {
    let mut runner = start("bodies=500&star=5&camera=0,50,0.000001");
    let doomed = Body { life: Life::new(Kind::Star, 0, 0.0, 40.0), ..bodies(&mut runner)[5] };
    galaxy(&mut runner).gpu_simulation().bodies.write(5, &[doomed]);
    run(&mut runner, 8);
    assert_eq!(galaxy(&mut runner).visit.aftermath, None);
    run(&mut runner, 3);
    picture(&mut runner);
    let visit = &galaxy(&mut runner).visit;
    assert!(visit.aftermath.is_some() && visit.followed() == Some(5));
}

#[test]
fn a_visited_star_dies_on_the_cpu_too() {
    let link = settings("engine=cpu&bodies=500&star=5&camera=0,50,0.000001");
    let initial = InitialConditions::of(&link);
    let doomed = Life::new(Kind::Star, 0, 0.0, 40.0);
    let body = Box::new(move |id| {
        let body = (initial.body)(id);
        if id == 5 { Body { life: doomed, ..body } } else { body }
    });
    let scene = Galaxy::new(&host_for(&link), &link, InitialConditions { body, ..initial });
    let mut runner = ready(Runner::with_scene(Box::new(scene), &link));
    run(&mut runner, 8);
    assert!(galaxy(&mut runner).visit.system.is_some() && galaxy(&mut runner).visit.aftermath.is_none());
    run(&mut runner, 3);
    assert!(galaxy(&mut runner).visit.aftermath.is_some());
}

#[test]
fn a_link_made_at_a_planet_opens_there() {
    for processor in Processor::ALL {
        let mut sender = start_on(processor, "preset=milky-way&bodies=300&star=0");
        run(&mut sender, 0);
        let Galaxy { visit, view, .. } = galaxy(&mut sender);
        visit.fly_to(Some(2), &mut view.camera);
        let pairs: String =
            sender.scene.documents().iter().map(|(key, text)| format!("&{key}={text}")).collect();

        let mut receiver = start_on(processor, &format!("preset=milky-way&bodies=300{pairs}"));
        run(&mut receiver, 0);
        let middle = picture(&mut receiver)[(PICTURE.y / 2 * PICTURE.x + PICTURE.x / 2) as usize];
        assert!(middle[0] < 200, "the Sun is in the middle: {middle:?}");
        let visit = &galaxy(&mut receiver).visit;
        assert_eq!(visit.system.as_ref().unwrap().planets[visit.focus.unwrap()].name, "Earth");

        let mut beyond = start_on(processor, "preset=milky-way&bodies=300&star=0&planet=9");
        run(&mut beyond, 0);
        assert_eq!(galaxy(&mut beyond).visit.focus, None);
    }
}

#[test]
fn a_star_beyond_the_count_gives_the_whole_galaxy_and_a_notice() {
    let mut runner = start("bodies=100&star=100&planet=2&camera=42,8,0.000000004");
    assert!(runner.take_notices()[0].starts_with("Star 100 is not among these 100 bodies"));
    let camera = &galaxy(&mut runner).view.camera;
    assert!(camera.shown() == camera.home);
    assert!(runner.scene.documents().iter().all(|(_, text)| text.is_empty()));
}
