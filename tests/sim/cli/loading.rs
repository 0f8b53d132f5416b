//! `--load`, `--columns` and `--units`.

use freefall_model::scenes::dash::level::{Level, file};
use serde_json::Value;

use super::{assert_refused, outcome, report, scratch, written};

fn assert_close(saved: &Value, loaded: &Value, keys: &[&str]) {
    for key in keys {
        let [saved, loaded] = [saved, loaded].map(|report| report[key].as_f64().unwrap());
        assert!((loaded / saved - 1.0).abs() < 1e-4, "{key} went from {saved} to {loaded}");
    }
}

#[test]
fn a_refusal_names_the_flag_that_answers_it() {
    let [course, si] =
        ["mass-last.txt", "si-no-units.csv"].map(|name| format!("tests/sim/galaxy/tables/{name}"));
    assert_refused(&["run", "", "--load", &si], "--units");
    assert_refused(&["run", "", "--load", &course], "--columns");
    let (report, said) =
        outcome(&["run", "", "--load", &course, "--columns", "x,y,vx,vy,m,-", "--units", "si", "--strict"]);
    // The Earth's, in M☉ (km/s)².
    assert!((report["energy"].as_f64().unwrap() / -1.325e-3 - 1.0).abs() < 1e-3, "{report}");
    for part in
        ["x y vx vy m", "Skipped as titles or comments: line 6", "Bodies: 2", "halo=none", "dt=1e-9 (fitted)"]
    {
        assert!(said.contains(part), "{said}");
    }
    assert_refused(&["run", "", "--load", "tests/sim/galaxy/tables/two-dates.csv", "--strict"], "date (JD)");
}

#[test]
fn a_saved_run_goes_on_under_the_same_link() {
    let link = "preset=spiral&bodies=200&gas=0&gravity=2";
    for file in ["same.csv", "same.tipsy"].map(scratch) {
        let whole = report(&["run", link, "--steps", "8"]);
        report(&["run", link, "--steps", "4", "--save", &file]);
        let resumed = report(&["run", link, "--load", &file, "--steps", "4", "--strict"]);
        assert_close(&whole, &resumed, &["kinetic", "potential", "halo-energy"]);
    }
    assert_refused(
        &["run", "gravity=2", "--load", &scratch("same.tipsy"), "--strict"],
        "gravity: Tipsy's masses",
    );
    assert_refused(&["run", "preset=antennae", "--load", &scratch("same.csv"), "--strict"], "moving haloes");
    assert_refused(&["run", "preset=plummer", "--load", &scratch("same.csv"), "--strict"], "other units");
}

#[test]
fn dark_bodies_alone_give_a_picture() {
    let rows: String = (0..100).map(|id| format!("dark,1,{},{},0,0\n", id % 10, id / 10)).collect();
    let (table, picture) = (written("dark.csv", &format!("kind,m,x,y,vx,vy\n{rows}")), scratch("dark.png"));
    report(&["run", "", "--load", &table, "--steps", "0", "--png", &picture, "--size", "96x54"]);
    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(picture).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; 96 * 54 * 3];
    decoder.next_frame(&mut pixels).unwrap();
    let lit = pixels.chunks(3).filter(|pixel| pixel[2] > 40).count();
    assert!(lit > 200, "{lit} pixels are lit");
}

#[test]
fn a_level_file_is_solved_and_run() {
    let level = written("redshift.dash.txt", &file::write(&Level::from_link("redshift").unwrap()));
    let presses = report(&["solve", "", "--load", &level, "--strict"])["presses"].to_string();
    assert_eq!(report(&["run", "scene=dash", "--load", &level, "--presses", &presses])["state"], "complete");
    assert_eq!(report(&["run", "scene=dash&level=redshift", "--presses", &presses])["state"], "complete");
    assert_refused(&["run", "", "--load", &level], "try scene=dash");
    assert_refused(
        &["solve", "scene=dash", "--load", &written("cut.dash.txt", "freefall-dash 1\nspike 9")],
        "cut off",
    );
}

#[test]
fn the_link_in_a_picture_of_a_file_asks_for_that_file() {
    let (table, picture) =
        (written("pair.csv", "1 0.5 0 0 0 0.5 0\n1 -0.5 0 0 0 -0.5 0\n"), scratch("pair.png"));
    let first = report(&[
        "run",
        "gravity=2&dt=0.01",
        "--load",
        &table,
        "--steps",
        "5",
        "--png",
        &picture,
        "--size",
        "64x64",
    ]);
    let decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(picture).unwrap()));
    let link = decoder.read_info().unwrap().info().uncompressed_latin1_text[0].text.clone();
    assert_refused(&["run", &link], "made from a file");
    assert_close(
        &first,
        &report(&["run", &link, "--load", &table, "--steps", "5", "--strict"]),
        &["kinetic", "time"],
    );
}
