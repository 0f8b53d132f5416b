//! Output that is taken while a run goes on.

use std::time::Duration;

use serde_json::Value;

use super::{assert_refused, outcome, report, scratch};
use crate::support::command;

fn rows(path: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.lines().map(|line| line.split(',').map(String::from).collect()).collect()
}

#[test]
fn a_series_ends_on_the_printed_readouts_and_output_does_not_change_the_run() {
    for (index, link) in [
        "bodies=1500&engine=gpu&infall=5",
        "preset=antennae&bodies=1500&engine=cpu",
        "scene=fluid&particles=300&engine=gpu",
        "scene=fluid&particles=300&engine=cpu",
        "scene=fluid&preset=sparks&particles=300&engine=gpu",
        "scene=orbits&preset=pythagorean",
    ]
    .into_iter()
    .enumerate()
    {
        let name = |rest: &str| scratch(&format!("series-{index}-{rest}"));
        let plain = report(&["run", link, "--steps", "65", "--save", &name("plain.csv")]);
        let outputs = ["--series", &name("rows.csv"), "--save", &name("{}.csv"), "--png", &name("{:03}.png")];
        let watched = report(
            &[&["run", link, "--steps", "65", "--every", "25", "--size", "64x48"], &outputs[..]].concat(),
        );
        assert_eq!(plain, watched, "{link}");
        assert!(rows(&name("plain.csv")) == rows(&name("3.csv")), "{link}");
        assert!(rows(&name("0.csv")) != rows(&name("1.csv")) && rows(&name("4.csv")).is_empty());
        assert!((0..4).all(|frame| std::fs::exists(name(&format!("00{frame}.png"))).unwrap()));

        let table = rows(&name("rows.csv"));
        let steps = table[0].iter().position(|key| key == "steps").unwrap();
        assert_eq!(table[1..].iter().map(|row| &row[steps]).collect::<Vec<_>>(), ["0", "25", "50", "65"]);
        let value = |cell: &String| cell.parse().unwrap_or(Value::from(cell.as_str()));
        let last: Value = table[0].iter().cloned().zip(table[4].iter().map(value)).collect();
        assert_eq!(last, watched, "{link}");
    }
}

#[test]
fn a_killed_run_keeps_its_rows() {
    let path = scratch("killed.csv");
    let arguments = ["run", "bodies=200&engine=cpu", "--steps", "1e8", "--every", "5", "--series", &path];
    let mut child = command(&arguments).spawn().unwrap();
    while rows(&path).len() < 4 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let table = rows(&path);
    assert!(table.len() >= 4 && table.iter().all(|row| row.len() == table[0].len()));
}

#[test]
fn flags_that_do_not_go_together_are_named() {
    let (table, link) = (scratch("both.csv"), "bodies=20&engine=cpu");
    assert_refused(&["run", link, "--series", &table, "--save", &table], "is the file of --save too");
    assert_refused(&["run", "scene=dash", "--series", &table], "no simulation");
    assert_refused(&["run", link, "--series", "/no/such/folder/rows.csv"], "/no/such/folder");
    assert!(outcome(&["run", link, "--every", "5"]).1.contains("no effect"));
    assert!(outcome(&["run", link, "--series", &table]).1.contains("without --every"));
}
