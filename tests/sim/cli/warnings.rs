//! Nothing wrong runs in silence.

use super::{assert_refused, outcome, report, scratch, written};

#[test]
fn what_is_ignored_gets_a_warning_or_with_strict_an_error() {
    for (arguments, cause) in [
        (&["run", "scene=dash&levle=redshift"][..], "try level"),
        (&["run", "scene=dash&mode=sparks"], "try scene=fluid"),
        (&["run", "scene=dash&seed=5"], "seed: it has no effect"),
        (&["run", "scene=dash&lesson=arms"], "lesson"),
        (&["run", "scene%3Ddash"], "percent-encoded"),
        (&["run", "scene=dash", "--size", "90x90"], "without --png"),
        (&["solve", "scene=dash&preset=redshift"], "try level=redshift"),
        (&["solve", "levels/mine.txt"], "--load"),
        (&["run", "preset=plummer&bodies=9&halo=live", "--steps", "0"], "no dark bodies"),
        (&["run", "preset=collapse&bodies=200&softening=0&dt=0.2"], "the energy drifted"),
    ] {
        let (_, said) = outcome(arguments);
        assert!(said.starts_with("freefall: warning: ") && said.contains(cause), "{said}");
        assert_refused(&[arguments, &["--strict"]].concat(), cause);
    }
    assert_eq!(
        outcome(&["run", "https://example.org/?fbclid=1#bodies=200", "--steps", "9", "--strict"]).1,
        ""
    );
}

#[test]
fn a_run_that_blows_up_fails_and_saves_nothing() {
    let table = written("precious.csv", "as it was");
    assert_refused(&["run", "bodies=50&dt=1e9", "--steps", "2", "--save", &table], "blew up");
    assert_eq!(std::fs::read_to_string(table).unwrap(), "as it was");
}

#[test]
fn a_live_halo_without_mass_starts_in_the_galaxy() {
    let table = scratch("massless.csv");
    report(&["run", "bodies=50&halo=live&halo-speed=0", "--steps", "1", "--save", &table, "--strict"]);
    for row in std::fs::read_to_string(table).unwrap().lines().skip(1) {
        assert!(row.split(',').nth(3).unwrap().parse::<f64>().unwrap().abs() < 60.0, "{row}");
    }
}

#[test]
fn a_drift_that_cannot_be_measured_is_null() {
    let (report, said) = outcome(&["run", "preset=collapse&bodies=1&softening=0&halo=log", "--steps", "5"]);
    assert!(report.get("energy-drift").unwrap().is_null() && said.contains("cannot be measured"), "{report}");
}
