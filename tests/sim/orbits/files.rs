//! Tables into Orbits, and out again.

use freefall_model::measure::{EARTH, JUPITER};
use freefall_model::scenes::galaxy::files::{Answers, Reader};
use freefall_model::scenes::orbits::edit::Edit;
use freefall_model::scenes::orbits::system::System;
use freefall_model::scenes::orbits::{Command, code};
use freefall_model::scenes::small_systems::system_of;

use super::{KM_PER_AU, now, open, send};
use crate::support::check;

fn read(table: &str) -> Result<System, String> {
    let mut reader = Reader::new(table.len() as u64, Answers::default()).unwrap();
    reader.feed(table.as_bytes()).map_err(|problem| problem.cause)?;
    Ok(system_of(&reader.finish().map_err(|problem| problem.cause)?)?.0)
}

#[test]
fn masses_come_as_gm_or_in_planets_and_bodies_have_names_and_radii() {
    for (heading, cell, mass) in [
        ("GM [au3/day2]", "8.8876924629685942e-10", EARTH),
        ("GM (km^3/s^2)", "398600.436", EARTH),
        ("gm", "398600.436", EARTH),
        ("mass [Mearth]", "2", 2.0 * EARTH),
        ("m_jup", "2", 2.0 * JUPITER),
        ("Mass (Jupiter masses)", "2", 2.0 * JUPITER),
    ] {
        let system = read(&format!(
            "Name;{heading};x [km];y;vx [km/s];vy;Radius (Rearth)\n\"Ann; B\";{cell};1;2;3;4;1\n;0;9;0;0;0;\n"
        ))
        .unwrap();
        check(heading, system.bodies[0].mass / mass, 1.0 - 1e-8..1.0 + 1e-8);
        check("radius in km", system.bodies[0].radius * KM_PER_AU, 6378.0..6378.2);
        assert_eq!([0, 1].map(|index| system.bodies[index].name.as_str()), ["Ann; B", "Body 2"]);
    }
    assert_eq!(read("m,GM,x,y,vx,vy\n2,7,0,0,0,0\n").unwrap().bodies[0].mass, 2.0);
    assert!(read("m,x,y,vx,vy,radius\n1,0,0,0,0,wide\n").unwrap_err().starts_with("line 2"));
}

#[test]
fn a_saved_table_loads_to_the_same_doubles_and_no_name_is_a_formula() {
    let mut runner = open("date=2020-02-02");
    for (id, name) in (1..).zip(["=1+1", "#3", "a, \"b\"", "-x", "7", "A # B"]) {
        assert_eq!(send(&mut runner, Command::Edit(Edit::Rename(id, name.into()))), None);
    }
    let mut saved = now(&mut runner);
    let table = code::table(&saved, true);
    assert!(table.lines().all(|line| !line.trim_start_matches('"').starts_with(['=', '+', '-', '@'])));
    saved.bodies.iter_mut().for_each(|body| body.radius = 0.0);
    assert_eq!(read(&table).unwrap(), saved);
}

#[test]
fn too_many_bodies_are_refused() {
    let table = |with_mass: u32, all| {
        (0..all).map(|row| format!("{} {row} 0.5 0 0\n", u32::from(row < with_mass))).collect::<String>()
    };
    assert_eq!(read(&table(200, 2000)).unwrap().bodies.len(), 2000);
    assert!(
        [table(201, 201), table(1, 2001)]
            .iter()
            .all(|table| read(table).unwrap_err().contains("Orbits takes 2,000, 200 with mass"))
    );
}
