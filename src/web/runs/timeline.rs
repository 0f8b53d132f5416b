//! The bar under the scene: a slider over the checkpoints, and the marks.

use std::rc::Rc;

use freefall_model::checkpoint::Checkpoint;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::describe;
use super::keeper::{Keeper, go_on};
use crate::web::kit::parts::{button, group, live};
use crate::web::kit::{icon_button, icons};
use crate::web::scenes::clock_text;
use crate::web::stage::Dialog;

pub fn bar(keeper: Keeper) -> AnyView {
    let stage = keeper.stage;
    let is_hidden = move || {
        !stage.timeline_open.get()
            || stage.settings.read().scene.has_own_controls
            || (stage.outage.read().is_some() && stage.settings.read().scene.has_engines())
    };
    let mark = move || {
        spawn_local(async move {
            let Some(checkpoint) = keeper.capture().await else { return };
            if !keeper.timeline.write().mark(checkpoint) {
                stage.notify(
                    "There is no room for another mark. Remove one, or keep this run under Saved runs.",
                );
            }
        });
    };
    let marks = move || {
        group("marks", keeper.timeline.read().marks().iter().map(|mark| chip(keeper, mark)).collect())
    };
    view! {
        <section id="timeline" class="timeline glass" aria-label="Timeline" hidden=is_hidden>
            {slider(keeper)}
            {icon_button(icons::FLAG, "Mark this moment", mark).view()}
            {icon_button(icons::SHELF, "Saved runs", move || stage.dialog.set(Some(Dialog::Runs))).view()}
            {live(marks)}
        </section>
    }
    .into_any()
}

fn chip(keeper: Keeper, mark: &Rc<Checkpoint>) -> AnyView {
    let (label, own) = (describe(mark), StoredValue::new_local(mark.clone()));
    let remove = move || {
        let mark = own.get_value();
        keeper.timeline.update(|timeline| timeline.unmark(&mark));
    };
    let parts = vec![
        button("", label, move || go_on(keeper.stage, own.get_value())),
        icon_button(icons::CLOSE, "Remove this mark", remove).view(),
    ];
    group("mark", parts)
}

/// It counts steps, and snaps to the checkpoints.
fn slider(keeper: Keeper) -> AnyView {
    let stage = keeper.stage;
    let stops = Memo::new(move |_| {
        keeper.timeline.read().checkpoints().iter().map(|checkpoint| checkpoint.steps).collect::<Vec<_>>()
    });
    // A scene that is starting again has no readouts.
    let present = Memo::new(move |last: Option<&u64>| {
        stage.figure("steps").map(|steps| steps as u64).or(last.copied()).unwrap_or_default()
    });
    let shown = move || keeper.sought.get().unwrap_or(present.get());
    let ends = Memo::new(move |_| {
        let (stops, present) = (stops.read(), present.get());
        let first = stops.first().map_or(present, |first| present.min(*first));
        [first, stops.last().map_or(present, |last| present.max(*last))]
    });
    let share = move |steps: u64| {
        let [first, last] = ends.get();
        100.0 * steps.saturating_sub(first) as f64 / (last - first).max(1) as f64
    };
    let is_held = StoredValue::new(false);
    let seek = move |event| {
        let (asked, from) = (event_target_value(&event).parse().unwrap_or(0), untrack(shown));
        // A key moves the thumb by one step, and means the next checkpoint.
        let next = stops.with_untracked(|stops| match asked {
            _ if is_held.get_value() => None,
            _ if asked < from => stops.iter().rfind(|stop| **stop <= asked).copied(),
            _ => stops.iter().find(|stop| **stop >= asked).copied(),
        });
        stage.set_paused(true);
        keeper.sought.set(Some(next.unwrap_or(asked)));
    };
    let ticks =
        move || stops.read().iter().map(|stop| format!("M{:.1} 0v1", share(*stop))).collect::<String>();
    view! {
        <div class="scrubber">
            <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true"><path d=ticks /></svg>
            <input
                type="range"
                aria-label="Time"
                aria-valuetext=move || stage.figure("time").map(|time| clock_text(&stage.settings.read(), time))
                min=move || ends.get()[0]
                max=move || ends.get()[1]
                prop:value=move || {
                    // The ends come first, or the browser would hold the value within the old ones.
                    ends.track();
                    shown() as f64
                }
                style=("--filled", move || format!("{:.1}%", share(shown())))
                on:input=seek
                on:pointerdown=move |_| is_held.set_value(true)
                on:keydown=move |_| is_held.set_value(false)
            />
        </div>
    }
    .into_any()
}
