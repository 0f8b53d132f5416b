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
    let place = Memo::new(move |_| {
        let can_run = stage.outage.read().is_none() && stage.refusal.read().is_none();
        stage.settings.with(Place::of).filter(|_| can_run)
    });
    // Not left to the card, whose code may arrive after the user has opened the panel.
    Effect::new(move || {
        if let Some(place) = place.get() {
            stage.panel_open.set(place.step().points_at.is_some());
        }
    });
    let is_shown = Memo::new(move |_| place.get().is_some());
    live(move || {
        if is_shown.get() {
            untrack(|| after_first_frame!(stage, super::lesson_card::lesson_card))
        } else {
            nothing()
        }
    })
}
