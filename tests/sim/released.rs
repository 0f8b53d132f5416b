//! What version 1 wrote still opens whole. tests/fixtures/v1/README.md says how each file was made.

use std::collections::BTreeMap;

use freefall::native;
use freefall::render::Offscreen;
use freefall::runner::Runner;
use freefall_model::scenes;
use freefall_model::scenes::dash::game::Record;
use freefall_model::scenes::dash::level::{Level, code, file};
use freefall_model::scenes::dash::params::LEVEL;
use freefall_model::scenes::fluid::drawing::Drawing;
use freefall_model::scenes::fluid::params::WALLS;
use freefall_model::scenes::galaxy::files::Reader;
use freefall_model::settings::link;
use glam::{uvec2, vec2};

use crate::support::{host_for, settings};
use crate::{checkpoints, support};

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/v1/{name}")).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(bytes(name)).unwrap()
}

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split(',').collect()).collect()
}

/// To within `share` of the largest figure in each column.
fn expect_same_table(name: &str, saved: &str, pinned: &str, share: f64) {
    let (saved, pinned) = (rows(saved), rows(pinned));
    assert_eq!((&saved[0], saved.len()), (&pinned[0], pinned.len()), "{name}");
    for column in 0..pinned[0].len() {
        let number = |row: &Vec<&str>| row[column].parse::<f64>().ok();
        // Another machine's libm or GPU rounds otherwise.
        let rounding = share * pinned.iter().filter_map(number).map(f64::abs).fold(0.0, f64::max);
        for (found, kept) in saved.iter().zip(&pinned) {
            let is_near =
                number(found).zip(number(kept)).is_some_and(|(found, kept)| (found - kept).abs() <= rounding);
            assert!(found[column] == kept[column] || is_near, "{name}: {found:?} was {kept:?}");
        }
    }
}

#[test]
fn saved_runs_go_on_as_they_did() {
    for name in ["galaxy", "liquid", "sparks"] {
        let path = |ending| format!("tests/fixtures/runs-v1/{name}.{ending}");
        let mut runner =
            checkpoints::resume(&checkpoints::read(&std::fs::read(path("freefall")).unwrap()).unwrap());
        runner.scene.resize(&Offscreen::viewport(uvec2(1920, 1080)));
        support::run(&mut runner, 5);
        let mut saved = Vec::new();
        runner.scene.saver().unwrap().write_csv(&mut saved).unwrap();
        expect_same_table(
            name,
            &String::from_utf8(saved).unwrap(),
            &std::fs::read_to_string(path("csv")).unwrap(),
            5e-3,
        );
    }
}

#[test]
fn each_preset_starts_from_the_same_bodies() {
    let list = text("starts.txt");
    for (name, pairs) in list.lines().map(|line| line.split_once(' ').unwrap()) {
        let mut saved = Vec::new();
        let mut runner = Runner::start(&host_for(&settings(pairs)), &settings(pairs));
        // The command line's default, which the sparks fill.
        runner.scene.resize(&Offscreen::viewport(uvec2(1920, 1080)));
        native::prepare(&mut runner, |_| {});
        runner.scene.saver().unwrap().write_csv(&mut saved).unwrap();
        expect_same_table(
            name,
            &String::from_utf8(saved).unwrap(),
            &text(&format!("starts/{name}.csv")),
            1e-5,
        );
    }
    assert_eq!(list.lines().count(), 24);
}

#[test]
fn saved_bodies_load() {
    let table = text("bodies.csv");
    for (name, mass_unit) in [("bodies.csv", 1.0), ("bodies.tipsy", 1.5 * 4.30091e-6)] {
        let mut reader = Reader::new(bytes(name).len() as u64, Default::default()).unwrap();
        reader.feed(&bytes(name)).unwrap();
        let bodies = reader.finish().unwrap().bodies;
        assert_eq!(bodies.len(), 60);
        for row in &rows(&table)[1..] {
            let values: Vec<f32> = row[2..9].iter().map(|cell| cell.parse().unwrap()).collect();
            let body = bodies.iter().find(|body| body.singles()[1..4] == values[1..4]).unwrap();
            assert_eq!((body.life.kind().name(), &body.singles()[4..]), (row[1], &values[4..]));
            assert!((body.singles()[0] / mass_unit / values[0] - 1.0).abs() < 1e-6, "{name}: {row:?}");
        }
    }
}

#[test]
fn pictures_carry_their_links() {
    for (name, pairs) in [
        ("command-line.png", "v=1&preset=barred&bodies=60&gravity=1.5&halo=live&camera=10,20,9&seed=3"),
        ("page.png", "v=1&preset=whirlpool&bodies=300&gas=0.5&camera=30,45,60&paused=1&seed=5"),
    ] {
        let picture = png::Decoder::new(std::io::Cursor::new(bytes(name))).read_info().unwrap();
        let chunk =
            picture.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == link::PNG_KEYWORD);
        assert_eq!(settings(&chunk.unwrap().text), settings(pairs));
    }
}

#[test]
fn walls_open() {
    let drawing = Drawing::parse(&settings(&text("walls-link.txt")).get(WALLS)).unwrap();
    let corners: Vec<_> = drawing.walls.iter().map(|wall| (wall.end * 1000.0).round()).collect();
    assert_eq!(corners, [vec2(391.0, 558.0), vec2(776.0, 558.0), vec2(809.0, 815.0)]);
    let [tap, plughole] = drawing.fixtures[..] else { panic!("{:?}", drawing.fixtures) };
    assert_eq!(
        (tap.centre, tap.radius, plughole.centre, plughole.jet),
        (vec2(0.295, 1.072), 0.071, vec2(1.033, 0.109), None)
    );
    assert!(tap.jet.unwrap().velocity.distance(vec2(1.069, -0.545)) < 1e-3);
}

#[test]
fn a_level_opens_from_its_code_its_file_and_its_draft() {
    let storage: BTreeMap<String, String> = serde_json::from_str(&text("storage.json")).unwrap();
    let link = link::read(&text("level-link.txt"), scenes::ALL).settings;
    for level in [
        Level::from_link(&link.get(LEVEL)),
        file::read(&text("level.dash.txt")),
        code::read(&storage["freefall.dash.draft.0"]),
    ] {
        assert_eq!(file::write(&level.unwrap()), text("level.dash.txt"));
    }

    let classic = code::fingerprint(&Level::from_link("classic").unwrap());
    let record = Record::read(&storage[&format!("freefall.dash.record.{classic}")]).unwrap();
    assert_eq!((record.attempts, record.best as u32), (1, 35));
    assert_eq!(record.ghost.to_string(), "0,142,243,336,492,586,795,856");
}
