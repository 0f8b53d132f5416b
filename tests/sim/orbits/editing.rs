//! Typed figures, undo, and what a link then carries.

use freefall_model::measure::{EARTH, JUPITER};
use freefall_model::scenes;
use freefall_model::scenes::orbits::edit::{Edit, Kind};
use freefall_model::scenes::orbits::elements::Elements;
use freefall_model::scenes::orbits::field::Field;
use freefall_model::scenes::orbits::system::{Body, Centre};
use freefall_model::scenes::orbits::units::Units;
use freefall_model::scenes::orbits::{Command, code};
use freefall_model::settings::link;
use glam::DVec3;
use rand::RngExt;

use super::{KM_PER_AU, body, now, offset, open, send, shape, shared_link, until};
use crate::support::{check, seeded, start};

#[test]
fn elements_give_back_the_motion_that_they_came_from() {
    let random = &mut seeded(17);
    for round in 0..500 {
        let depth = f64::from(round % 2);
        let [place, velocity] =
            [(); 2].map(|()| (DVec3::from(random.random::<[f64; 3]>()) - 0.5) * DVec3::new(3.0, 3.0, depth));
        let [new_place, new_velocity] = Elements::of(1.0, place, velocity).unwrap().motion(1.0).unwrap();
        assert!(new_place.distance(place) + new_velocity.distance(velocity) < 1e-8, "{place} {velocity}");
    }
    assert!(Elements::of(1.0, DVec3::X, DVec3::X).is_none());
}

