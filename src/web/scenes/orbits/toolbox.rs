//! The tools that lie over the sky, and the keys for undo and time.

use freefall_model::scenes::orbits::edit::Kind;
use freefall_model::scenes::orbits::hand::Tool;
use freefall_model::scenes::orbits::{Command, INFO, params};
use freefall_model::settings;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::stopwatch::stopwatch;
use super::{send, watched};
use crate::web::dom;
use crate::web::kit::icons::UNDO;
use crate::web::kit::parts::{group, live, nothing};
use crate::web::kit::{IconButton, captioned_button};
use crate::web::stage::Stage;

const ADD: &str = "M3.5 12a8.5 8.5 0 1 0 17 0 8.5 8.5 0 0 0-17 0M12 8v8M8 12h8";
const RULER: &str = "m3 16 13-13 5 5L8 21zm4-4 2 2m1-5 2 2m1-5 2 2";
const STOPWATCH: &str = "M5 14a7 7 0 1 0 14 0 7 7 0 0 0-14 0M12 14v-4M9.5 3.5h5M12 3.5V7";
const BACKWARDS: &str = "M11.5 7v10L4 12zM20 7v10l-7.5-5z";
const REDO: &str = "m15 5 4 4-4 4m4-4h-9a5 5 0 0 0 0 10h3";

pub fn toolbox(stage: Stage) -> AnyView {
    let tool = watched(stage, 0.0, |orbits| orbits.tool);
    let history = watched(stage, 0.0, |orbits| [orbits.can_undo, orbits.can_redo]);
    let (is_adding, has_stopwatch) =
        (Memo::new(move |_| matches!(tool.get(), Tool::Add(_))), RwSignal::new(false));
    let take = move |wanted: Tool, is_held: bool| {
        send(stage, Command::Take(if is_held { Tool::Move } else { wanted }));
        if is_held && wanted == Tool::Ruler {
            send(stage, Command::Lay(None));
        }
    };
    let is_backwards = move || stage.setting(params::BACKWARDS) == Some(true);
    dom::on_window("keydown", move |event| shortcut(stage, &event));

    let tools = [
        captioned_button(ADD, "Add", move || take(Tool::Add(Kind::Planet), is_adding.get_untracked()))
            .pressed(move || is_adding.get()),
        captioned_button(RULER, "Ruler", move || take(Tool::Ruler, tool.get_untracked() == Tool::Ruler))
            .pressed(move || tool.get() == Tool::Ruler),
        captioned_button(STOPWATCH, "Timer", move || has_stopwatch.update(|has| *has = !*has))
            .pressed(move || has_stopwatch.get()),
        captioned_button(BACKWARDS, "Reverse", move || stage.set(params::BACKWARDS, !untrack(is_backwards)))
            .pressed(is_backwards),
        captioned_button(UNDO, "Undo", move || send(stage, Command::Undo)).enabled(move || history.get()[0]),
        captioned_button(REDO, "Redo", move || send(stage, Command::Redo)).enabled(move || history.get()[1]),
    ];
    let kind_button = move |&kind: &Kind| {
        let is_pressed = move || (tool.get() == Tool::Add(kind)).to_string();
        view! {
            <button type="button" aria-pressed=is_pressed on:click=move |_| take(Tool::Add(kind), false)>{Kind::CHOICES[kind as usize].1}</button>
        }
    };
    let kinds = view! {
        <div class="palette glass" role="group" aria-label="What to add" hidden=move || !is_adding.get()>
            {Kind::ALL.iter().map(kind_button).collect::<Vec<_>>()}
        </div>
    };
    let timer = live(move || if has_stopwatch.get() { untrack(|| stopwatch(stage)) } else { nothing() });
    view! {
        <div class="toolbox orbits">
            <div class="tools captioned glass" role="group" aria-label="Tools">{Vec::from(tools.map(IconButton::view))}</div>
            {group("trays", vec![kinds.into_any(), timer])}
        </div>
    }
    .into_any()
}

/// Z and Y work with or without Ctrl.
fn shortcut(stage: Stage, event: &web_sys::Event) {
    let Some((key, _)) = dom::shortcut(event)
        .filter(|_| !dom::is_within(event, "input:not([type=range], [type=checkbox]), select"))
    else {
        return;
    };
    let is_shifted = event.dyn_ref::<web_sys::KeyboardEvent>().is_some_and(|key| key.shift_key());
    match key.as_str() {
        "z" if !is_shifted => send(stage, Command::Undo),
        "z" | "y" => send(stage, Command::Redo),
        "[" => scale_pace(stage, 0.5),
        "]" => scale_pace(stage, 2.0),
        _ => return,
    }
    event.prevent_default();
}

fn scale_pace(stage: Stage, factor: f64) {
    let kind = INFO.param(params::PACE.name).map(|param| param.kind);
    if let Some((pace, settings::Kind::Number(range))) = untrack(|| stage.setting(params::PACE)).zip(kind) {
        stage.set(params::PACE, (pace * factor).clamp(range.limit[0], range.limit[1]));
    }
}
