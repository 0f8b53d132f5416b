//! The list of lessons, and the place for the card that leads through one.

use freefall_model::curriculum;
use freefall_model::curriculum::Lesson;
use freefall_model::lessons::Place;
use leptos::prelude::*;

use crate::web::kit::parts::{button, group, live, nothing, paragraph};
use crate::web::lazy::after_first_frame;
use crate::web::stage::Stage;

pub fn lesson_list(stage: Stage) -> AnyView {
    let start = move |lesson: &'static Lesson| {
        button("", lesson.title, move || {
            stage.go_to_step(Place { lesson, index: 0 });
            stage.dialog.set(None);
        })
    };
    live(move || match stage.outage.get() {
        Some(_) => paragraph("hint", "The lessons need the galaxy and the fluid, which cannot run here."),
        None => group("lessons", curriculum::ALL.iter().map(start).collect()),
    })
}

pub fn lesson_slot(stage: Stage) -> AnyView {
    let is_shown = Memo::new(move |_| {
        let can_run = stage.outage.read().is_none() && stage.refusal.read().is_none();
        can_run && stage.settings.with(Place::of).is_some()
    });
    live(move || {
        if is_shown.get() {
            untrack(|| after_first_frame!(stage, super::lesson_card::lesson_card))
        } else {
            nothing()
        }
    })
}
