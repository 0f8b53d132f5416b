//! Mergers, head-on falls, and systems that nobody planned.

use std::f64::consts::PI;

use freefall_model::scenes::orbits::run::{Rules, Run, Unwatched};
use freefall_model::scenes::orbits::system::{Body, Centre, System};
use freefall_model::scenes::orbits::units::Units;
use glam::DVec3;
use rand::RngExt;

use super::{KM_PER_AU, flat, now, open, orbits, shape, until};
use crate::support::{check, readout, seeded};

#[test]
fn a_merger_keeps_mass_momentum_and_volume_and_books_the_energy() {
    let bodies =
        [[1.0, 0.1, 0.0, 0.0, 0.1, 0.2], [3.0, 0.2, 2.0, 0.05, -0.3, 0.2], [0.1, 0.0, 0.0, 30.0, 0.3, 0.0]];
    let mut runner = open(&format!("units=nbody&{}", flat(&bodies)));
    let (before, after) = (now(&mut runner), until(&mut runner, 5.0));
    assert_eq!((after.bodies.len(), after.bodies[0].name.as_str(), after.bodies[0].mass), (2, "B", 4.0));
    check("radius³", after.bodies[0].radius.powi(3), 0.008_999..0.009_001);
    check(
        "change of velocity",
        Centre::of(&before.bodies).velocity.distance(Centre::of(&after.bodies).velocity),
        ..1e-14,
    );
    let [first, last] = [&before, &after].map(|system| system.energies(1.0));
    let change = (last[0] + last[1] - first[0] - first[1]) / (first[0] - first[1]);
    assert!(change.abs() > 0.1);
    check("booked, less the change", (readout(&runner, "energy-mergers") - change).abs(), ..1e-12);
    check("drift", readout(&runner, "energy-drift").abs(), ..1e-12);
}

#[test]
fn spheres_touch_when_theory_says_and_a_fast_graze_is_not_missed() {
    // From rest at a gap of 1, half of it is left after (π/4 + ½) / √(2GM).
    let touch = (PI / 4.0 + 0.5) / 2.0;
    let mut runner = open(&format!(
        "units=nbody&{}",
        flat(&[[1.0, 0.25, 0.0, 0.0, 0.0, 0.0], [1.0, 0.25, 1.0, 0.0, 0.0, 0.0]])
    ));
    assert_eq!([-1e-10, 1e-10].map(|late| until(&mut runner, touch + late).bodies.len()), [2, 1]);
    for (miss, left) in [(0.999e-6, 1), (1.001e-6, 2)] {
        let bodies = flat(&[[1e-20, 1e-6, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, -1.0, miss, 1e3, 0.0]]);
        assert_eq!(until(&mut open(&format!("units=nbody&{bodies}")), 1.0).bodies.len(), left);
    }
}

#[test]
fn two_points_that_fall_head_on_merge_or_say_so() {
    let fall =
        format!("units=nbody&{}", flat(&[[1.0, 0.0, 5.0, 0.0, 0.0, 0.0], [1.0, 0.0, 6.0, 0.0, 0.0, 0.0]]));
    let merged = until(&mut open(&fall), 2.0);
    assert!(merged.bodies.len() == 1 && merged.bodies[0].position.distance(DVec3::X * 5.5) < 1e-9);

    let mut runner = open(&format!("{fall}&merge=0"));
    check("time of the halt, less π/4", until(&mut runner, 2.0).time - PI / 4.0, -1e-9..1e-9);
    assert!(runner.take_notices()[0].starts_with("A and B met head-on") && runner.take_notices().is_empty());
    runner.configure(&runner.settings().with("merge=1"));
    assert_eq!(until(&mut runner, 2.0).bodies.len(), 1);

    let mut runner = open(&format!(
        "relativity=1&{}",
        flat(&[[1.0, 0.0, 0.0, 0.0, 0.0, 0.0], [1.0, 0.0, 1.0, 0.0, 0.0, 0.0]])
    ));
    until(&mut runner, 100.0);
    assert!(orbits(&mut runner).run.halt().unwrap().contains("post-Newtonian"));
}

#[test]
fn a_moon_of_an_outer_planet_keeps_its_orbit() {
    // Neptune, and a moon as close as Naiad.
    let (gm, gap) = (freefall_model::measure::SOLAR_GM, 48_200.0 / KM_PER_AU);
    let (speed, lunar) = ((gm / 30.0).sqrt(), (gm * 5.15e-5 / gap).sqrt());
    let bodies = [
        [1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        [5.15e-5, 0.0, 30.0, 0.0, 0.0, speed],
        [1e-13, 0.0, 30.0 + gap, 0.0, 0.0, speed + lunar],
    ];
    let mut runner = open(&format!("pace=1e4&{}", flat(&bodies)));
    let [axis, eccentricity] = shape(&until(&mut runner, 1000.0), "C");
    check("change of its axis in 3,400 orbits", axis / gap - 1.0, -1e-8..1e-8);
    check("its eccentricity", eccentricity, ..1e-8);
    check("steps an orbit", readout(&runner, "integrator-steps") / 3400.0, 25.0..35.0);
}

#[test]
fn any_system_stays_finite() {
    let random = &mut seeded(16);
    for _ in 0..300 {
        let mut system = System::default();
        let [length, mass] = [(); 2].map(|()| 10f64.powi(random.random_range(-20..20)));
        for _ in 0..random.random_range(0..6) {
            // Few values, so that bodies often coincide, or fall straight at each other.
            let mut any = |scale: f64| scale * [0.0, 0.0, 1.0, 1e-9, 0.3][random.random_range(0..5)];
            let (position, velocity) =
                (DVec3::new(any(length), any(-length), 0.0), DVec3::new(any(1.0), any(1e-3), 0.0));
            system.push(Body {
                mass: any(mass),
                radius: any(0.1 * length),
                position,
                velocity,
                ..Body::default()
            });
        }
        let rules = Rules { units: Units::Solar, has_relativity: random.random(), merges: random.random() };
        let (mut run, steps) = (Run::new(system.clone(), rules), std::cell::Cell::new(0));
        run.advance(
            if random.random() { 1e6 } else { -1e6 },
            &|| steps.replace(steps.get() + 1) > 400,
            &mut Unwatched,
        );
        let is_finite = |body: &Body| body.position.is_finite() && body.velocity.is_finite();
        assert!(run.exact().bodies.iter().all(is_finite) && run.energy().is_finite(), "{system:?}");
    }
}
