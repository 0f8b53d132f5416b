//! Brings back what was drawn in a preset when it is chosen again. A link shows only its own walls,
//! and leaves the drawing to Undo.

use freefall::scenes::fluid::liquid::{Liquid, Sketchbook};
use freefall_model::scenes::fluid::INFO;
use freefall_model::scenes::fluid::params::Mode;
use leptos::ev;
use leptos::prelude::*;

use super::{is_within, preset_for};
use crate::web::stage::Stage;

thread_local! {
    /// It outlives the scene's components, as well as its runs.
    static BOOK: Sketchbook = Sketchbook::default();
}

pub fn keep(stage: Stage) {
    stage
        .on_frame(move || _ = stage.peek_scene(|liquid: &mut Liquid| BOOK.with(|book| liquid.keep_in(book))));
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
    stage.peek_scene(|liquid: &mut Liquid| liquid.save_sketch());
    stage.settings.update(|settings| BOOK.with(|book| book.reopen(settings)));
}
