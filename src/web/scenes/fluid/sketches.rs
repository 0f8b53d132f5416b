//! Brings back what was drawn in a preset when it is chosen again. A link shows only its own walls,
//! and leaves the drawing to Undo.

use freefall_model::scenes::fluid::params::Mode;
use freefall_model::scenes::fluid::sketchbook::Sketchbook;
use freefall_model::scenes::fluid::{Command, INFO};
use leptos::ev;
use leptos::prelude::*;

use super::{preset_for, send};
use crate::web::dom::is_within;
use crate::web::stage::Stage;

thread_local! {
    /// It outlives the scene's components, as well as its runs.
    static BOOK: Sketchbook = Sketchbook::default();
}

pub fn keep(stage: Stage) {
    stage.on_frame(move || send(stage, Command::KeepIn(BOOK.with(Sketchbook::clone))));
    // By the time a click reaches the window, the panel has chosen the preset.
    let clicks = window_event_listener(ev::click, move |event| {
        if is_within(&event, "[name=preset]") {
            reopen(stage);
        }
    });
    on_cleanup(move || clicks.remove());
}

/// The liquid opens with the preset that it was left in.
pub fn open_mode(stage: Stage, mode: Mode) {
    let last = BOOK.with(Sketchbook::last_preset).filter(|_| mode == Mode::Liquid);
    stage.choose(&INFO, Some(last.unwrap_or(preset_for(mode))));
    reopen(stage);
}

fn reopen(stage: Stage) {
    send(stage, Command::SaveSketch);
    stage.settings.update(|settings| BOOK.with(|book| book.reopen(settings)));
}
