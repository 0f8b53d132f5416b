//! A stopwatch in simulated time. It runs from when it is shown.

use freefall_model::measure::Dimension;
use leptos::prelude::*;

use super::status;
use crate::web::kit::parts::{button, live, paragraph, set_if_new};
use crate::web::stage::Stage;

pub fn stopwatch(stage: Stage) -> AnyView {
    let (is_running, text, counted) =
        (RwSignal::new(true), RwSignal::new(String::new()), StoredValue::new(0.0));
    let mut last = None;
    stage.on_frame(move || {
        let Some((time, units)) = status(stage, |orbits| (orbits.run.system.time, orbits.run.rules.units))
        else {
            return;
        };
        let run = stage.runs_started.get_value();
        match last.replace((run, time)) {
            Some((last_run, _)) if last_run != run => counted.set_value(0.0),
            Some((_, before)) if is_running.get_untracked() => *counted.write_value() += time - before,
            _ => {}
        }
        set_if_new(text, units.text(Dimension::Time, counted.get_value(), 4));
    });
    let parts = vec![
        live(move || paragraph("figure", text.get())),
        live(move || {
            button("", if is_running.get() { "Stop" } else { "Start" }, move || {
                is_running.update(|is| *is = !*is)
            })
        }),
        button("", "Reset", move || counted.set_value(0.0)),
    ];
    view! { <div class="palette glass" role="group" aria-label="Stopwatch">{parts}</div> }.into_any()
}
