//! What is written over the sky: names, the scale, and how much time a second stands for.

use freefall_model::measure::Dimension;
use freefall_model::scenes::orbits::units::Units;
use freefall_model::scenes::orbits::{INFO, Label, params};
use freefall_model::settings::{Settings, common};
use leptos::prelude::*;

use super::{status, watched};
use crate::web::kit::parts::{live, paragraph};
use crate::web::kit::{SHORTEST_BAR, scale_bar};
use crate::web::stage::Stage;

pub fn overlay(stage: Stage) -> AnyView {
    let labels = watched(stage, 0.0, |orbits| orbits.labels.to_vec());
    let label = |Label { text, at, is_chosen }: Label| {
        view! { <span class:chosen=is_chosen style=("translate", format!("{:.1}px {:.1}px", at.x, at.y))>{text}</span> }
    };
    let pixel = |stage| {
        status(stage, |orbits| {
            let (unit, size) =
                orbits.run.rules.units.unit_for(Dimension::Length, SHORTEST_BAR * orbits.pixel_length);
            (orbits.pixel_length / size, unit)
        })
    };
    let lagging_pace = watched(stage, 0.0, |orbits| orbits.lagging_pace);
    let achieved = move |settings: &Settings| {
        lagging_pace.get().map(|pace| pace / settings.get(params::PACE)).or(stage.figure("speed"))
    };
    vec![
        // The panel's list of bodies says the same to a screen reader.
        view! { <div class="labels" aria-hidden="true">{move || labels.get().into_iter().map(label).collect::<Vec<_>>()}</div> }.into_any(),
        scale_bar(stage, pixel),
        live(move || paragraph("pace figure", stage.settings.with(|settings| pace(settings, || achieved(settings))))),
    ]
    .into_any()
}

/// `achieved` gives the speed that the page has measured.
fn pace(settings: &Settings, achieved: impl Fn() -> Option<f64>) -> String {
    if settings.scene.key != INFO.key {
        return String::new();
    }
    let (units, asked) = (params::units(settings), settings.get(common::SPEED));
    let text = |speed: f64| units.text(Dimension::Time, speed * settings.get(params::PACE), 2);
    let way = if settings.get(params::BACKWARDS) { ", backwards" } else { "" };
    let unit = if units == Units::NBody { " units of time" } else { "" };
    match achieved().filter(|speed| *speed > 0.0 && *speed < 0.9 * asked && !settings.get(common::PAUSED)) {
        Some(speed) => format!("{}{unit} a second{way}, of {} asked for", text(speed), text(asked)),
        None => format!("{}{unit} a second{way}", text(asked)),
    }
}
