//! The clock's controls, and the line that says how it is running.

use freefall_model::settings::number::grouped;
use freefall_model::settings::{Kind, common};
use leptos::prelude::*;

use super::slider::{shown_number, slider};
use crate::web::kit::{Figure, disclosure, icon_button, icons};
use crate::web::lazy::after_first_frame;
use crate::web::scenes::clock_text;
use crate::web::stage::Stage;

fn speed_slider(stage: Stage) -> AnyView {
    let param =
        stage.settings.read_untracked().scene.param(common::SPEED.name).expect("every scene has a speed");
    let Kind::Number(range) = param.kind else { unreachable!("speed is a number") };
    slider(stage, param, range, shown_number(stage, param))
}

#[component]
pub fn Transport() -> impl IntoView {
    let stage = Stage::get();
    let asked = move || stage.setting(common::SPEED).unwrap_or(1.0);
    let when_paused = move |yes, no| Signal::derive(move || if stage.is_paused() { yes } else { no });
    let lags = move || {
        !stage.is_paused() && stage.figure("speed").is_some_and(|speed| speed > 0.0 && speed < 0.9 * asked())
    };
    let achieved =
        move |speed: f64| if stage.is_paused() { "paused".into() } else { format!("{speed:.2}× achieved") };
    view! {
        <div class="transport glass" role="group" aria-label="Clock">
            {icon_button(when_paused(icons::PLAY, icons::PAUSE), when_paused("Play", "Pause"), move || stage.set_paused(!untrack(|| stage.is_paused()))).view()}
            {icon_button(icons::STEP, "Single step", move || stage.single_step()).view()}
            {icon_button(icons::RESTART, "Restart", move || stage.restart()).view()}
            {disclosure(icons::CLOCK, "Timeline", "timeline", stage.timeline_open).view()}
            {after_first_frame!(stage, speed_slider)}
            <div class="speeds" class:lagging=lags title="The speed asked for, and the speed achieved">
                <span>{move || format!("{}× speed", asked())}</span>
                <small><Figure key="speed" format=achieved /></small>
            </div>
        </div>
    }
}

#[component]
pub fn Status() -> impl IntoView {
    let stage = Stage::get();
    let time = move |time: f64| stage.settings.with(|settings| clock_text(settings, time));
    let fps = |fps: f64| if fps > 0.0 { format!("{fps:.0} fps") } else { String::new() };
    let engine = move || stage.readout("engine").map(|engine| engine.to_string());
    let why = move || stage.why_cpu.get().filter(|_| stage.settings.read().scene.has_engines());
    view! {
        <p class="status">
            <strong><Figure key="time" format=time /></strong>
            <Figure key="steps" format=|steps: f64| format!("step {}", grouped(steps as u64)) />
            <Figure key="fps" format=fps />
            <span class="engine" role=move || why().map(|_| "status") data-readout="engine" data-value=engine>
                {move || why().map_or_else(|| engine().unwrap_or_default().to_ascii_uppercase(), |why| format!("Running on the CPU. {why}."))}
            </span>
        </p>
    }
}
