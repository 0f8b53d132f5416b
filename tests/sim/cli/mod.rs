//! The real binary.

mod engines;
mod loading;
mod orbits;
mod outputs;
mod runs;
mod series;
mod warnings;

use std::path::PathBuf;

use serde_json::Value;

use crate::support::freefall;

fn scratch(name: &str) -> String {
    let folder = std::env::temp_dir().join(format!("freefall-cli-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    PathBuf::from_iter([folder, name.into()]).display().to_string()
}

fn written(name: &str, contents: &str) -> String {
    let path = scratch(name);
    std::fs::write(&path, contents).unwrap();
    path
}

/// Of a command that succeeds: its report, and all that it said.
#[track_caller]
fn outcome(arguments: &[&str]) -> (Value, String) {
    let output = freefall(arguments);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    (serde_json::from_slice(&output.stdout).unwrap(), said)
}

#[track_caller]
fn report(arguments: &[&str]) -> Value {
    outcome(arguments).0
}

#[track_caller]
fn assert_refused(arguments: &[&str], cause: &str) {
    let output = freefall(arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments:?}: {message}");
    assert!(message.lines().count() == 1 && message.contains(cause), "{message}");
}

#[test]
fn a_run_repeats_exactly() {
    let [first, second] = ["first", "second"].map(|name| {
        let [table, picture] = ["csv", "png"].map(|ending| scratch(&format!("{name}.{ending}")));
        let report = report(&[
            "run",
            "https://example.org/#bodies=3000&solver=tree",
            "--steps",
            "30",
            "--save",
            &table,
            "--png",
            &picture,
            "--size",
            "160x100",
        ]);
        (report, std::fs::read_to_string(table).unwrap(), std::fs::read(picture).unwrap())
    });
    assert!(first == second);
    assert_eq!(
        (&first.0["steps"], &first.0["time"], &first.0["bodies"]),
        (&30.into(), &15.0.into(), &3000.into())
    );
    assert!(first.0["tree-swaps"].as_u64() > Some(0) && first.0["energy-drift"].is_f64());
    assert_eq!(first.1.lines().count(), 3001);
    assert!(first.2.windows(11).any(|bytes| bytes == b"bodies=3000"));
}

#[test]
fn a_loaded_table_gives_its_forces() {
    let [table, saved] = ["pair.txt", "pair.csv"].map(scratch);
    std::fs::write(&table, "1 0 0 0 0 0 0\n3 2 0 0 0 0 0\n").unwrap();
    report(&["run", "gravity=2&softening=0", "--load", &table, "--steps", "0", "--save", &saved]);
    let text = std::fs::read_to_string(saved).unwrap();
    assert!(text.starts_with("id,kind,m,x,y,z,vx,vy,vz,ax,ay,az,phi\n0,star,1.0,"));
    let row: Vec<f64> =
        text.lines().nth(1).unwrap().split(',').skip(9).map(|cell| cell.parse().unwrap()).collect();
    assert!((row[0] - 1.5).abs() < 1e-5 && (row[3] + 3.0).abs() < 1e-5, "{row:?}");
}

#[test]
fn bench_times_each_stage() {
    let report =
        report(&["bench", "bodies=3000&solver=tree", "--steps", "2", "--size", "64x64", "--accuracy"]);
    assert!(report["adapter"].is_string() && report["force_error"]["end"]["p99"].is_f64());
    assert!(
        report["stages_ms"]["walk"].as_f64() > Some(0.0)
            && report["step_ms"].as_f64() > report["stages_ms"]["walk"].as_f64()
    );
}

#[test]
fn bench_times_a_span_of_a_run_and_finds_its_slowest_stretch() {
    let report = report(&[
        "bench",
        "bodies=50&dt=1",
        "--from",
        "0.05Gyr",
        "--until",
        "170",
        "--size",
        "8x8",
        "--accuracy",
    ]);
    assert_eq!((report["steps"].as_u64(), report["time"].as_f64()), (Some(170), Some(170.0)));
    assert!((150.0..=170.0).contains(&report["worst_at"].as_f64().unwrap()));
    assert!(report["worst_step_ms"].as_f64() > Some(0.0));
    assert!(report["force_error"]["worst"]["p99"].as_f64().unwrap() < 1e-4);
}

#[test]
fn bad_input_gets_one_line_and_status_2() {
    let table = scratch("bad.txt");
    std::fs::write(&table, "1 0 0 0 0 0 0\n1 x 0 0 0 0 0\n").unwrap();
    for (arguments, cause) in [
        (&["run", "bodies=1e9"][..], "bodies"),
        (&["run", "preset=spirl"], "preset"),
        (&["bench", "", "--from", "soon"], "--from"),
        (&["bench", "", "--from", "300Myr", "--until", "200Myr"], "--until"),
        (&["run", "", "--steps", "many"], "--steps"),
        (&["run", "", "--size", "9000x10"], "--size"),
        (&["run", "", "--save", "x.xls"], "--save"),
        (&["run", "", "--load", "no-such-file"], "no-such-file"),
        (&["run", "", "--load", &table], "line 2, column 2"),
        (&["run", "scene=fluid", "--load", &table], "--load"),
        (&["run", "", "--steps", "1.5"], "whole number"),
        (&["run", "", "--units", "si"], "--load"),
        (&["run", "", "--load", &table, "--units", "furlongs"], "--units"),
        (&["run", "preset=dam-break"], "try scene=fluid"),
        (&["run", &table], "--load"),
        (&["run", "scene=dash", "--save", "x.csv"], "--save"),
    ] {
        assert_refused(arguments, cause);
    }
}

#[test]
fn steps_are_written_as_in_a_link() {
    for steps in ["1e3", "1k", "1,000"] {
        assert_eq!(report(&["run", "scene=dash", "--steps", steps])["steps"], 1000);
    }
}

#[test]
fn the_size_of_the_picture_leaves_the_simulation_alone() {
    for (name, link, steps) in [
        ("liquid", "scene=fluid&particles=400&tilt=180&gravity=10", "30"),
        ("sparks", "scene=fluid&preset=sparks&particles=100", "2"),
    ] {
        let [table, picture] = ["csv", "png"].map(|ending| scratch(&format!("{name}.{ending}")));
        let state = |more: &[&str]| {
            let report = report(&[&["run", link, "--steps", steps, "--save", &table], more].concat());
            (report, std::fs::read_to_string(&table).unwrap())
        };
        assert!(state(&[]) == state(&["--size", "54x96", "--png", &picture]), "{name}");
        assert_eq!(std::fs::read(picture).unwrap()[16..24], [0, 0, 0, 54, 0, 0, 0, 96]);
    }
}