#[test]
fn figures_are_read_as_people_type_them() {
    let planet = Body { mass: EARTH, position: DVec3::X, velocity: DVec3::Y * 0.017, ..Body::default() };
    let read = |field: Field, text| {
        field.parse(Units::Solar, &planet, field.value(&planet, None).unwrap_or(1.0), text)
    };
    for (field, text, value) in [
        (Field::Mass, "2", 2.0 * EARTH),
        (Field::Mass, "1,5 Mjup", 1.5 * JUPITER),
        (Field::Mass, "5.9722E24kg", EARTH),
        (Field::Mass, "1 earth", EARTH),
        (Field::Mass, "398600.4 km³/s²", EARTH),
        (Field::Position(1), "−384 400 KM", -384_400.0 / KM_PER_AU),
        (Field::Velocity(0), "29.785", 0.017_202),
        (Field::Velocity(0), "6.283 au/yr", 0.017_202),
        (Field::Inclination, "51,6°", 51.6),
    ] {
        check(text, read(field, text).unwrap() / value, 0.9999..1.0001);
    }
    for (field, text, cause) in [
        (Field::Mass, "3 km", "not a unit"),
        (Field::Axis, "384,400 km", "ambiguous"),
        (Field::Radius, "big", "not a number"),
    ] {
        assert!(read(field, text).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn typed_elements_make_that_orbit_and_a_planet_keeps_its_moon() {
    let mut runner = open("date=2000-01-01");
    let before = now(&mut runner);
    let earth = body(&before, "Earth").id;
    for (field, value) in [(Field::Axis, 2.5), (Field::Eccentricity, 0.3), (Field::Inclination, 90.0)] {
        assert_eq!(send(&mut runner, Command::Edit(Edit::Set(earth, field, value))), None);
    }
    let after = now(&mut runner);
    let [axis, eccentricity] = shape(&after, "Earth");
    assert!((axis - 2.5).abs() + (eccentricity - 0.3).abs() < 1e-12);
    assert!(offset(&after, "Earth", "Moon").distance(offset(&before, "Earth", "Moon")) < 1e-14);

    for edit in [
        Edit::Set(earth, Field::Mass, -1.0),
        Edit::Set(earth, Field::Eccentricity, 1.0),
        Edit::Set(earth, Field::Mass, 1e99),
        Edit::Rename(earth, "mars".into()),
        Edit::Circularise(0),
    ] {
        assert!(send(&mut runner, Command::Edit(edit)).is_some());
    }
    assert_eq!(now(&mut runner), after, "a refusal changes nothing");
    send(&mut runner, Command::Edit(Edit::Circularise(earth)));
    check("eccentricity", shape(&now(&mut runner), "Earth")[1], ..1e-12);
}

#[test]
fn a_second_star_circles_the_first_in_place() {
    let mut runner = open("preset=empty");
    (0..2).for_each(|_| assert_eq!(send(&mut runner, Command::AddFreely(Kind::Star)), None));
    let system = until(&mut runner, 500.0);
    assert!(shape(&system, "Star 2")[1] < 1e-10 && Centre::of(&system.bodies).velocity.length() < 1e-15);
}

#[test]
fn undo_and_redo_bring_back_the_bodies_the_time_and_the_link() {
    let mut runner = open("preset=binary");
    let (before, plain_link) = (until(&mut runner, 10.0), shared_link(&mut runner));
    send(&mut runner, Command::Edit(Edit::Remove(1)));
    let (after, edited_link) = (until(&mut runner, 20.0), shared_link(&mut runner));
    assert!(after.bodies.len() == 2 && edited_link.contains("system=1,10:"));
    send(&mut runner, Command::Undo);
    assert_eq!((now(&mut runner), shared_link(&mut runner)), (before, plain_link));
    send(&mut runner, Command::Redo);
    assert_eq!((now(&mut runner), shared_link(&mut runner)), (after, edited_link));
}

#[test]
fn another_date_can_be_undone_once_something_was_built() {
    let mut runner = open("date=2000-01-01");
    send(&mut runner, Command::AddFreely(Kind::Giant));
    let (link, built) = (shared_link(&mut runner), now(&mut runner));
    runner.configure(&runner.settings().with("date=2000-06-01&system="));
    assert_eq!(now(&mut runner).bodies.len(), 12);
    send(&mut runner, Command::Undo);
    // The added body was chosen, which is no part of an edit.
    assert_eq!((now(&mut runner), shared_link(&mut runner)), (built, link.replace("&body=Giant+1", "")));
}

#[test]
fn a_link_repeats_an_edited_system_bit_for_bit() {
    let mut sender = open("date=2010-05-05");
    until(&mut sender, 33.3);
    send(&mut sender, Command::AddFreely(Kind::Giant));
    let name = "=Zoë & co, 50%: #1+";
    send(&mut sender, Command::Edit(Edit::Rename(12, name.into())));
    let mut receiver = start(&format!("https://example.org/#{}", shared_link(&mut sender)));
    let [sent, received] = [&mut sender, &mut receiver].map(|runner| until(runner, 400.0));
    assert_eq!((&sent, sent.bodies[12].name.as_str()), (&received, name));
    assert_eq!(super::orbits(&mut receiver).watch.chosen(), Some(12));
}

/// As the first release with Orbits wrote it.
#[test]
fn a_system_of_version_1_opens_and_a_damaged_one_is_named() {
    let text = "1,-2.5:Sun,1,0.00465,0,0,0,0,0,0:A%2Cb,3e-6,0,1,2,3,0.1,0.2,0.30000000000000004";
    let system = code::read(text).unwrap().unwrap();
    let planet = body(&system, "A,b");
    assert_eq!(
        (system.time, planet.mass, planet.position.z, planet.velocity.z),
        (-2.5, 3e-6, 3.0, 0.1 + 0.2)
    );
    assert_eq!(code::write(&system), text);
    for (text, cause) in [
        (&text[..50], "cut off"),
        ("2,0", "newer"),
        ("1,0:A,-1,0,0,0,0,0,0,0", "negative"),
        ("1,0:A,nan,0,0,0,0,0,0,0", "damaged"),
    ] {
        let problems = link::read(&format!("scene=orbits&system={text}"), scenes::ALL).problems;
        assert!(problems[0].cause.contains(cause), "{problems:?}");
    }
}
