//! Equal areas, T² against a³, a distance against time, and the energy.

use freefall_model::measure::Dimension::{Length, Time};
use freefall_model::scenes::orbits::Status;
use freefall_model::settings::number::significant;
use glam::DVec2;
use leptos::prelude::*;

use super::status;
use crate::web::dom::now;
use crate::web::kit::parts::{fold, live, paragraph, set_if_new};
use crate::web::kit::{Chart, Series};
use crate::web::stage::Stage;

const UPDATE_EVERY: f64 = 0.4;

#[derive(Clone, Default, PartialEq)]
struct Plot {
    series: Vec<Series>,
    labels: [String; 2],
    note: String,
}

fn labelled(quantity: &str, unit: &str, power: &str) -> String {
    if unit.is_empty() { quantity.into() } else { format!("{quantity} ({unit}{power})") }
}

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, |largest, value| largest.max(value.abs()))
}

fn series(label: impl Into<String>, dots: bool, points: impl Iterator<Item = DVec2>) -> Series {
    Series { label: label.into().into(), points: points.collect(), dots }
}

fn distance(Status { run, watch, .. }: &Status) -> Plot {
    let (units, first) = (run.rules.units, watch.distances.front().map_or(0.0, |first| first.x));
    let points = || watch.distances.iter().map(|point| *point - DVec2::X * first);
    let (time, duration) = units.unit_for(Time, largest(points().map(|point| point.x)));
    let (unit, length) = units.unit_for(Length, largest(points().map(|point| point.y)));
    let timer = watch.chosen().and_then(|id| Some((run.system.body(id)?, watch.timer(id)?)));
    let note = match timer {
        _ if watch.ruler().is_some() => "The length of the ruler.".into(),
        Some((body, timer)) => format!("From {} to {}.", timer.primary.name(&run.system), body.name),
        None => "Choose a body that goes round another, or lay the ruler.".into(),
    };
    Plot {
        series: vec![series("Distance", false, points().map(|point| point / DVec2::new(duration, length)))],
        labels: [labelled("Time", time, ""), labelled("Distance", unit, "")],
        note,
    }
}

fn areas(Status { run, watch, .. }: &Status) -> Plot {
    let Some(sectors) = &watch.sectors else {
        return Plot {
            labels: ["Wedge", "Area"].map(Into::into),
            note: "Choose a body that goes round another.".into(),
            ..Plot::default()
        };
    };
    let (units, finished) = (run.rules.units, || sectors.all.iter().take(sectors.all.len() - 1));
    let (unit, length) = units.unit_for(Length, sectors.all[0].rim[0].length());
    let points = (1..)
        .zip(finished())
        .map(|(number, sector)| DVec2::new(f64::from(number), sector.area / (length * length)));
    Plot {
        series: vec![series("Area", true, points)],
        labels: ["Wedge".into(), labelled("Area", unit, "²")],
        note: format!("Each wedge is swept out in {}.", units.text(Time, sectors.interval, 4)),
    }
}

/// For the bodies that share the chosen one's primary, or else the first body's that has one.
fn third_law(Status { run, watch, .. }: &Status) -> Plot {
    let primary =
        watch.chosen().and_then(|id| watch.timer(id)).or(watch.timers.first()).map(|timer| timer.primary);
    let laps = || {
        watch.timers.iter().filter(|timer| Some(timer.primary) == primary).filter_map(|timer| timer.last_lap)
    };
    let units = run.rules.units;
    let (unit, length) = units.unit_for(Length, largest(laps().map(|lap| lap.axis())));
    // Years go with au, which makes the slope 1 about the Sun.
    let (time, duration) = if unit == "au" {
        ("years", 365.25)
    } else {
        units.unit_for(Time, largest(laps().map(|lap| lap.period)))
    };
    let points =
        || laps().map(|lap| DVec2::new((lap.axis() / length).powi(3), (lap.period / duration).powi(2)));
    let ratios: Vec<_> = points().map(|point| significant(point.y / point.x, 4)).collect();
    let note = match primary.filter(|_| !ratios.is_empty()) {
        Some(primary) => format!(
            "Laps of {}. T² / a³: {}.",
            primary.name(&run.system),
            ratios[..ratios.len().min(10)].join(", ")
        ),
        None => "Each body gets a dot once a lap has been timed.".into(),
    };
    Plot {
        series: vec![series("Laps", true, points())],
        labels: [labelled("a³", unit, "³"), labelled("T²", time, "²")],
        note,
    }
}

fn energy(Status { run, watch, .. }: &Status) -> Plot {
    let first = watch.energies.first().map_or(0.0, |first| first[0]);
    let (time, duration) = run.rules.units.unit_for(Time, run.system.time - first);
    let curve = |(part, label): (usize, &str)| {
        series(
            label,
            false,
            watch
                .energies
                .iter()
                .map(|row| DVec2::new((row[0] - first) / duration, row[part] / run.ledger.scale)),
        )
    };
    Plot {
        series: [(3, "Total"), (1, "Kinetic"), (2, "Potential")].map(curve).into(),
        labels: [labelled("Time", time, ""), "Share of K + |W| at the start".into()],
        note: "A change to the bodies opens the books afresh.".into(),
    }
}

/// It follows the scene for as long as the panel is open.
fn chart(stage: Stage, name: &'static str, read: fn(&Status) -> Plot) -> AnyView {
    let (plot, mut due) = (RwSignal::new(status(stage, read).unwrap_or_default()), 0.0);
    stage.on_frame(move || {
        if now() >= due && stage.panel_open.get_untracked() {
            due = now() + UPDATE_EVERY;
            set_if_new(plot, status(stage, read).unwrap_or_default());
        }
    });
    let label = move |axis: usize| Signal::derive(move || plot.read().labels[axis].clone());
    view! {
        <Chart name series=Signal::derive(move || plot.read().series.clone()) x_label=label(0) y_label=label(1) />
        {live(move || paragraph("hint", plot.read().note.clone()))}
    }
    .into_any()
}

/// `books` goes below the energy's chart.
pub fn charts(stage: Stage, books: AnyView) -> AnyView {
    vec![
        fold("distance-chart", "Distance", false, vec![chart(stage, "distance", distance)]),
        fold("area-chart", "Equal areas", false, vec![chart(stage, "areas", areas)]),
        fold("kepler-chart", "Kepler's third law", false, vec![chart(stage, "third-law", third_law)]),
        fold("energy-chart", "Energy", false, vec![chart(stage, "energy", energy), books]),
    ]
    .into_any()
}
