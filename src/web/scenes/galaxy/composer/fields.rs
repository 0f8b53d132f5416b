//! The chosen member's figures.

use freefall_model::scenes::galaxy::composition::tidied;
use freefall_model::scenes::galaxy::member::{FIELDS, Kind};
use freefall_model::scenes::galaxy::models::forecast::Elements;
use freefall_model::settings::Range;
use freefall_model::settings::number::{float, significant};
use leptos::prelude::*;

use super::draft::Draft;
use crate::web::kit::number_field;
use crate::web::kit::parts::{fold, group, paragraph};

/// The name and the unit of each of [`FIELDS`].
const LABELS: [[&str; 2]; 12] = [
    ["Mass", "M☉"],
    ["Size", "kpc"],
    ["Gas", ""],
    ["Halo", "×"],
    ["Tilt", "°"],
    ["Axis of the tilt", "°"],
    ["x", "kpc"],
    ["y", "kpc"],
    ["z", "kpc"],
    ["vx", "km/s"],
    ["vy", "km/s"],
    ["vz", "km/s"],
];

fn figure(draft: Draft, field: usize) -> AnyView {
    let set = move |(figure, is_finished)| {
        let member = untrack(|| draft.member());
        let mut figures = member.figures();
        figures[field] = figure;
        // A size that was never set follows the mass.
        if field == 0 && (member.size / member.kind.size_for(member.mass)).ln().abs() < 1e-3 {
            figures[1] = member.kind.size_for(figure);
        }
        draft.change(member.with_figures(figures), is_finished);
    };
    let value = Signal::derive(move || draft.member().figures()[field]);
    number_field(LABELS[field], FIELDS[field].1, value, Callback::new(set))
}

fn orbit(draft: Draft, pair: [usize; 2]) -> Vec<AnyView> {
    let elements = Memo::new(move |_| {
        let Elements { pericentre, eccentricity } = draft.forecast().elements(draft.pair()?);
        Some([float(&significant(pericentre, 3))?, (100.0 * eccentricity).round() / 100.0])
    });
    let field = move |index: usize, labels, range| {
        let set = move |(figure, is_finished)| {
            let mut figures = elements.get_untracked().unwrap_or_default();
            figures[index] = figure;
            let [pericentre, eccentricity] = figures;
            let member =
                untrack(|| draft.forecast()).with_elements(pair, Elements { pericentre, eccentricity });
            draft.change(tidied(member), is_finished);
        };
        number_field(
            labels,
            range,
            Signal::derive(move || elements.get().unwrap_or_default()[index]),
            Callback::new(set),
        )
    };
    let other = draft.members.read_untracked()[pair[1]].name(pair[1]);
    vec![
        paragraph("card-title", format!("Orbit about {other}, without friction")),
        field(0, ["Pericentre", "kpc"], Range::linear(0.0, 60.0).limit(0.0, 300.0)),
        field(1, ["Eccentricity", ""], Range::linear(0.0, 2.0).limit(0.0, 20.0)),
    ]
}

pub fn fields(draft: Draft, kind: Kind, pair: Option<[usize; 2]>) -> AnyView {
    let (shown, size): (&[usize], _) = match kind {
        Kind::BlackHole => (&[0], "It is a point, softened like any other body."),
        Kind::Cluster | Kind::ColdBall => {
            (&[0, 1, 3, 4, 5], "Size is about the radius that holds half of its mass.")
        }
        Kind::Disc => {
            (&[0, 1, 2, 3, 4, 5], "Size is the scale length. Past a tilt of 90° it spins clockwise.")
        }
        _ => (&[0, 1, 2, 3, 4, 5], "Size is the radius that holds half of its mass. Any gas forms a disc."),
    };
    let halo =
        if kind == Kind::BlackHole { "" } else { " A halo of 1 is the usual dark matter for its mass." };
    let mut parts = pair.map_or(Vec::new(), |pair| orbit(draft, pair));
    parts.push(paragraph("card-title", kind.label()));
    parts.extend(shown.iter().map(|field| figure(draft, *field)));
    parts.push(paragraph("hint", format!("{size}{halo}")));
    parts.push(fold(
        "member-motion",
        "Position and velocity",
        false,
        (6..12).map(|field| figure(draft, field)).collect(),
    ));
    group("member-fields", parts)
}
