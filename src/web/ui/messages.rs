//! Notices, start-up progress, and the screen that explains why a scene cannot run.

use freefall_model::engine::Processor;
use freefall_model::scenes;
use freefall_model::settings::common;
use freefall_model::settings::common::EngineChoice;
use leptos::prelude::*;

use crate::web::kit::parts::button;
use crate::web::kit::{CopyButton, icon_button, icons};
use crate::web::notices::Notice;
use crate::web::outage::Outage;
use crate::web::shell;
use crate::web::stage::Stage;

#[component]
pub fn NoticeList() -> impl IntoView {
    let notices = Stage::get().notices;
    let one = move |notice: Notice| {
        let text = StoredValue::new(notice.text.clone());
        let dismiss = move || notices.dismiss(&text.get_value());
        let button = notice.action.map(|(label, action)| {
            let act = move |_| {
                action();
                dismiss();
            };
            view! { <button type="button" class="primary" on:click=act>{label}</button> }
        });
        view! {
            <div class="notice glass" role=if notice.is_error { "alert" } else { "status" }>
                <p>{notice.text}</p>
                {button}
                {icon_button(icons::CLOSE, "Dismiss", dismiss).view()}
            </div>
        }
    };
    view! {
        <div class="notices">
            <For each=move || notices.shown() key=|notice| notice.text.clone() children=one />
        </div>
    }
}

#[component]
pub fn Preparing() -> impl IntoView {
    let progress = Stage::get().progress;
    view! {
        <label class="preparing glass" hidden=move || progress.get().is_none()>
            "Setting the scene"
            <progress value=move || progress.get() />
        </label>
    }
}

#[component]
pub fn OutageScreen(outage: Outage) -> impl IntoView {
    let stage = Stage::get();
    let report = shell::diagnostics(&outage.detail);
    let has_no_other_way = outage.alternative.is_none();
    let alternatives = scenes::ALL.iter().filter(|scene| !scene.has_engines()).map(|&scene| {
        let play = move |_| stage.choose(scene, scene.presets.first());
        view! { <button type="button" class:primary=has_no_other_way on:click=play>{format!("Play {}, which runs without it", scene.title)}</button> }
    });
    let preset = outage.alternative.and_then(|settings| {
        let (scene, preset) = (settings.scene, settings.preset?);
        Some(button("primary", format!("Open {} instead", preset.label), move || {
            stage.choose(scene, Some(preset))
        }))
    });
    let on_cpu = (stage.processor.get_untracked() == Some(Processor::Gpu)).then(|| {
        button("primary", "Run it on the CPU", move || stage.set(common::ENGINE, EngineChoice::Cpu))
    });
    view! {
        <section class="outage" role="alert">
            <h2>{outage.title}</h2>
            <p>{outage.advice}</p>
            <div class="buttons">
                {on_cpu}
                {preset}
                {alternatives.collect::<Vec<_>>()}
                <CopyButton label="Copy diagnostics" text=report.clone() />
            </div>
            <details>
                <summary>"Diagnostics"</summary>
                <pre>{report.clone()}</pre>
            </details>
        </section>
    }
}
