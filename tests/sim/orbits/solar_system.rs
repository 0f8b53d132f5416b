use freefall_model::measure::SOLAR_GM;
use freefall_model::scenes::orbits::calendar;
use freefall_model::scenes::orbits::params::DATE;
use freefall_model::scenes::orbits::system::System;
use glam::DVec3;

use super::{KM_PER_AU, YEAR, body, now, offset, open, orbits, shared_link, until};
use crate::support::{check, readout, settings};

/// Long steps of the clock, which change nothing but the test's time.
const J2000: &str = "date=2000-01-01T12:00&pace=1e5";

/// REBOUND 5's IAS15 after 49 years with Newton alone, from the Sun. au.
#[rustfmt::skip]
const REBOUND: [(&str, [f64; 3]); 9] = [
    ("Mercury", [0.2372778244, 0.1956741546, 0.0799611456]),
    ("Venus", [0.4141348136, 0.5488861739, 0.2208303077]),
    ("Earth", [-0.1716824117, 0.8883881050, 0.3850501063]),
    ("Mars", [1.3189489700, 0.4838206931, 0.1864143324]),
    ("Jupiter", [0.3110803215, 4.6914871779, 2.0031727274]),
    ("Saturn", [3.0054438727, -8.7921716107, -3.7617378449]),
    ("Uranus", [-17.4333779154, 4.9711543235, 2.4235890197]),
    ("Neptune", [18.3248017845, 21.9245000137, 8.5176449613]),
    ("Pluto", [36.9349207963, -11.0131570435, -14.5644670277]),
];
/// JPL's DE421 (Folkner et al. 2009) at the start of 2025, from the Sun, and the Moon from Earth. au.
#[rustfmt::skip]
const DE421: [(&str, [f64; 3]); 10] = [
    ("Mercury", [-0.3873030083, -0.1572525516, -0.0438632521]),
    ("Venus", [0.4534187656, 0.5231587192, 0.2067170963]),
    ("Earth", [-0.1786834406, 0.8872096934, 0.3845967878]),
    ("Moon", [0.0010164072, -0.0020576739, -0.0011155231]),
    ("Mars", [-0.5216858621, 1.3815726116, 0.6477659299]),
    ("Jupiter", [1.0560335569, 4.5788313060, 1.9369054511]),
    ("Saturn", [9.4610690069, -1.4814200186, -1.0192590375]),
    ("Uranus", [11.1036263333, 14.7998968871, 6.3247647133]),
    ("Neptune", [29.8799358266, -0.3131647502, -0.8720241460]),
    ("Pluto", [18.2288238730, -26.7124633127, -13.8263612739]),
];

fn day(text: &str) -> f64 {
    calendar::parse(text).unwrap()
}

fn miss(system: &System, (name, place): (&str, [f64; 3])) -> f64 {
    KM_PER_AU * offset(system, if name == "Moon" { "Earth" } else { "Sun" }, name).distance(place.into())
}

#[test]
fn after_25_years_the_planets_are_where_de421_has_them() {
    let system = until(&mut open(J2000), day("2025-01-01"));
    for body @ (name, _) in DE421 {
        check(
            &format!("{name} from DE421 in km"),
            miss(&system, body),
            ..if name == "Moon" { 1000.0 } else { 50.0 },
        );
    }
    let newton = until(&mut open(&format!("{J2000}&relativity=0")), day("2025-01-01"));
    check("control: Mercury with Newton alone", miss(&newton, DE421[0]), 1000.0..);
    // Starting on a date takes the real way there, whatever the switch says.
    assert_eq!(now(&mut open("date=2025-01-01&relativity=0")).bodies, system.bodies);
}

#[test]
fn with_newton_alone_it_agrees_with_rebound_and_keeps_its_energy() {
    let mut runner = open(&format!("{J2000}&relativity=0"));
    let (initial, mut worst) = (readout(&runner, "energy"), 0.0f64);
    for year in 1..=100 {
        let system = until(&mut runner, f64::from(year) * YEAR);
        worst = worst.max((readout(&runner, "energy") / initial - 1.0).abs());
        for body @ (name, _) in REBOUND.into_iter().filter(|_| year == 49) {
            check(&format!("{name} from REBOUND in km"), miss(&system, body), ..1.0);
        }
    }
    check("worst change of energy in a century", worst, ..1e-14);
}

