//! `freefall run --presses` and `freefall solve`, through the real binary.

use serde_json::{Value as Json, json};

use super::*;

fn report(arguments: &[&str]) -> Json {
    let output = support::freefall(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn outcome(link: &str, options: &[&str]) -> Json {
    let report = report(&[&["run", link], options].concat());
    json!([report["state"], report["steps"], report["attempt"]])
}

#[test]
fn run_plays_until_the_end_or_for_the_steps_asked() {
    assert_eq!(outcome("scene=dash", &[]), json!(["ready", 0, 1]));
    assert_eq!(outcome("scene=dash", &["--presses", "0"]), json!(["dead", 156, 1]));
    assert_eq!(outcome("scene=dash", &["--presses", "0", "--steps", "155"]), json!(["playing", 155, 1]));
    assert_eq!(outcome("scene=dash", &["--presses", "0,200", "--steps", "210"]), json!(["playing", 210, 2]));
    assert_eq!(
        outcome("scene=dash&level=Classic", &["--presses", CLASSIC_WIN]),
        json!(["complete", 2797, 1])
    );
}

#[test]
fn what_solve_prints_wins_when_it_is_run() {
    let flight = link_to(&level("fly 7; block 20; block 20 1.15; run 25"));
    for link in ["scene=dash&level=classic", &flight] {
        let solved = report(&["solve", link]);
        assert_eq!(solved["beatable"], true);
        assert_eq!(outcome(link, &["--presses", &solved["presses"].to_string()])[0], "complete");
    }
}

#[test]
fn solve_refuses_an_impossible_level() {
    let solved = report(&["solve", &link_to(&level("spike 10; spike 10.8; spike 11.6"))]);
    assert_eq!((&solved["beatable"], &solved["presses"]), (&json!(false), &json!([])));
}

#[test]
fn presses_are_read_as_people_write_them() {
    for text in ["0, 140, 300 - 360", "300–360;0;140;", "[0,140,\"300-360\"]", "0\r\n140\r\n300-360\r\n"] {
        assert_eq!(presses(text).to_string(), "0,140,300-360");
    }
}

#[test]
fn bad_input_gets_one_line_and_status_2() {
    for (arguments, cause) in [
        (&["run", "scene=dash", "--presses", "0,soon"][..], "\"soon\" is neither a tick"),
        (&["run", "scene=dash", "--presses", "0,9-5"], "ends before it starts"),
        (&["run", "scene=dash", "--presses", "0, 976, 1,085"], "\"1,085\" is ambiguous"),
        (&["run", "scene=dash", "--presses", "4000000000"], "past the limit"),
        (&["solve", "scene=dash&level=103"], "cut off"),
        (&["solve", "scene=fluid"], "only Dash"),
    ] {
        let output = support::freefall(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause) && message.lines().count() == 1, "{message}");
        assert_eq!(output.status.code(), Some(2));
    }
}
