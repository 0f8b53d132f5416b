//! The fluid scene's components.

mod dial;
mod hand;
mod panel;
mod sketches;
mod tilt;
mod toolbox;

use freefall::scenes::fluid::INFO;
use freefall::settings::{Kind, Preset, Value};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::SceneUi;
use crate::web::stage::Stage;

pub static UI: SceneUi = SceneUi { key: "fluid", overlay, panel: panel::panel };

fn overlay() -> AnyView {
    let stage = Stage::get();
    // A link may name a mode alone. The panel should then show a preset of that mode.
    Effect::new(move || {
        let Some(mode) = stage.setting("mode") else { return };
        let preset = preset_for(&mode.to_string());
        if stage.settings.with(|settings| (settings.preset_key() == "sparks") != (preset.key == "sparks")) {
            stage.settings.update(|settings| settings.preset = Some(preset));
        }
    });
    sketches::keep(stage);
    toolbox::toolbox(stage)
}

/// The preset that a mode opens with.
fn preset_for(mode: &str) -> &'static Preset {
    INFO.presets.iter().find(|preset| preset.key == mode).unwrap_or(&INFO.presets[0])
}

fn is_chosen(stage: Stage, key: &str, choice: &str) -> bool {
    matches!(stage.setting(key), Some(Value::Text(text)) if text == choice)
}

fn is_within(event: &web_sys::Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
    target.and_then(|target| target.closest(selector).ok()?).is_some()
}

/// A parameter's pairs of key and label.
fn choices(key: &str) -> &'static [(&'static str, &'static str)] {
    match INFO.param(key).map(|param| param.kind) {
        Some(Kind::Choice(choices)) => choices,
        _ => unreachable!("{key} is a choice"),
    }
}

/// A button for each of a parameter's choices.
fn choice_buttons(
    stage: Stage,
    key: &'static str,
    choose: fn(Stage, &'static str, &'static str),
) -> Vec<AnyView> {
    let button = |&(choice, label): &(&'static str, &'static str)| {
        let is_pressed = move || is_chosen(stage, key, choice).to_string();
        view! {
            <button type="button" name=key value=choice aria-pressed=is_pressed on:click=move |_| choose(stage, key, choice)>
                {label}
            </button>
        }
        .into_any()
    };
    choices(key).iter().map(button).collect()
}
