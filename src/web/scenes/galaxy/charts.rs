//! What is measured from the bodies: the rotation curve, energy, momenta and star formation.

use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::rotation::{EILERS, Ring};
use freefall_model::scenes::galaxy::units::Units;
use freefall_model::scenes::galaxy::{Command, scenario};
use freefall_model::settings::number::rounded;
use glam::DVec2;
use leptos::prelude::*;

use super::{send, status, units};
use crate::web::dom::now;
use crate::web::kit::parts::{facts, fold, live, nothing, paragraph, readout, set_if_new};
use crate::web::kit::{Chart, Series};
use crate::web::stage::Stage;

const MEASURE_EVERY: f64 = 0.4;
/// A rate of star formation is a mean over at least this long. Myr.
const SHORTEST_BIN: f64 = 20.0;

#[derive(Clone, Default, PartialEq)]
struct Measured {
    history: Vec<(f64, Ledger)>,
    rings: Vec<Ring>,
    body_mass: f64,
}

type Plot = dyn Fn(&Measured) -> Vec<Series> + Send + Sync;

/// Follows the scene for as long as the panel is open.
fn measure(stage: Stage) -> RwSignal<Measured> {
    let measured = RwSignal::default();
    let (mut due, mut asked_at) = (0.0, None);
    stage.on_frame(move || {
        if now() < due || !stage.panel_open.get_untracked() {
            return;
        }
        due = now() + MEASURE_EVERY;
        let state = status(stage, |galaxy| (galaxy.time, galaxy.ledger.copied()));
        let latest = status(stage, |galaxy| Measured {
            history: galaxy.history.to_vec(),
            rings: galaxy.rings.to_vec(),
            body_mass: galaxy.star_mass,
        });
        let latest = latest.unwrap_or_default();
        if std::mem::replace(&mut asked_at, state) != state || latest.rings.is_empty() {
            send(stage, Command::MeasureRotation);
        }
        set_if_new(measured, latest);
    });
    measured
}

fn line(label: &'static str, points: Vec<DVec2>) -> Series {
    Series { label: label.into(), points, dots: false }
}

fn rotation(measured: &Measured, is_milky_way: bool) -> Vec<Series> {
    let curve = |label, speed: fn(&Ring) -> Option<f32>| {
        line(
            label,
            measured
                .rings
                .iter()
                .filter_map(|ring| Some(DVec2::new(ring.radius.into(), speed(ring)?.into())))
                .collect(),
        )
    };
    fn root(squared: f32) -> Option<f32> {
        (squared > 0.0).then(|| squared.sqrt())
    }
    let mut series = vec![
        curve("Measured", Ring::speed),
        curve("Disc", |ring| root(ring.disc)),
        curve("Bulge", |ring| root(ring.bulge)),
        curve("Halo", |ring| root(ring.dark)),
        curve("All three", |ring| root(ring.disc + ring.bulge + ring.dark)),
    ];
    series.extend(is_milky_way.then(|| Series {
        label: "Eilers et al. 2019".into(),
        points: EILERS.map(DVec2::from).into(),
        dots: true,
    }));
    series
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
        over_time(measured, "Knobs", &|ledger| ledger.share(ledger.knobs)),
    ];
    series.retain(|one| one.label == "Drift" || one.points.iter().any(|point| point.y != 0.0));
    series
}

/// Changes since the start, besides what infall brought. Where a total is near zero, it is measured against the motion it sums.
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
    let visible_mass = measured.history.last().map_or(1.0, |(_, ledger)| ledger.visible_mass);
    let rate = |label, count: fn(&Ledger) -> u32| {
        let (mut since, mut before, mut points) = (0.0, 0, Vec::new());
        for (time, ledger) in &measured.history {
            if *time >= since + bin {
                let years = (time - since) * units.time_in_myr() * 1e6;
                // Infall has made the bodies heavier since.
                let body_mass = measured.body_mass * f64::from(ledger.visible_mass / visible_mass);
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

pub fn charts(stage: Stage) -> AnyView {
    let measured = measure(stage);
    let units = Memo::new(move |_| units(stage));
    let label = |galactic: &'static str, nbody: &'static str| {
        Signal::derive(move || units.get().pick(galactic, nbody).to_string())
    };
    let time = label("Time, Myr", "Time");
    let chart = |name: &'static str,
                 series: Box<Plot>,
                 x_label: Signal<String>,
                 y_label: Signal<String>,
                 least_y_span| {
        view! { <Chart name series=Signal::derive(move || series(&measured.read())) x_label y_label least_y_span /> }.into_any()
    };
    let is_milky_way = move || {
        stage.settings.with_untracked(|settings| scenario::sun(settings).is_some())
            && units.get() == Units::Galactic
    };
    let is_encounter = Memo::new(move |_| stage.settings.with(scenario::is_encounter));
    let rotation_parts = vec![
        chart(
            "rotation-curve",
            Box::new(move |measured| rotation(measured, is_milky_way())),
            label("Radius, kpc", "Radius"),
            label("Speed, km/s", "Speed"),
            0.1,
        ),
        paragraph(
            "hint",
            "Measured is how fast the gas goes round, or the stars where there is none. The other lines are the circular speed that each part's pull would hold.",
        ),
        live(move || {
            if is_encounter.get() {
                paragraph(
                    "hint",
                    "Rings are taken about the z axis, so they mean little until the galaxies have merged. A part has no line where it pulls outwards.",
                )
            } else {
                nothing()
            }
        }),
    ];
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
            readout("by your knobs", "energy-knobs", percent),
            readout("Drift", "energy-drift", percent),
        ]),
        chart("energy", Box::new(energy), time, label("Change, % of K + |W|", "Change, % of K + |W|"), 0.01),
        live(move || {
            paragraph(
                "hint",
                format!(
                    "Energies are in {}. Drift is the numerical error: the change that cooling, supernovae, friction, infall and your knobs do not explain.",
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
        fold("rotation-chart", "Rotation curve", true, rotation_parts),
        fold("momentum-chart", "Momentum", false, momentum_parts),
        fold("birth-chart", "Star formation", false, birth_parts),
    ]
    .into_any()
}
