//! The panel: presets, the main controls, the scene's own readouts, and then the rest.

use freefall::scene::SceneInfo;
use freefall::settings::{Preset, Tier};
use leptos::prelude::*;

use super::controls::Control;
use super::lesson::lesson_list;
use super::parts::fold;
use crate::web::scenes::ui_of;
use crate::web::stage::Stage;

#[component]
pub fn Panel(scene: &'static SceneInfo) -> impl IntoView {
    let stage = Stage::get();
    let controls = |tier| {
        scene
            .all_params()
            .filter(|param| param.tier == tier)
            .map(|param| view! { <Control param /> }.into_any())
            .collect::<Vec<_>>()
    };
    let preset = move |(order, preset): (usize, &'static Preset)| {
        let is_chosen =
            move || stage.settings.with(|settings| settings.preset_key() == preset.key).to_string();
        view! {
            <button type="button" name="preset" value=preset.key style=("--order", order.to_string()) aria-pressed=is_chosen on:click=move |_| stage.choose(scene, Some(preset))>
                {preset.label}
            </button>
        }
    };
    let summary = move || {
        stage
            .settings
            .with(|settings| settings.preset.map_or("Your own bodies, from a file.", |preset| preset.summary))
    };
    let reset = move |_| {
        stage.choose(
            scene,
            stage.settings.with_untracked(|settings| settings.preset).or(scene.presets.first()),
        )
    };
    view! {
        <aside id="panel" class="panel glass" aria-label="Settings">
            <div class="presets" role="group" aria-label="Presets">{scene.presets.iter().enumerate().map(preset).collect::<Vec<_>>()}</div>
            <p class="hint">{summary}</p>
            {controls(Tier::Main)}
            {(ui_of(scene.key).panel)()}
            {vec![fold("lessons", "Lessons", false, vec![lesson_list(stage)]), fold("advanced", "Advanced", false, controls(Tier::Advanced))]}
            <button type="button" class="wide" on:click=reset>"Reset all settings"</button>
        </aside>
    }
}
