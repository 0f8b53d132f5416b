//! The card that leads through a lesson.

use freefall_model::lessons;
use freefall_model::lessons::Place;
use leptos::ev;
use leptos::prelude::*;
use web_sys::Element;

use crate::web::dom;
use crate::web::kit::parts::{button, group, live, nothing, paragraph};
use crate::web::kit::{icon_button, icons};
use crate::web::stage::Stage;

/// How long a chart is held in view, while the panel slides in and the readouts above it fill. Seconds.
const SETTLING: f64 = 0.6;

fn stop_pointing() {
    if let Ok(Some(pointed)) = document().query_selector(".pointed") {
        _ = pointed.remove_attribute("class");
    }
}

fn point_at(part: &Element) {
    _ = part.set_attribute("open", "").and(part.set_attribute("class", "pointed"));
    if let Ok(Some(chart)) = part.query_selector(".chart") {
        chart.scroll_into_view();
    }
}

/// Scrolls the panel to the chart that a step speaks of, and keeps it there when the phone is turned.
fn follow_charts(stage: Stage, place: Memo<Option<Place>>) {
    let id = move || place.get().and_then(|place| place.step().points_at);
    // When the chart was first found. It may belong to code that is still on its way.
    let found_at = StoredValue::new(None);
    Effect::new(move || {
        place.track();
        stop_pointing();
        found_at.set_value(None);
    });
    stage.on_frame(move || {
        let Some(part) = untrack(id).and_then(|id| document().get_element_by_id(id)) else { return };
        let since = *found_at.write_value().get_or_insert_with(dom::now);
        if dom::now() < since + SETTLING {
            point_at(&part);
        }
    });
    let resizes = window_event_listener(ev::resize, move |_| found_at.set_value(None));
    on_cleanup(move || {
        resizes.remove();
        stop_pointing();
    });
}

fn verdict(place: Place, prediction: usize) -> String {
    match place.previous().map(Place::step) {
        Some(asked) if prediction != asked.answer => {
            format!("The answer is “{}”. ", asked.choices[asked.answer])
        }
        _ => "You were right. ".into(),
    }
}

pub fn lesson_card(stage: Stage) -> AnyView {
    let place = Memo::new(move |_| stage.settings.with(Place::of));
    follow_charts(stage, place);
    // With the step that it led to.
    let prediction = RwSignal::new(None);
    let go = move |place: Place, choice: Option<usize>| {
        prediction.set(choice.map(|choice| (place, choice)));
        stage.go_to_step(place);
    };
    let end = move || stage.settings.update(lessons::leave);
    let back = move || {
        if let Some(previous) = place.get_untracked().and_then(Place::previous) {
            go(previous, None);
        }
    };

    let contents = move || {
        let Some(place) = place.get() else { return nothing() };
        let (Place { lesson, index }, step) = (place, place.step());
        let answered = prediction.get().filter(|(led_to, _)| *led_to == place);
        let verdict = answered.map_or(String::new(), |(_, choice)| verdict(place, choice));
        let buttons = match (place.next(), step.choices) {
            (None, _) => vec![button("primary", "Finish", end)],
            (Some(next), []) => vec![button("primary", "Next", move || go(next, None))],
            (Some(next), choices) => (choices.iter().enumerate())
                .map(|(choice, label)| button("", *label, move || go(next, Some(choice))))
                .collect(),
        };
        let heading = format!("{} · {}\u{a0}of\u{a0}{}", lesson.title, index + 1, lesson.steps.len());
        vec![
            paragraph("card-title", heading),
            paragraph("text", verdict + step.text),
            group("buttons", buttons),
        ]
        .into_any()
    };
    view! {
        <section class="card lesson glass" aria-label="Lesson" aria-live="polite">
            {live(contents)}
            <div class="back" hidden=move || place.get().and_then(Place::previous).is_none()>
                {icon_button(icons::BACK, "Previous step", back).view()}
            </div>
            {icon_button(icons::CLOSE, "End the lesson", end).view()}
        </section>
    }
    .into_any()
}
