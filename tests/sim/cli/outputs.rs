//! Outputs destroy nothing, and pipes work both ways.
#![cfg(unix)]

use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;
use std::{fs, thread};

use super::{assert_refused, report, scratch, written};
use crate::support::freefall;

const TINY: [&str; 4] = ["run", "preset=figure-eight", "--steps", "0"];

fn named_pipe(name: &str) -> String {
    let path = scratch(name);
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    path
}

#[test]
fn an_output_that_would_be_lost_is_refused_before_the_run() {
    let table = written("input.csv", "1 0 0 0 1\n");
    let [alias, folder, both, nowhere] =
        ["alias.png", "folder.png", "both.csv", "nowhere/x.png"].map(scratch);
    symlink(&table, &alias).unwrap();
    fs::create_dir(&folder).unwrap();
    for (arguments, cause) in [
        (&["--load", &table, "--png", &table][..], "--load too"),
        (&["--load", &table, "--png", &alias], "--load too"),
        (&["--save", &both, "--png", &scratch("./both.csv")], "--save too"),
        (&["--save", &both, "--png", &folder], "it is a folder"),
        (&["--save", &both, "--png", &nowhere], "its folder does not exist"),
    ] {
        assert_refused(&[&TINY, arguments].concat(), cause);
    }
    assert_eq!(fs::read_to_string(table).unwrap(), "1 0 0 0 1\n");
    assert!(!fs::exists(both).unwrap());
}

#[test]
fn a_symbolic_link_and_its_neighbours_survive() {
    let [link, dangling, picture] = ["link.csv", "dangling.png", "made.png"].map(scratch);
    let [target, neighbour] = ["target.csv", "link.csv.part"].map(|name| written(name, "old"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("target.csv", &link).unwrap();
    symlink("made.png", &dangling).unwrap();
    report(&[&TINY[..], &["--save", &link, "--png", &dangling, "--size", "8x8"]].concat());
    assert!(fs::read_link(link).is_ok() && fs::read_link(dangling).is_ok() && fs::exists(picture).unwrap());
    assert_eq!(fs::read_to_string(&target).unwrap().lines().count(), 4);
    assert_eq!(fs::metadata(target).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_to_string(neighbour).unwrap(), "old");
}

#[test]
fn tipsy_passes_through_a_pipe_which_stays_a_pipe() {
    let pipe = named_pipe("pipe.tipsy");
    let reader = thread::spawn({
        let pipe = pipe.clone();
        move || report(&["run", "", "--load", &pipe, "--steps", "0"])
    });
    report(&[&TINY[..], &["--save", &pipe]].concat());
    assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap()["bodies"], 3);
}

#[test]
fn one_failed_output_loses_no_other() {
    let (pipe, picture) = (named_pipe("closed.csv"), scratch("kept.png"));
    thread::spawn({
        let pipe = pipe.clone();
        move || drop(fs::File::open(pipe))
    });
    // The table is more than a pipe holds.
    let output = freefall(&[
        "run",
        "scene=fluid&preset=sparks&particles=50000",
        "--steps",
        "0",
        "--save",
        &pipe,
        "--png",
        &picture,
        "--size",
        "8x8",
    ]);
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("closed.csv")
    );
    assert!(fs::exists(picture).unwrap() && output.stdout.starts_with(b"{"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_freefall"));
    command.args(["run", "scene=dash&unknown=1"]).stderr(writer.try_clone().unwrap()).stdout(writer);
    assert!(command.status().unwrap().success());
}