/// The time after the start, from 0 to `span`, at which `figure` is least, and that figure.
fn least(pairs: &str, span: f64, figure: fn(&System) -> f64) -> (f64, f64) {
    let mut runner = open(pairs);
    let samples = (0..=2000).map(|sample| span * f64::from(sample) / 2000.0);
    samples.map(|time| (time, figure(&until(&mut runner, time)))).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn the_eclipse_of_2027_and_halleys_return_are_on_time() {
    let apart =
        |system: &System| offset(system, "Earth", "Moon").angle_between(offset(system, "Earth", "Sun"));
    let (time, angle) = least("date=2027-08-02", 1.0, apart);
    check("minutes after DE421's 10:08", 1440.0 * time - 608.0, -15.0..15.0);
    check("degrees between the Moon and the Sun", angle.to_degrees(), 0.1..0.2);

    let (time, distance) = least("date=2061-07-01", 60.0, |system| offset(system, "Sun", "Halley").length());
    let date = calendar::written(day("2061-07-01") + time);
    println!("Halley's perihelion: {date:?}");
    assert_eq!(date[0], "2061-07-28");
    check("Halley's perihelion in au", distance, 0.59..0.60);
}

#[test]
fn relativity_turns_mercurys_orbit_by_43_seconds_a_century() {
    let [with, without] = [1, 0].map(|relativity| {
        let system = until(&mut open(&format!("{J2000}&relativity={relativity}")), 100.0 * YEAR);
        let (place, velocity) = (
            offset(&system, "Sun", "Mercury"),
            body(&system, "Mercury").velocity - body(&system, "Sun").velocity,
        );
        (
            velocity.cross(place.cross(velocity)) / SOLAR_GM - place.normalize(),
            place.cross(velocity).normalize(),
        )
    });
    let turn = without.0.normalize().cross(with.0.normalize()).dot(with.1);
    check("seconds of arc", turn.to_degrees() * 3600.0, 42.0..44.0);
}

#[test]
fn time_runs_back_to_where_it_began() {
    let mut runner = open("date=1950-01-01&pace=1e5");
    let start = now(&mut runner);
    until(&mut runner, -10.0 * YEAR);
    let end = until(&mut runner, 0.0);
    let misses =
        start.bodies.iter().zip(&end.bodies).map(|(a, b)| KM_PER_AU * a.position.distance(b.position));
    check("km, after ten years there and back", misses.fold(0.0, f64::max), ..0.01);
}

#[test]
fn the_pace_never_changes_an_orbit() {
    let [slow, fast] =
        [3, 70_000].map(|pace| until(&mut open(&format!("date=2000-01-01&pace={pace}")), 100.0));
    assert_eq!(slow, fast);
}

#[test]
fn switching_relativity_is_booked() {
    let mut runner = open(J2000);
    until(&mut runner, 100.0);
    runner.configure(&runner.settings().with("relativity=0"));
    until(&mut runner, 200.0);
    let ledger = orbits(&mut runner).run.ledger;
    check("booked", (ledger.knobs / ledger.scale).abs(), 1e-9..1e-7);
    check("drift", readout(&runner, "energy-drift").abs(), ..1e-11);
}

#[test]
fn without_a_date_it_starts_today_and_its_link_says_so() {
    let mut runner = open("");
    let today = calendar::UNIX_EPOCH + freefall::native::unix_time() / 86_400.0;
    let date = settings(&shared_link(&mut runner)).get(DATE);
    check("days since the date in the link", today - day(&date), 0.0..1.01);
    assert_ne!(body(&now(&mut runner), "Earth").position, DVec3::ZERO);
}

#[test]
fn dates_are_read_and_written_as_in_the_almanac() {
    for (text, julian) in [
        ("2000-01-01T12:00", 2_451_545.0),
        ("1900-03-01", 2_415_079.5),
        ("2100/12/31 18:00:00", 2_488_434.25),
    ] {
        assert_eq!(day(text) + calendar::JULIAN_DATE_OF_J2000, julian);
    }
    for days in (-36_524..36_889).step_by(7).map(|days| f64::from(days) + 0.25) {
        assert_eq!(day(&calendar::written(days).join("T")), days);
    }
    for text in [
        "1900-02-29",
        "2027-13-01",
        "02-08-2027",
        "2027-08-02T24:00",
        "2027-08-02T10:08+02:00",
        "1899-12-31",
        "2101-01-01",
    ] {
        assert!(calendar::parse_start(text).is_err(), "{text}");
    }
}
