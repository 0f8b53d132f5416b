//! Labelled controls for values that are no settings.

use freefall_model::settings::number::significant;
use freefall_model::settings::{Kind, Param, Range, Typed};
use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement};

use super::Slider;
use super::parts::{boxed, group};
use crate::web::stage::Stage;

/// A number to type or to slide. `set` is told too whether the change is finished.
pub fn number_field(
    [label, unit]: [&'static str; 2],
    range: Range,
    value: Signal<f64>,
    set: Callback<(f64, bool)>,
) -> AnyView {
    let (stage, text) = (Stage::get(), move || significant(value.get(), 4));
    let enter = move |event: Event| {
        let typed = Param::new("", label, Kind::Number(range), "").parse(&event_target_value(&event));
        match typed {
            Ok(typed) => set.run((f64::read(&typed), true)),
            Err(rejected) => stage.alert(format!("{label}: {}.", rejected.reason)),
        }
        event_target::<HtmlInputElement>(&event).set_value(&untrack(text));
    };
    let words = Signal::derive(move || format!("{} {unit}", text()));
    // A phone's pad of digits has neither a minus nor an e.
    let mode = if range.limit[0] < 0.0 || range.limit[1] > 1e6 { "text" } else { "decimal" };
    let row = view! {
        <label class="row">
            <span>{label}</span>
            <input class="entry" inputmode=mode aria-label=label prop:value=boxed(text) on:change=enter />
            <span class="unit">{unit}</span>
        </label>
    };
    group(
        "control",
        vec![row.into_any(), Slider { name: "", label, range, value, words, on_slide: set }.view()],
    )
}

/// One of `options`, by its index.
pub fn choice_field(label: &'static str, options: Vec<String>, chosen: RwSignal<usize>) -> AnyView {
    let option = |(index, text): (usize, String)| {
        view! { <option value=index.to_string() selected={index == chosen.get_untracked()}>{text}</option> }
            .into_any()
    };
    view! {
        <label class="row">
            <span>{label}</span>
            <select aria-label=label on:change=move |event| chosen.set(event_target_value(&event).parse().unwrap_or(0))>
                {options.into_iter().enumerate().map(option).collect::<Vec<_>>()}
            </select>
        </label>
    }
    .into_any()
}
