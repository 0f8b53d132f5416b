//! The choice of engine, and the command line on a machine with no GPU.

use serde_json::Value;

use super::{outcome, report, scratch, written};
use crate::support::{command, gpu};

/// Vulkan's loader then finds no driver.
#[cfg(target_os = "linux")]
fn without_driver(arguments: &[&str]) -> std::process::Output {
    let nowhere = scratch("no-driver.json");
    command(arguments).env("VK_DRIVER_FILES", &nowhere).env("VK_ICD_FILENAMES", &nowhere).output().unwrap()
}

fn pixels_of(path: &str) -> Vec<u8> {
    let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

fn keys(report: &Value) -> Vec<&String> {
    report.as_object().unwrap().keys().collect()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_every_simulation_runs_saves_and_draws_unless_it_asks_for_the_gpu() {
    let [table, picture] = ["no-driver.csv", "no-driver.png"].map(scratch);
    for (link, columns) in [
        ("preset=antennae&bodies=2000", "id,kind,"),
        ("scene=fluid&particles=2500", "x,y,vx,vy"),
        ("scene=fluid&preset=sparks&particles=2500", "x,y,vx,vy"),
    ] {
        let flags = ["--steps", "5", "--save", &table, "--png", &picture, "--size", "160x90", "--strict"];
        let output = without_driver(&[&["run", &format!("{link}&engine=auto")], &flags[..]].concat());
        assert_eq!(
            String::from_utf8(output.stderr).unwrap(),
            "freefall: Running on the CPU, as there is no GPU adapter\n"
        );
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["engine"], "cpu");
        assert!(std::fs::read_to_string(&table).unwrap().starts_with(columns), "{link}");
        let pixels = pixels_of(&picture);
        let lit = pixels.iter().filter(|level| **level > 70).count() as f64 / pixels.len() as f64;
        assert!((0.002..0.9).contains(&lit), "{link}: {lit}");
    }
    let refused = without_driver(&["run", "bodies=100&engine=gpu"]);
    assert_eq!((refused.status.code(), refused.stdout.len()), (Some(1), 0));
}

#[test]
fn auto_leaves_only_a_software_adapter_and_cpu_needs_no_explaining() {
    let (report, said) = outcome(&["run", "bodies=100&engine=auto", "--steps", "1"]);
    let is_software = gpu().is_software();
    assert_eq!((report["engine"] == "cpu", said.contains("is slower")), (is_software, is_software));
    assert_eq!(outcome(&["run", "bodies=100&engine=cpu", "--steps", "1"]).1, "");
}

#[test]
fn both_engines_report_the_same_keys() {
    for (command, link) in
        [("run", "scene=fluid&particles=400"), ("bench", "preset=plummer&bodies=100&speed=100")]
    {
        let [gpu, cpu] = ["gpu", "cpu"].map(|engine| {
            report(&[command, &format!("{link}&engine={engine}"), "--steps", "2", "--size", "8x8"])
        });
        assert_eq!(keys(&gpu), keys(&cpu));
        assert_eq!([&gpu["engine"], &cpu["engine"]], ["gpu", "cpu"]);
    }
}

#[test]
fn the_cpu_gives_the_same_run_on_any_number_of_threads() {
    let [one, three] = ["1", "3"].map(|threads| {
        let table = scratch(&format!("{threads}-threads.csv"));
        let mut run = command(&["run", "bodies=5000&engine=cpu", "--steps", "5", "--save", &table]);
        (run.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout, std::fs::read(table).unwrap())
    });
    assert!(one == three);
}

#[test]
fn a_loaded_table_and_a_saved_run_go_on_with_the_other_engine() {
    let (table, run) =
        (written("binary.txt", "1 0.5 0 0 0 0.7 0\n1 -0.5 0 0 0 -0.7 0\n"), scratch("moved.freefall"));
    for [first, second] in [["engine=cpu", "engine=gpu"], ["engine=gpu", "engine=cpu"]] {
        let unbroken = report(&["run", first, "--load", &table, "--steps", "40"]);
        report(&["run", first, "--load", &table, "--steps", "20", "--save", &run]);
        let moved = report(&["run", second, "--load", &run, "--steps", "20"]);
        assert!(moved["steps"] == 40 && moved["engine"] != unbroken["engine"]);
        let ratio = moved["kinetic"].as_f64().unwrap() / unbroken["kinetic"].as_f64().unwrap();
        assert!((ratio - 1.0).abs() < 1e-4, "{ratio}");
    }
}

#[test]
fn dash_looks_the_same_without_a_gpu() {
    let [gpu, cpu] = ["gpu", "cpu"].map(|engine| {
        let (link, picture) = (format!("scene=dash&engine={engine}"), scratch(&format!("dash-{engine}.png")));
        report(&["run", &link, "--presses", "0", "--steps", "200", "--png", &picture, "--size", "320x180"]);
        pixels_of(&picture)
    });
    let difference: f64 = gpu.iter().zip(&cpu).map(|(one, other)| f64::from(one.abs_diff(*other))).sum();
    assert!(difference / (gpu.len() as f64) < 2.0, "{difference}");
}
