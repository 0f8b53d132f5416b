//! Keeping runs: the timeline, saving in the background, the shelf and `.freefall` files.
//! No first frame waits for this code.

mod files;
mod keeper;
mod shelf;
mod store;
mod timeline;

use freefall_model::checkpoint::Checkpoint;
use freefall_model::scenes::galaxy::scenario::is_composed;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use self::keeper::Keeper;
use super::kit::parts::{live, nothing};
use super::lazy::on_demand;
use super::scenes::clock_text;
use super::stage::{Dialog, Stage};

pub fn slot(stage: Stage, is_bare: Memo<bool>) -> AnyView {
    let is_needed = Memo::new(move |was: Option<&bool>| {
        let is_simulating = stage.pictured.get().is_some() && !stage.settings.read().scene.has_own_controls;
        was == Some(&true) || (is_simulating && !is_bare.get()) || stage.incoming_run.read().is_some()
    });
    live(move || if is_needed.get() { on_demand!(stage, parts) } else { nothing() })
}

fn parts(stage: Stage) -> AnyView {
    let keeper = Keeper::start(stage);
    files::accept(stage);
    let is_open = Memo::new(move |_| stage.dialog.get() == Some(Dialog::Runs));
    let shelf = live(move || if is_open.get() { untrack(|| shelf::sheet(keeper)) } else { nothing() });
    vec![timeline::bar(keeper), shelf].into_any()
}

/// Lets a frame through.
async fn pause() {
    TimeoutFuture::new(12).await;
}

/// As in "Antennae at 1.20 Gyr".
fn describe(Checkpoint { settings, time, .. }: &Checkpoint) -> String {
    format!(
        "{} at {}",
        settings.preset.map_or("Your file", |preset| if is_composed(settings) {
            "Your composition"
        } else {
            preset.label
        }),
        clock_text(settings, *time)
    )
}
