//! The galaxy scene's components.

mod benchmark;
mod charts;
mod composer;
mod drift;
mod export;
mod member_charts;
mod scale_bar;
mod sound;
mod star_card;
mod surveyor;
mod throw;

use freefall_model::measure::{Dimension, YEAR};
use freefall_model::scenes;
use freefall_model::scenes::galaxy::units::Units;
use freefall_model::scenes::galaxy::{Command, Status, params};
use freefall_model::settings::Settings;
use freefall_model::settings::number::{grouped, rounded};
use leptos::prelude::*;

use self::surveyor::Surveyor;
use super::{SceneUi, import};
use crate::web::kit::parts::{button, facts, fold, group, live, nothing, paragraph, readout};
use crate::web::lazy::after_first_frame;
use crate::web::opening::open_button;
use crate::web::stage::{Dialog, Stage};

pub static UI: SceneUi = SceneUi { key: "galaxy", overlay, actions, panel, clock };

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
    vec![scale_bar::scale_bar(stage), after_first_frame!(stage, cards), import::import_dialog(stage)]
        .into_any()
}

fn cards(stage: Stage) -> AnyView {
    vec![
        throw::thrower(stage),
        star_card::star_card(stage),
        drift::drift_notice(stage),
        composer::composer(stage),
    ]
    .into_any()
}

/// Whether the user has asked for `dialog`. It closes with the scene, and for a file, which has no members.
fn is_open(stage: Stage, dialog: Dialog) -> Memo<bool> {
    on_cleanup(move || {
        _ = stage.dialog.try_maybe_update(|open| (open.take_if(|open| *open == dialog).is_some(), ()))
    });
    Memo::new(move |_| stage.dialog.get() == Some(dialog) && has_members(stage))
}

fn has_members(stage: Stage) -> bool {
    stage.settings.with(|settings| settings.scene.key == UI.key && settings.preset.is_some())
}

fn actions() -> AnyView {
    after_first_frame!(Stage::get(), action_buttons)
}

fn action_buttons(stage: Stage) -> AnyView {
    let compose = move || stage.dialog.set(Some(Dialog::Composer));
    let throw = move || {
        stage.dialog.set(Some(Dialog::Throw));
        stage.make_room();
    };
    let has_members = Memo::new(move |_| has_members(stage));
    live(move || match has_members.get() {
        true => group(
            "buttons tools-row actions-row",
            vec![button("", "Compose", compose), button("", "Throw something in", throw)],
        ),
        false => nothing(),
    })
}

/// What the colours mean, while they show the velocity along the line of sight.
fn doppler_legend(stage: Stage) -> AnyView {
    let fullest = Memo::new(move |_| {
        stage.pictured.track();
        let is_shown = stage.setting(params::COLOUR) == Some(params::Colouring::LineOfSight);
        status(stage, |galaxy| {
            format!("{} {}", rounded(galaxy.framing.speed / 2.0), galaxy.units.pick("km/s", ""))
        })
        .filter(|_| is_shown)
    });
    live(move || match fullest.get() {
        Some(speed) => group(
            "doppler",
            vec![
                paragraph("hint", format!("Nearing at {speed}")),
                paragraph("hint", format!("Receding at {speed}")),
            ],
        ),
        None => nothing(),
    })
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
            "Run a table of m x y z vx vy vz, a NumPy array, or a GADGET or Tipsy file: open it, or drop it on the page. It stays on this device, so a link does not carry it.",
        ),
        group("buttons", vec![open_button(stage, "Open a file"), export::save_buttons(stage)]),
    ];
    let surveyor = Surveyor::start(stage);
    vec![
        doppler_legend(stage),
        group("buttons tools-row", vec![sun_button(stage), sound::sound_button(stage)]),
        member_charts::merger_charts(stage, surveyor),
        charts::charts(stage, member_charts::profile_charts(stage, surveyor)),
        fold("census", "Counts", false, vec![census]),
        fold("own-data", "Your own data", false, own_data),
        fold("benchmark", "Benchmark", false, benchmark::benchmark(stage)),
    ]
    .into_any()
}

fn units(stage: Stage) -> Units {
    stage.setting(params::UNITS).unwrap_or(Units::Galactic)
}

fn label(stage: Stage, galactic: &'static str, nbody: &'static str) -> Signal<String> {
    Memo::new(move |_| units(stage).pick(galactic, nbody).to_string()).into()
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
