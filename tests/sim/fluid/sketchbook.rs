//! Drawings and their undo, from one run to the next.

use freefall::runner::Runner;
use freefall_model::engine::Processor;
use freefall_model::scenes::fluid::sketchbook::Sketchbook;
use freefall_model::settings::link;
use glam::vec2;

use super::{draw_line, link_of, liquid, set, start, walls};
use crate::support::settings;

const STILL: &str = "preset=still&particles=500&tool=wall";

fn start_in(book: &Sketchbook, pairs: &str) -> Runner {
    let mut runner = start(Processor::Gpu, pairs);
    liquid(&mut runner).keep_in(book);
    runner
}

/// A run with two strokes, and its walls after the first.
fn drawn_in(book: &Sketchbook) -> (Runner, String) {
    let mut runner = start_in(book, STILL);
    draw_line(&mut runner, vec2(0.2, 0.5), vec2(0.4, 0.5));
    let first = walls(&runner);
    draw_line(&mut runner, vec2(0.6, 0.5), vec2(0.8, 0.5));
    (runner, first)
}

#[test]
fn a_restart_keeps_the_drawing_and_its_undo_even_if_the_link_lags() {
    for has_link_caught_up in [true, false] {
        let book = Sketchbook::default();
        let (mut runner, first) = drawn_in(&book);
        let (drawn, link) =
            (walls(&runner), if has_link_caught_up { link_of(&runner) } else { STILL.into() });
        set(&mut runner, "tool=dye");
        draw_line(&mut runner, vec2(0.2, 0.2), vec2(0.4, 0.2));
        drop(runner);

        let mut runner = start_in(&book, &link);
        assert_eq!((walls(&runner), liquid(&mut runner).edits()), (drawn, 2));
        liquid(&mut runner).undo();
        assert_eq!(walls(&runner), first);
    }
}

#[test]
fn each_preset_reopens_with_its_own_drawing() {
    let book = Sketchbook::default();
    let drawn = walls(&drawn_in(&book).0);
    let mut other = start_in(&book, "preset=slosh&particles=500");
    assert_eq!((walls(&other).as_str(), liquid(&mut other).edits()), ("", 0));
    drop(other);
    assert_eq!(book.last_preset().unwrap().key, "slosh");

    let mut chosen = settings("scene=fluid&preset=still&particles=500");
    book.reopen(&mut chosen);
    assert_eq!(walls(&start_in(&book, &link::write(&chosen))), drawn);
}

#[test]
fn a_link_shows_its_own_walls_and_undo_brings_the_drawing_back() {
    let book = Sketchbook::default();
    let (mut runner, _) = drawn_in(&book);
    let drawn = walls(&runner);
    runner.configure(&settings(&link_of(&runner)));
    drop(runner);

    let mut runner = start_in(&book, STILL);
    assert_eq!(walls(&runner), "");
    liquid(&mut runner).undo();
    assert_eq!(walls(&runner), drawn);
}
