//! The slider of a number.

use freefall_model::settings::number::grouped;
use freefall_model::settings::{Param, Range, Settings, Value};
use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement, PointerEvent};

use crate::web::kit::Grip;
use crate::web::stage::Stage;

pub fn unit(stage: Stage, param: &Param) -> &'static str {
    stage.value(param.key).map_or("", |_| stage.settings.with(param.unit))
}

pub fn written(range: Range, value: f64) -> String {
    match value {
        _ if range.whole => grouped(value as u64),
        1e6.. => format!("{value:e}"),
        _ => value.to_string(),
    }
}

/// The count that runs, if `param` is the count and asks for more than the device can carry.
pub fn carried(stage: Stage, param: &Param) -> Option<f64> {
    let is_count =
        |settings: &Settings| settings.scene.count.as_ref().is_some_and(|count| count.key.name == param.key);
    stage.carried_count.get().filter(|_| stage.settings.with(is_count))
}

/// Follows the number that is in force, except while it is being dragged towards a restart.
pub fn shown_number(stage: Stage, param: &'static Param) -> RwSignal<f64> {
    let stored = Memo::new(move |_| match stage.value(param.key) {
        Some(Value::Number(number)) => (number, carried(stage, param)),
        _ => (0.0, None),
    });
    let in_force = move || stored.with(|(asked, carried)| carried.unwrap_or(*asked));
    let shown = RwSignal::new(untrack(in_force));
    Effect::new(move || shown.set(in_force()));
    shown
}

/// A live parameter follows the drag. Any other waits for the release.
#[component]
pub fn Slider(param: &'static Param, range: Range, shown: RwSignal<f64>) -> impl IntoView {
    let stage = Stage::get();
    // The element holds the value itself, or its logarithm.
    let [low, high] = range.slider.map(|end| if range.logarithmic { end.log10() } else { end });
    let position = Memo::new(move |_| range.position(shown.get()));
    let coordinate = move || low + (high - low) * position.get();
    let commit = move || stage.set_value(param.key, Value::Number(shown.get_untracked()));

    // The browser moves the thumb as soon as a finger lands. That counts only if it proves to be a tap.
    let (grip, withheld) = (Grip::default(), StoredValue::new(None));
    let slide = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        let value = range.value_at(((input.value_as_number() - low) / (high - low) * 1e6).round() / 1e6);
        withheld.set_value((!grip.is_meant()).then_some(value));
        if !grip.is_meant() {
            return input.set_value_as_number(untrack(coordinate));
        }
        shown.set(value);
        if param.live {
            commit();
        }
    };
    let release = move |_| {
        if withheld.get_value().is_none() {
            commit();
        }
    };
    let follow = move |event: PointerEvent| {
        if event.type_() == "pointerdown" {
            withheld.set_value(None);
        }
        let is_tap = grip.follow(&event);
        if let Some(value) = withheld.get_value().filter(|_| is_tap) {
            shown.set(value);
            commit();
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
            prop:value=coordinate
            style=("--filled", move || format!("{:.1}%", position.get() * 100.0))
            on:input=slide
            on:change=release
            on:pointerdown=follow
            on:pointermove=follow
            on:pointerup=follow
            on:pointercancel=follow
            on:touchend=move |_| grip.lift()
            on:touchcancel=move |_| grip.lift()
        />
    }
}
