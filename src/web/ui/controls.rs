//! A control for any parameter, made from its declaration.

use freefall_model::settings::{Kind, Param, Range, Value};
use leptos::prelude::*;

use super::slider::{carried, shown_number, slider, unit, written};
use crate::web::kit::parts::{group, live, nothing, paragraph};
use crate::web::kit::{Icon, icons};
use crate::web::stage::Stage;

#[component]
pub fn Control(param: &'static Param) -> impl IntoView {
    let stage = Stage::get();
    let applies = Memo::new(move |_| stage.value(param.key).is_some() && stage.settings.with(param.applies));
    move || {
        applies.get().then(|| match param.kind {
            Kind::Number(range) => number(stage, param, range),
            Kind::Choice(choices) => labelled(param, choice(stage, param, choices), nothing()),
            Kind::Switch => labelled(param, switch(stage, param), nothing()),
            Kind::Document(_) => nothing(),
        })
    }
}

/// What the mark beside a name means.
pub fn legend() -> AnyView {
    view! {
        <p class="hint restarts">
            "Tap a name for help. Changing one with" <Icon path=icons::RESTART /> <span class="unseen">"a mark"</span> " restarts the scene."
        </p>
    }
    .into_any()
}

/// The name is a button that unfolds the help.
fn labelled(param: &'static Param, field: AnyView, below: AnyView) -> AnyView {
    let is_open = RwSignal::new(false);
    let effect = if param.live { "" } else { " Changing it restarts the scene." };
    let help = format!("{}{effect}", param.help.replace('`', ""));
    view! {
        <div class="control" title=help.clone()>
            <div class="row">
                <button
                    type="button"
                    class="name"
                    class:restarts=!param.live
                    aria-label=format!("About {}", param.label)
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)
                >
                    <span>{param.label}</span>
                    {(!param.live).then(|| view! { <Icon path=icons::RESTART /> })}
                </button>
                {field}
            </div>
            {below}
            <p class="hint" hidden=move || !is_open.get()>{help.clone()}</p>
        </div>
    }
    .into_any()
}

fn number(stage: Stage, param: &'static Param, range: Range) -> AnyView {
    let shown = shown_number(stage, param);
    let enter = move |event: web_sys::Event| {
        let value = param.parse(&event_target_value(&event)).map(Some).unwrap_or_else(|rejected| {
            stage.notify(format!("{}: {}.", param.label, rejected.reason));
            rejected.nearest
        });
        if let Some(value) = value {
            stage.set_value(param.key, value);
        }
        // Puts the standing value back, if the text changed nothing.
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&written(range, shown.get_untracked()));
    };
    let field = view! {
        <input class="entry" inputmode="decimal" aria-label=param.label prop:value=move || written(range, shown.get()) on:change=enter />
        <span class="unit">{move || unit(stage, param)}</span>
    };
    let shortfall = move || match stage.value(param.key).filter(|_| carried(stage, param).is_some()) {
        Some(Value::Number(asked)) => paragraph(
            "hint",
            format!("This device cannot carry {}. The link still asks for that many.", written(range, asked)),
        ),
        _ => nothing(),
    };
    let below = vec![slider(stage, param, range, shown), live(shortfall)];
    labelled(param, field.into_any(), group("", below))
}

fn choice(stage: Stage, param: &'static Param, choices: &'static [(&'static str, &'static str)]) -> AnyView {
    let option = move |&(key, label): &(&'static str, &'static str)| {
        view! { <option value=key prop:selected=move || stage.value(param.key) == Some(Value::Text(key.into()))>{label}</option> }
    };
    view! {
        <select name=param.key aria-label=param.label on:change=move |event| stage.set_value(param.key, Value::Text(event_target_value(&event)))>
            {choices.iter().map(option).collect::<Vec<_>>()}
        </select>
    }
    .into_any()
}

fn switch(stage: Stage, param: &'static Param) -> AnyView {
    view! {
        <input
            type="checkbox"
            role="switch"
            name=param.key
            aria-label=param.label
            prop:checked=move || stage.value(param.key) == Some(Value::Number(1.0))
            on:change=move |event| stage.set_value(param.key, Value::Number(f64::from(event_target_checked(&event))))
        />
    }
    .into_any()
}
