//! What the card and the charts show.

use std::f64::consts::PI;

use freefall_model::scenes::orbits::Command;
use freefall_model::scenes::orbits::watch::ruler::{End, Ruler};

use super::{YEAR, body, now, open, orbits, send, until};
use crate::support::check;

#[test]
fn timed_laps_give_keplers_laws() {
    let mut runner = open("preset=ellipses&body=Oval");
    until(&mut runner, 0.9 * YEAR);
    assert!(orbits(&mut runner).watch.timer(2).unwrap().last_lap.is_none(), "no lap is claimed early");
    until(&mut runner, 3.4 * YEAR);
    let watch = &orbits(&mut runner).watch;
    for (timer, (axis, eccentricity)) in
        watch.timers.iter().zip([(0.3, 0.0), (1.0, 0.6), (1.5, 0.3), (2.2, 0.05)])
    {
        let lap = timer.last_lap.unwrap();
        check("axis, over the true one", lap.axis() / axis, 0.9999..1.0001);
        check("miss of the eccentricity", (lap.eccentricity() - eccentricity).abs(), ..1e-4);
        check("T² / a³", (lap.period / YEAR).powi(2) / lap.axis().powi(3), 0.9997..1.0003);
    }
    let sectors = &watch.sectors.as_ref().unwrap().all;
    assert_eq!((watch.timers.len(), sectors.len()), (4, 12));
    for sector in sectors.iter().take(11) {
        check("area, over a twelfth of the ellipse", sector.area / (PI * 0.8 / 12.0), 0.999..1.001);
    }
    let (least, most) = watch
        .distances
        .iter()
        .fold((9.0, 0.0), |(least, most), point| (point.y.min(least), point.y.max(most)));
    assert!((least - 0.4f64).abs() + (most - 1.6f64).abs() < 0.01);
}

#[test]
fn each_body_is_measured_about_its_own_primary() {
    let mut runner = open("date=2000-01-01&pace=600");
    let system = until(&mut runner, 1.1 * YEAR);
    let watch = &orbits(&mut runner).watch;
    let timer = |name| watch.timer(body(&system, name).id).unwrap();
    assert_eq!(
        ["Moon", "Earth", "Halley"].map(|name| timer(name).primary.name(&system)),
        ["Earth", "Sun", "Sun"]
    );
    check("the sidereal month", timer("Moon").last_lap.unwrap().period, 27.1..27.6);
    check("the sidereal year", timer("Earth").last_lap.unwrap().period, 365.24..365.27);
    check("Mercury's eccentricity", timer("Mercury").last_lap.unwrap().eccentricity(), 0.2055..0.2058);

    let mut runner = open("preset=binary");
    let system = until(&mut runner, 300.0);
    let watch = &orbits(&mut runner).watch;
    assert_eq!(watch.timer(2).unwrap().primary.name(&system), "Star A and Star B");
    check("the period of Kepler-16's stars", watch.timer(1).unwrap().last_lap.unwrap().period, 40.8..41.2);
}

#[test]
fn the_ruler_stays_on_its_bodies_and_a_trail_lasts() {
    let mut runner = open("preset=ellipses");
    send(&mut runner, Command::Lay(Some(Ruler { ends: [End::Body(0), End::Body(2)] })));
    let system = until(&mut runner, 0.5 * YEAR);
    check("the aphelion", orbits(&mut runner).watch.distance(&system).unwrap(), 1.5999..1.6001);
    until(&mut runner, 10.0 * YEAR);
    let (system, trail) = (now(&mut runner), &orbits(&mut runner).watch.trails.0[2].points);
    assert!(
        trail[0].distance(glam::DVec3::X * 0.4) < 1e-5
            && trail[trail.len() - 1].distance(system.bodies[2].position) < 1e-9
    );
    check("points an orbit", trail.len() as f64 / 10.0, 60.0..250.0);
}
