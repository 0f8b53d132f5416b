//! The card that leads through a lesson, and the list of lessons.

use freefall::lessons::{self, Lesson};
use freefall::settings::Value;
use leptos::prelude::*;

use super::parts::{button, group, live, nothing, paragraph};
use super::{IconButton, icons};
use crate::web::stage::Stage;

pub fn lesson_list(stage: Stage) -> AnyView {
    let start = |lesson: &'static Lesson| {
        button("", lesson.title, move || {
            stage.set("lesson", Value::Text(lesson.key.into()));
            stage.dialog.set(None);
        })
    };
    group("lessons", lessons::ALL.iter().map(start).collect())
}

fn stop_pointing() {
    if let Ok(Some(pointed)) = document().query_selector(".pointed") {
        _ = pointed.remove_attribute("class");
    }
}

/// Returns a function that opens the panel at the element with an id, and outlines it.
fn pointer(stage: Stage) -> impl Fn(Option<&'static str>) + Copy {
    let awaited = StoredValue::new(None);
    // The element may belong to code that is still on its way.
    stage.on_frame(move || {
        if let Some(element) = awaited.get_value().and_then(|id| document().get_element_by_id(id)) {
            _ = element.set_attribute("open", "").and(element.set_attribute("class", "pointed"));
            element.scroll_into_view();
            awaited.set_value(None);
        }
    });
    move |id| {
        stop_pointing();
        stage.panel_open.set(id.is_some());
        awaited.set_value(id);
    }
}

pub fn lesson_card(stage: Stage) -> AnyView {
    let chosen = Memo::new(move |_| {
        stage
            .settings
            .with(|settings| lessons::ALL.iter().position(|lesson| lesson.key == settings.text("lesson")))
    });
    // The step, and the prediction that led to it.
    let place = RwSignal::new((0, None));
    let point_at = pointer(stage);
    let go = move |lesson: &Lesson, index: usize, prediction: Option<usize>| {
        let step = &lesson.steps[index];
        place.set((index, prediction));
        stage.open(&format!("{}&lesson={}", step.pairs, lesson.key));
        point_at(step.points_at);
    };
    // The first guess of a count needs the device, and the address has been read by then.
    let is_running =
        Memo::new(move |was: Option<&bool>| was == Some(&true) || stage.readout("steps").is_some());
    Effect::new(move || {
        if let Some(lesson) = chosen.get().filter(|_| is_running.get()) {
            untrack(|| go(&lessons::ALL[lesson], 0, None));
            stage.restart();
        } else {
            stop_pointing();
        }
    });
    let end = move || stage.set("lesson", Value::Text("none".into()));

    let contents = move || {
        let Some(lesson): Option<&'static Lesson> = chosen.get().map(|index| &lessons::ALL[index]) else {
            return nothing();
        };
        let (index, prediction) = place.get();
        let Some(step) = lesson.steps.get(index) else { return nothing() };
        let verdict = prediction.map_or(String::new(), |prediction| {
            let asked = &lesson.steps[index - 1];
            if prediction == asked.answer {
                "You were right. ".into()
            } else {
                format!("The answer is “{}”. ", asked.choices[asked.answer])
            }
        });
        let predict =
            |(choice, label): (usize, &&str)| button("", *label, move || go(lesson, index + 1, Some(choice)));
        let buttons = match step.choices {
            [] if index + 1 == lesson.steps.len() => vec![button("primary", "Finish", end)],
            [] => vec![button("primary", "Next", move || go(lesson, index + 1, None))],
            choices => choices.iter().enumerate().map(predict).collect(),
        };
        let heading = format!("{} · {}\u{a0}of\u{a0}{}", lesson.title, index + 1, lesson.steps.len());
        group(
            "stack",
            vec![
                paragraph("card-title", heading),
                paragraph("", verdict + step.text),
                group("buttons", buttons),
            ],
        )
    };
    view! {
        <section class="card lesson glass" aria-label="Lesson" aria-live="polite" hidden=move || chosen.get().is_none()>
            {live(contents)}
            <IconButton path=icons::CLOSE label="End the lesson" action=end />
        </section>
    }
    .into_any()
}
