use std::path::PathBuf;

use serde_json::Value;

use crate::support::freefall;

fn scratch(name: &str) -> String {
    let folder = std::env::temp_dir().join(format!("freefall-cli-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    PathBuf::from_iter([folder, name.into()]).display().to_string()
}

fn report(arguments: &[&str]) -> Value {
    let output = freefall(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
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
fn bad_input_gets_one_line_and_status_2() {
    let table = scratch("bad.txt");
    std::fs::write(&table, "1 0 0 0 0 0 0\n1 x 0 0 0 0 0\n").unwrap();
    for (arguments, cause) in [
        (&["run", "bodies=1e9"][..], "bodies"),
        (&["run", "preset=spirl"], "preset"),
        (&["run", "", "--steps", "many"], "--steps"),
        (&["run", "", "--size", "9000x10"], "--size"),
        (&["run", "", "--save", "x.xls"], "--save"),
        (&["run", "", "--load", "no-such-file"], "no-such-file"),
        (&["run", "", "--load", &table], "line 2, column 2"),
        (&["run", "scene=fluid", "--load", &table], "--load"),
    ] {
        let output = freefall(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments:?}");
        assert!(message.lines().count() == 1 && message.contains(cause), "{message}");
    }
}
