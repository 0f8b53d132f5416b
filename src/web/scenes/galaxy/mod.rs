//! The galaxy scene's components.

mod benchmark;
mod charts;
mod drift;
mod export;
mod scale_bar;
mod sound;
mod star_card;

use freefall_model::measure::{Dimension, YEAR};
use freefall_model::scenes;
use freefall_model::scenes::galaxy::units::Units;
use freefall_model::scenes::galaxy::{Command, Status, params};
use freefall_model::settings::Settings;
use freefall_model::settings::number::{grouped, rounded};
use leptos::prelude::*;

use super::{SceneUi, import};
use crate::web::kit::parts::{button, facts, fold, group, live, nothing, paragraph, readout};
use crate::web::lazy::after_first_frame;
use crate::web::opening::open_button;
use crate::web::stage::Stage;

pub static UI: SceneUi = SceneUi { key: "galaxy", overlay, panel, clock };

fn clock(settings: &Settings, time: f64) -> String {
    match settings.get(params::UNITS) {
        Units::NBody => format!("t = {time:.2}"),
        _ if time >= 1000.0 => format!("{:.2} Gyr", time / 1000.0),
        // The bodies of a file may be planets.
        _ if settings.get(params::DT) < 1e-3 && time < 1.0 => Dimension::Time.text(time * 1e6 * YEAR, 3),
        _ => format!("{time:.1} Myr"),
    }
}

fn overlay() -> AnyView {
    let stage = Stage::get();
    vec![
        scale_bar::scale_bar(stage),
        after_first_frame!(stage, star_card::star_card),
        after_first_frame!(stage, drift::drift_notice),
        import::import_dialog(stage),
    ]
    .into_any()
}

fn panel() -> AnyView {
    after_first_frame!(Stage::get(), instruments)
}

fn instruments(stage: Stage) -> AnyView {
    let count = |count| grouped(count as u64);
    let census = facts(vec![
        readout("Bodies", "bodies", count),
        readout("Stars formed", "stars-formed", count),
        readout("Supernovae", "supernovae", count),
        readout("Mass fallen in", "mass-infall", rounded),
        readout("Tree shapes swapped in", "tree-swaps", count),
    ]);
    let own_data = vec![
        paragraph(
            "hint",
            "Run a table of m x y z vx vy vz, or a Tipsy file: open it, or drop it on the page. It stays on this device, so a link does not carry it.",
        ),
        group("buttons", vec![open_button(stage, "Open a file"), export::save_buttons(stage)]),
    ];
    vec![
        group("buttons tools-row", vec![sun_button(stage), sound::sound_button(stage)]),
        charts::charts(stage),
        fold("census", "Counts", false, vec![census]),
        fold("own-data", "Your own data", false, own_data),
        fold("benchmark", "Benchmark", false, benchmark::benchmark(stage)),
    ]
    .into_any()
}

fn units(stage: Stage) -> Units {
    stage.setting(params::UNITS).unwrap_or(Units::Galactic)
}

fn sun_button(stage: Stage) -> AnyView {
    let sun = Memo::new(move |_| stage.settings.with(freefall_model::scenes::galaxy::scenario::sun));
    let find = move || {
        send(stage, Command::Follow(sun.get_untracked()));
        stage.make_room();
    };
    live(move || if sun.get().is_some() { button("", "Find the Sun", find) } else { nothing() })
}

fn send(stage: Stage, command: Command) {
    stage.send(scenes::Command::Galaxy(command));
}

/// `None` unless a galaxy is running.
fn status<R>(stage: Stage, read: impl FnOnce(&Status) -> R) -> Option<R> {
    stage
        .status(|status| if let scenes::Status::Galaxy(status) = status { Some(read(&status)) } else { None })
}
