//! The floats' weight, against that of the liquid that they displace.

use glam::{DVec3, Vec3Swizzles, dvec3};
use leptos::prelude::*;

use crate::web::kit::parts::{facts, readout};
use crate::web::kit::{Chart, Series};
use crate::web::stage::Stage;

/// Seconds.
const INTERVAL: f64 = 0.1;
const MOST_POINTS: usize = 200;

pub fn chart(stage: Stage) -> AnyView {
    // The time and the two weights.
    let history = RwSignal::new(Vec::<DVec3>::new());
    let latest = move || {
        Some(dvec3(stage.figure("time")?, stage.figure("displaced-weight")?, stage.figure("float-weight")?))
    };
    stage.on_frame(move || {
        let Some(now) = untrack(latest) else { return };
        history.maybe_update(|points| {
            let is_due = points.last().is_none_or(|last| !(last.x..last.x + INTERVAL).contains(&now.x));
            if is_due {
                // A restart or the timeline may have turned the clock back.
                points.retain(|point| point.x < now.x);
                points.push(now);
                points.drain(..points.len().saturating_sub(MOST_POINTS));
            }
            is_due
        });
    });
    let series = Signal::derive(move || {
        let line = |label: &'static str, pick: fn(DVec3) -> _| {
            let points = history.read().iter().copied().map(pick).collect();
            Series { label: label.into(), points, dots: false }
        };
        vec![line("Liquid displaced", DVec3::xy), line("Floats", DVec3::xz)]
    });
    let weight = |weight| format!("{weight:.0} N/m");
    let rows = vec![
        readout("Weight of the liquid displaced", "displaced-weight", weight),
        readout("Weight of the floats", "float-weight", weight),
    ];
    view! {
        <section id="buoyancy-chart">
            <Chart name="buoyancy" series x_label="Time, s" y_label="Weight, N/m" />
            {facts(rows)}
            <p class="hint">"What is displaced is measured from the rise of the level, in a tank without walls. Waves upset it."</p>
        </section>
    }
    .into_any()
}
