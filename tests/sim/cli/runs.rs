//! Saved runs, `--until` and Ctrl-C.

use super::{assert_refused, outcome, report, scratch, written};

#[test]
fn a_saved_run_goes_on_as_if_unbroken() {
    for (index, link) in
        ["preset=antennae&bodies=1300", "scene=fluid&preset=fountain&particles=600"].iter().enumerate()
    {
        let [run, resumed, unbroken] =
            ["freefall", "1.csv", "2.csv"].map(|end| scratch(&format!("run{index}.{end}")));
        report(&["run", link, "--steps", "11", "--save", &run]);
        let (further, said) =
            outcome(&["run", "", "--load", &run, "--steps", "19", "--save", &resumed, "--strict"]);
        assert!(said.contains("Going on from step 11"), "{said}");
        assert_eq!(further, report(&["run", link, "--steps", "30", "--save", &unbroken]));
        assert!(std::fs::read(resumed).unwrap() == std::fs::read(unbroken).unwrap(), "{link}");
    }
}

#[test]
fn a_link_turns_a_saved_runs_knobs_and_cannot_rebuild_it() {
    let (run, renamed) = (scratch("knobs.freefall"), scratch("knobs.bin"));
    report(&["run", "bodies=200", "--steps", "4", "--save", &run]);
    std::fs::copy(&run, &renamed).unwrap();
    let turned = report(&["run", "halo-speed=0&bodies=200", "--load", &renamed, "--until", "5Myr"]);
    assert_eq!((turned["steps"].as_u64(), turned["time"].as_f64()), (Some(10), Some(5.0)));
    assert!(turned["energy-knobs"].as_f64().unwrap().abs() > 0.05);

    assert_refused(&["run", "bodies=300", "--load", &run], "the saved run has bodies=200");
    assert_refused(&["run", "preset=barred", "--load", &run], "preset=spiral");
    assert_refused(&["run", "scene=fluid", "--load", &run], "scene=galaxy");
    assert_refused(&["run", "", "--load", &run, "--until", "1"], "already at 2");
    std::fs::write(&renamed, &std::fs::read(&run).unwrap()[..5000]).unwrap();
    assert_refused(&["run", "", "--load", &renamed], "cut off, at 5000 of");
    assert_refused(&["run", "", "--load", &written("table.freefall", "1 0 0 0 0 0 0")], "not a saved run");
}

#[test]
fn until_takes_a_time_as_people_write_it() {
    let sparks = "scene=fluid&preset=sparks&particles=100";
    for (link, time, steps) in
        [("bodies=20", "0,003 gyr", 6), ("bodies=20&dt=0.1", "0.3", 3), (sparks, "50ms", 6)]
    {
        assert_eq!(report(&["run", link, "--until", time])["steps"], steps, "{time}");
    }
    assert_refused(&["run", "preset=plummer", "--until", "3Myr"], "time has no unit");
    assert_refused(&["run", "", "--until", "soon"], "is not a time");
    assert_refused(&["run", "", "--until", "1e9Gyr"], "steps away");
    assert_refused(&["run", "", "--until", "1", "--steps", "2"], "cannot be used with");
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_what_was_asked_for_and_says_how_far_it_got() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};

    let (first, second) = (scratch("before.freefall"), scratch("stopped.freefall"));
    report(&["run", "preset=figure-eight", "--steps", "1", "--save", &first]);
    let mut child =
        crate::support::command(&["run", "", "--load", &first, "--steps", "4e9", "--save", &second])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
    // It listens for Ctrl-C by the time that it says anything.
    let (mut errors, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    errors.read_line(&mut said).unwrap();
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    errors.read_to_string(&mut said).unwrap();
    let output = child.wait_with_output().unwrap();

    let stopped: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let taken = stopped["steps"].as_u64().unwrap() - 1;
    assert_eq!(output.status.code(), Some(130));
    assert!(said.contains(&format!("interrupted after {taken} of 4000000000 steps")), "{said}");
    assert_eq!(report(&["run", "", "--load", &second, "--steps", "0"]), stopped);
}
