//! A slider over a range of numbers.

use freefall_model::settings::Range;
use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement, PointerEvent};

use super::Grip;
use super::parts::boxed;

pub struct Slider {
    pub name: &'static str,
    pub label: &'static str,
    pub range: Range,
    pub value: Signal<f64>,
    /// The value as it is spoken.
    pub words: Signal<String>,
    /// Gets each value of a drag, and whether the thumb has been let go.
    pub on_slide: Callback<(f64, bool)>,
}

impl Slider {
    pub fn view(self) -> AnyView {
        let Self { name, label, range, value, words, on_slide } = self;
        // The element holds the value itself, or its logarithm.
        let [low, high] = range.slider.map(|end| if range.logarithmic { end.log10() } else { end });
        let position = Memo::new(move |_| range.position(value.get()));
        let coordinate = move || low + (high - low) * position.get();

        // The browser moves the thumb as soon as a finger lands. That counts only if it proves to be a tap.
        let (grip, withheld) = (Grip::default(), StoredValue::new(None));
        let slide = move |event: Event| {
            let input: HtmlInputElement = event_target(&event);
            let asked = range.value_at(((input.value_as_number() - low) / (high - low) * 1e6).round() / 1e6);
            withheld.set_value((!grip.is_meant()).then_some(asked));
            if grip.is_meant() {
                on_slide.run((asked, false))
            } else {
                input.set_value_as_number(untrack(coordinate))
            }
        };
        let release = move |_| {
            if withheld.get_value().is_none() {
                on_slide.run((value.get_untracked(), true));
            }
        };
        let follow = move |event: PointerEvent| {
            if event.type_() == "pointerdown" {
                withheld.set_value(None);
            }
            let is_tap = grip.follow(&event);
            if let Some(asked) = withheld.get_value().filter(|_| is_tap) {
                on_slide.run((asked, true));
            }
        };
        view! {
            <input
                type="range"
                name=name
                min=low
                max=high
                step="any"
                aria-label=label
                aria-valuetext=boxed(move || words.get())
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
        .into_any()
    }
}
