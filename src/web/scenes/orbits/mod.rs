//! Orbits' components.

mod card;
mod charts;
mod editor;
mod overlay;
mod panel;
mod stopwatch;
mod toolbox;

use freefall_model::measure::Dimension;
use freefall_model::scenes;
use freefall_model::scenes::orbits::units::Units;
use freefall_model::scenes::orbits::{Command, Status, calendar, params};
use freefall_model::settings::Settings;
use leptos::prelude::*;

use super::{SceneUi, import};
use crate::web::dom::now;
use crate::web::kit::parts::set_if_new;
use crate::web::lazy::after_first_frame;
use crate::web::stage::Stage;

pub static UI: SceneUi =
    SceneUi { key: "orbits", overlay, actions: crate::web::kit::parts::nothing, panel, clock };

/// From this many days a second on, the time of day is a blur.
const FASTEST_FOR_HOURS: f64 = 2.0;

fn overlay() -> AnyView {
    let stage = Stage::get();
    vec![
        after_first_frame!(stage, overlay::overlay),
        after_first_frame!(stage, toolbox::toolbox),
        after_first_frame!(stage, card::card),
        import::import_dialog(stage),
    ]
    .into_any()
}

fn panel() -> AnyView {
    after_first_frame!(Stage::get(), panel::panel)
}

fn clock(settings: &Settings, time: f64) -> String {
    match (params::epoch(settings).map(|epoch| calendar::written(epoch + time)), params::units(settings)) {
        (Some([date, _]), _) if settings.get(params::PACE) >= FASTEST_FOR_HOURS => date,
        (Some([date, hour]), _) => format!("{date} {hour}"),
        (None, Units::NBody) => format!("t = {time:.2}"),
        (None, units) => {
            let (name, size) = units.unit_for(Dimension::Time, time);
            format!("{:.1} {name}", time / size)
        }
    }
}

/// Says so if the command is refused.
fn send(stage: Stage, command: Command) {
    if let Some(cause) = try_to_send(stage, command) {
        stage.notify(format!("That cannot be done: {cause}."));
    }
}

/// Returns why it was refused, if it was.
fn try_to_send(stage: Stage, command: Command) -> Option<String> {
    stage.send(scenes::Command::Orbits(command));
    status(stage, |orbits| orbits.refusal.map(String::from)).flatten()
}

/// `None` unless Orbits is running.
fn status<R>(stage: Stage, read: impl FnOnce(&Status) -> R) -> Option<R> {
    stage
        .status(|status| if let scenes::Status::Orbits(status) = status { Some(read(&status)) } else { None })
}

/// Follows what `read` makes of the scene, at most once in `every` seconds.
fn watched<T: Default + PartialEq + Send + Sync + 'static>(
    stage: Stage,
    every: f64,
    read: fn(&Status) -> T,
) -> RwSignal<T> {
    let (signal, mut due) = (RwSignal::new(status(stage, read).unwrap_or_default()), 0.0);
    stage.on_frame(move || {
        if now() >= due {
            due = now() + every;
            set_if_new(signal, status(stage, read).unwrap_or_default());
        }
    });
    signal
}
