//! What the ledger tells: energy, momenta and star formation.

use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::units::Units;
use freefall_model::settings::number::rounded;
use glam::DVec2;
use leptos::prelude::*;

use super::{label, status, units};
use crate::web::dom::now;
use crate::web::kit::parts::{facts, fold, live, paragraph, readout, set_if_new};
use crate::web::kit::{Chart, Series};
use crate::web::stage::Stage;

const MEASURE_EVERY: f64 = 0.4;
/// A rate of star formation is a mean over at least this long. Myr.
const SHORTEST_BIN: f64 = 20.0;

#[derive(Clone, Default, PartialEq)]
struct Measured {
    history: Vec<(f64, Ledger)>,
    body_mass: f64,
}

type Plot = dyn Fn(&Measured) -> Vec<Series> + Send + Sync;

/// Follows the scene for as long as the panel is open.
fn measure(stage: Stage) -> RwSignal<Measured> {
    let measured = RwSignal::default();
    let mut due = 0.0;
    stage.on_frame(move || {
        if now() < due || !stage.panel_open.get_untracked() {
            return;
        }
        due = now() + MEASURE_EVERY;
        let latest = status(stage, |galaxy| Measured {
            history: galaxy.history.to_vec(),
            body_mass: galaxy.star_mass,
        });
        set_if_new(measured, latest.unwrap_or_default());
    });
    measured
}

fn line(label: &'static str, points: Vec<DVec2>) -> Series {
    Series { label: label.into(), points, dots: false }
}

fn over_time(measured: &Measured, label: &'static str, figure: &dyn Fn(&Ledger) -> f64) -> Series {
    line(
        label,
        measured.history.iter().map(|(time, ledger)| DVec2::new(*time, 100.0 * figure(ledger))).collect(),
    )
}

fn energy(measured: &Measured) -> Vec<Series> {
    let mut series = vec![
        over_time(measured, "Drift", &|ledger| ledger.share(ledger.error)),
        over_time(measured, "Cooling", &|ledger| ledger.share(ledger.cooling)),
        over_time(measured, "Supernovae", &|ledger| ledger.share(ledger.supernovae)),
        over_time(measured, "Friction", &|ledger| ledger.share(ledger.friction)),
        over_time(measured, "Infall", &|ledger| ledger.share(ledger.infall)),
        over_time(measured, "Throws", &|ledger| ledger.share(ledger.thrown)),
        over_time(measured, "Knobs", &|ledger| ledger.share(ledger.knobs)),
    ];
    series.retain(|one| one.label == "Drift" || one.points.iter().any(|point| point.y != 0.0));
    series
}

/// Changes since the start, besides what infall and throws brought. Where a total is near zero, it is measured against the motion it sums.
fn momenta(measured: &Measured) -> Vec<Series> {
    let first = measured.history.first().map(|(_, ledger)| *ledger).unwrap_or_default();
    vec![
        over_time(measured, "Angular momentum", &|ledger| {
            ((ledger.spin - ledger.infall_spin).distance(first.spin) / first.spin.length().max(ledger.motion))
                .into()
        }),
        over_time(measured, "Momentum", &|ledger| {
            ((ledger.momentum - ledger.infall_momentum).distance(first.momentum) / ledger.motion).into()
        }),
    ]
}

fn births(measured: &Measured, units: Units) -> Vec<Series> {
    let bin =
        measured.history.last().map_or(0.0, |(time, _)| time / 40.0).max(SHORTEST_BIN / units.time_in_myr());
    let opening = measured.history.first().map_or(1.0, |(_, ledger)| ledger.visible_mass);
    let visible_mass = opening + measured.history.last().map_or(0.0, |(_, ledger)| ledger.infall_mass);
    let rate = |label, count: fn(&Ledger) -> u32| {
        let (mut since, mut before, mut points) = (0.0, 0, Vec::new());
        for (time, ledger) in &measured.history {
            if *time >= since + bin {
                let years = (time - since) * units.time_in_myr() * 1e6;
                // Infall has made the bodies heavier since.
                let body_mass = measured.body_mass * f64::from((opening + ledger.infall_mass) / visible_mass);
                points.push(DVec2::new(
                    time.midpoint(since),
                    f64::from(count(ledger) - before) * body_mass / years,
                ));
                (since, before) = (*time, count(ledger));
            }
        }
        line(label, points)
    };
    vec![rate("Born", |ledger| ledger.stars_formed), rate("Exploded", |ledger| ledger.explosions)]
}

fn percent(share: f64) -> String {
    format!("{}%", rounded(100.0 * share))
}

/// `profiles` go below the energy.
pub fn charts(stage: Stage, profiles: AnyView) -> AnyView {
    let measured = measure(stage);
    let units = Memo::new(move |_| units(stage));
    let label = |galactic, nbody| label(stage, galactic, nbody);
    let time = label("Time, Myr", "Time");
    let chart = |name: &'static str,
                 series: Box<Plot>,
                 x_label: Signal<String>,
                 y_label: Signal<String>,
                 least_y_span| {
        view! { <Chart name series=Signal::derive(move || series(&measured.read())) x_label y_label least_y_span /> }.into_any()
    };
    let energy_parts = vec![
        facts(vec![
            readout("Kinetic", "kinetic", rounded),
            readout("Potential", "potential", rounded),
            readout("With the haloes", "halo-energy", rounded),
            readout("Total", "energy", rounded),
            readout("Whole change", "energy-change", percent),
            readout("by cooling", "energy-cooling", percent),
            readout("by supernovae", "energy-supernovae", percent),
            readout("by friction", "energy-friction", percent),
            readout("by infall", "energy-infall", percent),
            readout("by your throws", "energy-thrown", percent),
            readout("by your knobs", "energy-knobs", percent),
            readout("Drift", "energy-drift", percent),
        ]),
        chart("energy", Box::new(energy), time, label("Change, % of K + |W|", "Change, % of K + |W|"), 0.01),
        live(move || {
            paragraph(
                "hint",
                format!(
                    "Energies are in {}. Drift is the numerical error: the change that cooling, supernovae, friction, infall and your throws and knobs do not explain.",
                    units.get().pick("M☉ (km/s)²", "units of G = 1")
                ),
            )
        }),
    ];
    let momentum_parts = vec![
        chart("momentum", Box::new(momenta), time, label("Change, %", "Change, %"), 0.01),
        paragraph(
            "hint",
            "A lone halo is held still, so it trades momentum with the bodies. Friction takes angular momentum.",
        ),
    ];
    let birth_parts = vec![chart(
        "star-formation",
        Box::new(move |measured| births(measured, units.get())),
        time,
        label("M☉ a year", "M☉ a year"),
        1.0,
    )];
    vec![
        fold("energy-chart", "Energy", true, energy_parts),
        profiles,
        fold("momentum-chart", "Momentum", false, momentum_parts),
        fold("birth-chart", "Star formation", false, birth_parts),
    ]
    .into_any()
}
