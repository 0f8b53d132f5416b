//! The fluid scene's components.

mod buoyancy;
mod dial;
mod gauges;
mod hand;
mod panel;
mod sketches;
mod tilt;
mod toolbox;

use freefall_model::scenes;
use freefall_model::scenes::fluid::params::Mode;
use freefall_model::scenes::fluid::{Command, INFO, Status, params, water};
use freefall_model::settings::{Key, Kind, Preset, Settings, Typed, Value};
use leptos::prelude::*;

use super::SceneUi;
use crate::web::stage::Stage;

pub static UI: SceneUi = SceneUi {
    key: "fluid",
    overlay,
    actions: crate::web::kit::parts::nothing,
    panel: panel::panel,
    clock: super::seconds,
};

fn overlay() -> AnyView {
    let stage = Stage::get();
    // A link may name a mode alone. The panel should then show a preset of that mode.
    Effect::new(move || {
        let Some(mode) = stage.setting(params::MODE) else { return };
        if stage.settings.with(|settings| !suits(settings.preset_key(), mode)) {
            stage.settings.update(|settings| settings.preset = Some(preset_for(mode)));
        }
    });
    sketches::keep(stage);
    toolbox::toolbox(stage)
}

fn suits(preset: &str, mode: Mode) -> bool {
    let mode_of = |preset| Settings::new(&INFO, Some(preset)).get(params::MODE);
    (mode == Mode::Water && water::tank::PRESETS.contains(&preset))
        || INFO.presets.iter().any(|known| known.key == preset && mode_of(known) == mode)
}

/// The preset that a mode opens with.
fn preset_for(mode: Mode) -> &'static Preset {
    let opens = |preset: &&'static Preset| Settings::new(&INFO, Some(preset)).get(params::MODE) == mode;
    INFO.presets.iter().find(opens).expect("each mode has a preset")
}

fn is_in_mode(stage: Stage, mode: Mode) -> bool {
    stage.setting(params::MODE) == Some(mode)
}

/// A button for each of a parameter's choices.
fn choice_buttons<T: Typed + 'static>(stage: Stage, key: Key<T>, choose: fn(Stage, T)) -> Vec<AnyView> {
    let Some(Kind::Choice(choices)) = INFO.param(key.name).map(|param| param.kind) else { return Vec::new() };
    let button = |&(choice, label): &(&'static str, &'static str)| {
        let value = move || Value::Text(choice.into());
        let is_pressed = move || (stage.value(key.name) == Some(value())).to_string();
        view! {
            <button type="button" name=key.name value=choice aria-pressed=is_pressed on:click=move |_| choose(stage, T::read(&value()))>
                {label}
            </button>
        }
        .into_any()
    };
    choices.iter().map(button).collect()
}

fn send(stage: Stage, command: Command) {
    stage.send(scenes::Command::Fluid(command));
}

/// `None` unless the liquid is running.
fn status<R>(stage: Stage, read: impl FnOnce(&Status) -> R) -> Option<R> {
    stage
        .status(|status| if let scenes::Status::Liquid(status) = status { Some(read(&status)) } else { None })
}

/// `None` unless the 3D water is running.
fn water_status<R>(stage: Stage, read: impl FnOnce(&water::Status) -> R) -> Option<R> {
    stage.status(|status| if let scenes::Status::Water(status) = status { Some(read(&status)) } else { None })
}
