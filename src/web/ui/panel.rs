//! The panel: presets, the main controls, the scene's own readouts, and then the rest.

use crate::web::lazy::after_first_frame;
use freefall_model::scenes::galaxy::scenario::is_composed;
use freefall_model::settings::number::rounded;
use freefall_model::settings::{Preset, SceneInfo, Tier, common};
use leptos::html::Div;
use leptos::prelude::*;

use super::controls::{Control, legend};
use super::lesson::lesson_list;
use crate::web::kit::parts::{button, fold, group, live, nothing, paragraph};
use crate::web::scenes::ui_of;
use crate::web::stage::{Dialog, Stage};

#[component]
pub fn Panel(scene: &'static SceneInfo) -> impl IntoView {
    let stage = Stage::get();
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
        stage.settings.with(|settings| match settings.preset {
            None => "Your own bodies, from a file.",
            Some(_) if is_composed(settings) => "Your own composition, under this preset's settings.",
            Some(preset) => preset.summary,
        })
    };
    let presets = NodeRef::<Div>::new();
    reveal_chosen(stage, presets);
    view! {
        <aside id="panel" class="panel glass" aria-label="Settings">
            <div class="presets" role="group" aria-label="Presets" node_ref=presets>{scene.presets.iter().enumerate().map(preset).collect::<Vec<_>>()}</div>
            <p class="hint">{summary}</p>
            {vec![(ui_of(scene.key).actions)(), after_first_frame!(stage, main_controls), (ui_of(scene.key).panel)(), after_first_frame!(stage, more)]}
        </aside>
    }
}

fn controls(stage: Stage, tier: Tier) -> Vec<AnyView> {
    let scene = stage.settings.read_untracked().scene;
    let params = scene.all_params().filter(|param| scene.has_engines() || param.key != common::ENGINE.name);
    params.filter(|param| param.tier == tier).map(|param| view! { <Control param /> }.into_any()).collect()
}

fn main_controls(stage: Stage) -> AnyView {
    vec![
        live(move || energy_line(stage)),
        controls(stage, Tier::Main).into_any(),
        balance_note(stage),
        legend(),
    ]
    .into_any()
}

fn more(stage: Stage) -> AnyView {
    let buttons = vec![
        button("", "Saved runs", move || stage.dialog.set(Some(Dialog::Runs))),
        button("", "Reset all settings", move || stage.reset()),
    ];
    vec![
        fold("lessons", "Lessons", false, vec![lesson_list(stage)]),
        fold("advanced", "Advanced", false, controls(stage, Tier::Advanced)),
        group("buttons tools-row", buttons),
    ]
    .into_any()
}

/// On a phone the presets are one row that scrolls.
fn reveal_chosen(stage: Stage, presets: NodeRef<Div>) {
    let chosen = Memo::new(move |_| stage.settings.with(|settings| settings.preset_key()));
    Effect::new(move || {
        let Some(row) = presets.get().filter(|_| stage.panel_open.get()) else { return };
        let Ok(Some(button)) = row.query_selector(&format!("[value='{}']", chosen.get())) else { return };
        let middle = |element: &web_sys::Element| {
            let bounds = element.get_bounding_client_rect();
            bounds.left() + bounds.width() / 2.0
        };
        row.scroll_by_with_x_and_y(middle(&button) - middle(&row), 0.0);
    });
}

/// How far the run can be trusted, where it is seen without scrolling.
fn energy_line(stage: Stage) -> AnyView {
    let figures = stage.figure("energy").zip(stage.figure("energy-drift"));
    let line = figures
        .map(|(energy, drift)| format!("Energy {} · drift {}%", rounded(energy), rounded(100.0 * drift)));
    paragraph("hint figure energy", line.unwrap_or_default())
}

/// Says when the bodies were set moving under other settings than the present ones.
fn balance_note(stage: Stage) -> AnyView {
    let earlier = Memo::new(move |_| {
        let pairs = stage.settings.with(|settings| settings.built_with());
        pairs.iter().map(|(param, value)| format!("{} {value}", param.label)).collect::<Vec<_>>().join(", ")
    });
    let rebalance = move || {
        stage.settings.set(stage.settings.get_untracked().in_balance());
        stage.restart();
    };
    live(move || match earlier.get().as_str() {
        "" => nothing(),
        earlier => group(
            "balance",
            vec![
                paragraph("hint", format!("These bodies were set moving with {earlier}.")),
                button("", "Restart in balance", rebalance),
            ],
        ),
    })
}
