//! What is measured of each member: the course of a merger, the rotation curve and the surface density.

use freefall_model::scenes::galaxy::scenario;
use freefall_model::scenes::galaxy::survey::rotation::{EILERS, Ring};
use freefall_model::scenes::galaxy::survey::{BOUND_MASS_KEYS, SEPARATION_KEY};
use freefall_model::scenes::galaxy::units::Units;
use freefall_model::settings::number::rounded;
use glam::DVec2;
use leptos::prelude::*;

use super::surveyor::{Point, Surveyed, Surveyor};
use super::{label, units};
use crate::web::kit::parts::{boxed, facts, fold, live, nothing, paragraph};
use crate::web::kit::{Chart, Series, choice_field};
use crate::web::stage::Stage;

fn line(label: impl Into<String>, points: Vec<DVec2>) -> Series {
    Series { label: label.into().into(), points, dots: false }
}

fn rotation(rings: &[Ring], is_milky_way: bool) -> Vec<Series> {
    let curve = |label, speed: fn(&Ring) -> Option<f32>| {
        line(
            label,
            rings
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
    series.extend(
        is_milky_way
            .then(|| Series { dots: true, ..line("Eilers et al. 2019", EILERS.map(DVec2::from).into()) }),
    );
    series
}

fn over_time(surveyed: &Surveyed, label: &str, figure: &dyn Fn(&Point) -> Option<f64>) -> Series {
    line(
        label,
        surveyed.history.iter().filter_map(|point| Some(DVec2::new(point.time, figure(point)?))).collect(),
    )
}

/// Each as a share of what was first found bound, so that a dwarf shows beside a giant.
fn bound_shares(surveyed: &Surveyed) -> Vec<Series> {
    let share = |(member, name): (usize, &String)| {
        let first = surveyed.history.iter().find_map(|point| point.bound_masses.get(member));
        over_time(surveyed, name, &|point| Some(100.0 * point.bound_masses.get(member)? / first?))
    };
    surveyed.names.iter().enumerate().map(share).collect()
}

/// Picks one figure out of a survey, if that has it.
type Figure = Box<dyn Fn(&Point) -> Option<f64> + Send + Sync>;

fn merger(stage: Stage, latest: RwSignal<Surveyed>, names: Vec<String>) -> AnyView {
    let row = |name: String, key: &'static str, unit: Signal<String>, figure: Figure| {
        let value = Memo::new(move |_| figure(latest.read().history.last()?));
        let text = boxed(move || format!("{} {}", rounded(value.get().unwrap_or(f64::NAN)), unit.get()));
        let raw = boxed(move || value.get().map(|value| value.to_string()));
        (name, view! { <span class="figure" data-readout=key data-value=raw>{text}</span> }.into_any())
    };
    let mut rows = vec![row(
        "Separation".into(),
        SEPARATION_KEY,
        label(stage, "kpc", ""),
        Box::new(|point| point.separation),
    )];
    for (member, name) in names.into_iter().enumerate() {
        let bound = Box::new(move |point: &Point| point.bound_masses.get(member).copied());
        rows.push(row(format!("Bound to {name}"), BOUND_MASS_KEYS[member], label(stage, "M☉", ""), bound));
    }
    let time = label(stage, "Time, Myr", "Time");
    let separation =
        Signal::derive(move || vec![over_time(&latest.read(), "Separation", &|point| point.separation)]);
    let shares = Signal::derive(move || bound_shares(&latest.read()));
    let parts = vec![
        facts(rows),
        view! { <Chart name="separation" series=separation x_label=time y_label=label(stage, "Separation, kpc", "Separation") /> }.into_any(),
        view! { <Chart name="bound-mass" series=shares x_label=time y_label="Bound mass, % of the first" /> }.into_any(),
        paragraph(
            "hint",
            "Separation is between the centres of the two heaviest. A member's stars and gas count as bound while they and its own halo could hold them.",
        ),
    ];
    fold("merger-chart", "Merger", true, parts)
}

pub fn merger_charts(stage: Stage, Surveyor { latest, .. }: Surveyor) -> AnyView {
    let names = Memo::new(move |_| latest.read().names.clone());
    live(move || match names.get() {
        names if names.len() > 1 => untrack(|| merger(stage, latest, names)),
        _ => nothing(),
    })
}

pub fn profile_charts(stage: Stage, Surveyor { latest, member, .. }: Surveyor) -> AnyView {
    let names = Memo::new(move |_| latest.read().names.clone());
    let chooser = live(move || match names.get() {
        names if names.len() > 1 => {
            member.set(Some(member.get_untracked()).filter(|chosen| *chosen < names.len()).unwrap_or(0));
            choice_field("Member", names, member)
        }
        _ => nothing(),
    });
    let is_milky_way = move || {
        stage.settings.with_untracked(scenario::sun).is_some()
            && untrack(|| units(stage)) == Units::Galactic
            && member.get() == 0
    };
    let curves = Signal::derive(move || rotation(&latest.read().rings, is_milky_way()));
    let density = Signal::derive(move || {
        let per_area = untrack(|| units(stage)).pick(1e-6, 1.0);
        let points = latest
            .read()
            .surface_density
            .iter()
            .map(|point| point.with_y((point.y * per_area).log10()))
            .collect();
        vec![line("Stars and gas", points)]
    });
    let radius = label(stage, "Radius, kpc", "Radius");
    let rotation_parts = vec![
        view! { <Chart name="rotation-curve" series=curves x_label=radius y_label=label(stage, "Speed, km/s", "Speed") least_y_span=0.1 /> }.into_any(),
        chooser,
        paragraph(
            "hint",
            "Measured is how fast the member's gas goes round its own axis, or its stars where there is none. The other lines are the circular speed that each part's pull would hold there.",
        ),
    ];
    let density_parts = vec![
        view! { <Chart name="surface-density" series=density x_label=radius y_label=label(stage, "log₁₀ Σ, M☉/pc²", "log₁₀ Σ") /> }.into_any(),
        paragraph("hint", "Of the member whose rotation is shown, seen along its axis. An exponential disc gives a straight line."),
    ];
    vec![
        fold("rotation-chart", "Rotation curve", true, rotation_parts),
        fold("density-chart", "Surface density", false, density_parts),
    ]
    .into_any()
}
