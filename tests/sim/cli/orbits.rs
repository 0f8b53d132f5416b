//! Small systems from files, in Orbits and in the galaxy.

use glam::DVec3;

use super::{assert_refused, outcome, report, scratch, written};
use crate::support::check;

const KM_PER_AU: f64 = 149_597_870.7;

fn case(name: &str) -> String {
    format!("tests/sim/orbits/cases/{name}")
}

/// Each body's position and velocity from the first's at the end, in km and km/s or with G = 1, and all that was said.
fn ending(link: &str, file: &str, until: &str) -> (Vec<[DVec3; 2]>, String) {
    let table = scratch(&format!("{link}-{file}.csv"));
    let (_, said) = outcome(&["run", link, "--load", &case(file), "--until", until, "--save", &table]);
    let table = std::fs::read_to_string(table).unwrap();
    let (skipped, scales) = match table.split_once(',').unwrap() {
        ("name", rest) if rest.starts_with("m [") => (2, [KM_PER_AU, KM_PER_AU / 86_400.0]),
        ("name", _) => (2, [1.0; 2]),
        _ => (3, [3.085_677_58e16, 1.0]),
    };
    let row = |line: &str| {
        let figures: Vec<f64> = line.split(',').skip(skipped).map(|cell| cell.parse().unwrap()).collect();
        [0, 1].map(|part| DVec3::from_slice(&figures[3 * part..]) * scales[part])
    };
    let rows: Vec<_> = table.lines().skip(1).map(row).collect();
    (rows.iter().map(|row| [0, 1].map(|part| row[part] - rows[0][part])).collect(), said)
}

/// About the Sun. au.
fn axis([position, velocity]: [DVec3; 2]) -> f64 {
    (2.0 / position.length() - velocity.length_squared() / 1.327_124_4e11).recip() / KM_PER_AU
}

#[test]
fn the_four_orbits_that_the_galaxy_once_lost_are_right_in_orbits() {
    let end = |file, until| ending("scene=orbits", file, until).0;
    check("the station's radius in km", end("earth-iss.csv", "1d")[1][0].length(), 6790.9..6791.1);
    check(
        "the comet after 75 years, in au",
        end("halley.csv", "75yr")[1][0].length() / KM_PER_AU,
        35.06..35.08,
    );
    check("Mercury's axis", axis(end("planets-33.csv", "1yr")[1]), 0.3865..0.3875);
    let three = end("pythagorean.txt", "70");
    check("the binary's gap", three[1][0].distance(three[2][0]), ..1.1);
    check("the lightest's distance", three[1][0].length(), 28.0..29.0);
}

#[test]
fn in_the_galaxy_each_is_right_or_warns_and_names_orbits() {
    for engine in ["engine=gpu", "engine=cpu"] {
        let (station, said) = ending(engine, "earth-iss.csv", "5570s");
        check("the station's radius in km", station[1][0].length(), 6789.0..6793.0);
        check("its miss after one orbit", station[1][0].distance(DVec3::X * 6791.0), ..60.0);
        assert!(
            said.contains("A step is 6.31 s, and the softening in effect is 309 m")
                && !said.contains("warning"),
            "{said}"
        );
        let (planets, said) = ending(engine, "planets-33.csv", "88d");
        check("Mercury's axis", axis(planets[1]), 0.386..0.388);
        assert!(!said.contains("warning"), "{said}");
    }
    let far_moon = "m [Msun],x [au],y,vx [km/s],vy\n1,0,0,0,0\n5e-5,30,0,0,5.43\n1e-8,30.0024,0,0,9.8\n";
    for file in [case("halley.csv"), case("pythagorean.txt"), written("far-moon.csv", far_moon)] {
        assert_refused(
            &["run", "", "--load", &file, "--strict"],
            "Orbits follows them exactly: try scene=orbits",
        );
    }
    assert_refused(
        &["run", "dt=1e-7", "--load", &case("planets-33.csv"), "--strict"],
        "too long for the tightest orbit",
    );
}

#[test]
fn it_runs_to_a_date_either_way_and_saves_the_bodies_by_name() {
    let [table, picture] = ["sky.csv", "sky.png"].map(scratch);
    let link = "scene=orbits&date=2027-08-02";
    let later = report(&[
        "run",
        link,
        "--until",
        "2027-08-03T06:00",
        "--save",
        &table,
        "--png",
        &picture,
        "--size",
        "96x54",
        "--strict",
    ]);
    assert_eq!(
        (&later["time"], &later["julian-date"], &later["bodies"]),
        (&1.25.into(), &2_461_620.75.into(), &12.into())
    );
    assert!(
        std::fs::read_to_string(table)
            .unwrap()
            .starts_with("name,m [Msun],x [au],y [au],z [au],vx [au/day],vy [au/day],vz [au/day]\nSun,1,")
    );
    assert_eq!(report(&["run", link, "--until", "2027-07-01"])["time"], -32.0);
    assert_refused(&["run", "scene=orbits&preset=binary", "--until", "2027-07-01"], "has dates");
    assert_refused(&["run", "scene=orbits&date=1850-01-01"], "1900 to 2100");
}

#[test]
fn a_saved_run_goes_on_bit_for_bit() {
    for link in ["scene=orbits&preset=pythagorean", "scene=orbits&date=2001-01-01&backwards=1"] {
        let [half, whole, resumed] = ["half.freefall", "whole.freefall", "resumed.freefall"]
            .map(|name| scratch(&format!("orbits-{name}")));
        report(&["run", link, "--steps", "317", "--save", &half]);
        report(&["run", link, "--steps", "700", "--save", &whole]);
        report(&["run", "", "--load", &half, "--steps", "383", "--save", &resumed]);
        assert!(std::fs::read(whole).unwrap() == std::fs::read(resumed).unwrap());
    }
    let old = report(&["run", "", "--load", "tests/fixtures/runs-v1/orbits.freefall", "--until", "30"]);
    check(
        "the first release's run, at t = 30: kinetic energy",
        old["kinetic"].as_f64().unwrap()
            / report(&["run", "scene=orbits&preset=pythagorean", "--until", "30"])["kinetic"]
                .as_f64()
                .unwrap(),
        0.999_99..1.000_01,
    );
}

#[test]
fn a_halt_or_a_crowd_is_refused_with_its_cause() {
    let fall = written("fall.txt", "1 0 0 0 0\n1 1 0 0 0\n");
    assert_refused(
        &[
            "run",
            "scene=orbits&merge=0&system=1,0:A,1,0,0,0,0,0,0,0:B,1,0,1,0,0,0,0,0&preset=empty",
            "--until",
            "1e6",
        ],
        "A and B met head-on",
    );
    assert_eq!(report(&["run", "scene=orbits", "--load", &fall, "--until", "5"])["mergers"], 1);
    let crowd: String = (0..300).map(|row| format!("1 {row} 0 0 0\n")).collect();
    assert_refused(&["run", "scene=orbits", "--load", &written("crowd.txt", &crowd)], "try scene=galaxy");
}
