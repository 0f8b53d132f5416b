//! A control for any parameter, made from its declaration.

use freefall::settings::number::grouped;
use freefall::settings::{Kind, Param, Range, Value};
use leptos::prelude::*;

use crate::web::stage::Stage;

#[component]
pub fn Control(param: &'static Param) -> impl IntoView {
    let stage = Stage::get();
    let applies =
        Memo::new(move |_| stage.setting(param.key).is_some() && stage.settings.with(param.applies));
    move || {
        applies.get().then(|| match param.kind {
            Kind::Number(range) => number(stage, param, range),
            Kind::Choice(choices) => choice(stage, param, choices),
            Kind::Switch => switch(stage, param),
            Kind::Document(_) => ().into_any(),
        })
    }
}

fn help(param: &Param) -> String {
    format!(
        "{}{}",
        param.help.replace('`', ""),
        if param.live { "" } else { " Changing it restarts the scene." }
    )
}

fn unit(stage: Stage, param: &Param) -> &'static str {
    stage.setting(param.key).map_or("", |_| stage.settings.with(param.unit))
}

fn written(range: Range, value: f64) -> String {
    match value {
        _ if range.whole => grouped(value as u64),
        1e6.. => format!("{value:e}"),
        _ => value.to_string(),
    }
}

/// Follows a number in the settings, except while it is being dragged towards a restart.
pub fn shown_number(stage: Stage, param: &'static Param) -> RwSignal<f64> {
    let stored = Memo::new(move |_| match stage.setting(param.key) {
        Some(Value::Number(number)) => number,
        _ => 0.0,
    });
    let shown = RwSignal::new(stored.get_untracked());
    Effect::new(move || shown.set(stored.get()));
    shown
}

/// A live parameter follows the drag. Any other waits for the release.
#[component]
pub fn Slider(param: &'static Param, range: Range, shown: RwSignal<f64>) -> impl IntoView {
    let stage = Stage::get();
    // The element holds the value itself, or its logarithm.
    let [low, high] = range.slider.map(|end| if range.logarithmic { end.log10() } else { end });
    let position = Memo::new(move |_| range.position(shown.get()));
    let slide = move |event: web_sys::Event, commit: bool| {
        let Ok(coordinate) = event_target_value(&event).parse::<f64>() else { return };
        let value = range.value_at(((coordinate - low) / (high - low) * 1e6).round() / 1e6);
        shown.set(value);
        if commit {
            stage.set(param.key, Value::Number(value));
        }
    };
    view! {
        <input
            type="range"
            name=param.key
            min=low
            max=high
            step="any"
            aria-label=param.label
            aria-valuetext=move || format!("{} {}", written(range, shown.get()), unit(stage, param))
            prop:value=move || low + (high - low) * position.get()
            style=("--filled", move || format!("{:.1}%", position.get() * 100.0))
            on:input=move |event| slide(event, param.live)
            on:change=move |event| slide(event, true)
        />
    }
}

fn number(stage: Stage, param: &'static Param, range: Range) -> AnyView {
    let shown = shown_number(stage, param);
    let enter = move |event: web_sys::Event| {
        let value = param.parse(&event_target_value(&event)).map(Some).unwrap_or_else(|rejected| {
            stage.notify(format!("{}: {}.", param.label, rejected.reason));
            rejected.nearest
        });
        if let Some(value) = value {
            stage.set(param.key, value);
        }
        // Puts the standing value back, if the text changed nothing.
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&written(range, shown.get_untracked()));
    };
    view! {
        <div class="control" title=help(param)>
            <label class="row">
                <span>{param.label}</span>
                <input class="entry" inputmode="decimal" prop:value=move || written(range, shown.get()) on:change=enter />
                <span class="unit">{move || unit(stage, param)}</span>
            </label>
            <Slider param range shown />
        </div>
    }
    .into_any()
}

fn choice(stage: Stage, param: &'static Param, choices: &'static [(&'static str, &'static str)]) -> AnyView {
    let option = move |&(key, label): &(&'static str, &'static str)| {
        view! { <option value=key prop:selected=move || stage.setting(param.key) == Some(Value::Text(key.into()))>{label}</option> }
    };
    view! {
        <label class="control row" title=help(param)>
            <span>{param.label}</span>
            <select name=param.key on:change=move |event| stage.set(param.key, Value::Text(event_target_value(&event)))>
                {choices.iter().map(option).collect::<Vec<_>>()}
            </select>
        </label>
    }
    .into_any()
}

fn switch(stage: Stage, param: &'static Param) -> AnyView {
    view! {
        <label class="control row" title=help(param)>
            <span>{param.label}</span>
            <input
                type="checkbox"
                role="switch"
                name=param.key
                prop:checked=move || stage.setting(param.key) == Some(Value::Number(1.0))
                on:change=move |event| stage.set(param.key, Value::Number(f64::from(event_target_checked(&event))))
            />
        </label>
    }
    .into_any()
}
