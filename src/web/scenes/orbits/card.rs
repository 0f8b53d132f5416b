//! The chosen body's orbit as measured, and what can be done to it.

use freefall_model::measure::Dimension::{self, Length, Mass, Speed, Time};
use freefall_model::scenes::orbits::edit::Edit;
use freefall_model::scenes::orbits::frame::Follow;
use freefall_model::scenes::orbits::units::Units;
use freefall_model::scenes::orbits::{Command, Status};
use leptos::prelude::*;

use super::editor::editor;
use super::{send, watched};
use crate::web::kit::parts::{button, facts, group, live, nothing, paragraph};
use crate::web::kit::{icon_button, icons};
use crate::web::stage::Stage;

const UPDATE_EVERY: f64 = 0.2;
const DIGITS: usize = 4;

#[derive(Clone, Default, PartialEq)]
struct Card {
    title: String,
    facts: Vec<(&'static str, String)>,
    note: String,
}

/// What the buttons need, which is kept apart so that they stay put while the figures change.
#[derive(Clone, Copy, PartialEq)]
struct Chosen {
    id: u32,
    is_followed: bool,
    has_primary: bool,
}

fn chosen(Status { watch, .. }: &Status) -> Option<Chosen> {
    let id = watch.chosen()?;
    Some(Chosen {
        id,
        is_followed: watch.anchor().follow == Follow::Body(id),
        has_primary: watch.timer(id).is_some(),
    })
}

/// With its trailing zeros, so that a figure keeps its width as it changes.
fn figure(units: Units, dimension: Dimension, value: f64) -> String {
    let (name, size) = units.unit_for(dimension, value);
    match (value / size).log10().floor() as i32 {
        power @ -2..=3 => {
            format!("{:.*} {name}", DIGITS.saturating_add_signed(-1 - power as isize), value / size)
        }
        _ => units.text(dimension, value, DIGITS),
    }
}

fn describe(orbits @ Status { run, watch, .. }: &Status) -> Option<Card> {
    let (system, units) = (&run.system, run.rules.units);
    let (body, text) = (system.body(watch.chosen()?)?, |dimension, value| figure(units, dimension, value));
    let Some(timer) = watch.timer(body.id) else {
        let facts = vec![("Mass", text(Mass, body.mass)), ("Speed", text(Speed, body.velocity.length()))];
        return Some(Card {
            title: body.name.clone(),
            facts,
            note: "It has nothing heavier to go round.".into(),
        });
    };
    let (orbit, primary) = (timer.primary.orbit(system, body, units.big_g()), timer.primary.name(system));
    let elements = orbit.elements(orbits.plane());
    let (figures, note) = match (timer.last_lap, elements.zip(orbit.period())) {
        (Some(lap), Some(_)) => {
            (Some([lap.period, lap.axis(), lap.eccentricity()]), "Measured on its last lap.".into())
        }
        (None, Some((elements, period))) => (
            Some([period, elements.axis(), elements.eccentricity]),
            format!("Predicted, until a lap is timed: {:.0}%.", 100.0 * timer.progress()),
        ),
        _ if elements.is_some() => (None, "It is too fast to be held.".into()),
        _ => (None, "It moves straight towards it, or away.".into()),
    };
    let eccentricity = figures.map(|[.., own]| own).or(elements.map(|elements| elements.eccentricity));
    let facts = [
        ("Period", figures.map(|[period, ..]| text(Time, period))),
        ("Semi-major axis", figures.map(|[_, axis, _]| text(Length, axis))),
        ("Eccentricity", eccentricity.map(|own| format!("{own:.3}"))),
        ("Speed", Some(text(Speed, orbit.velocity.length()))),
    ];
    Some(Card {
        title: format!("{}, about {primary}", body.name),
        facts: facts.map(|(name, value)| (name, value.unwrap_or("–".into()))).into(),
        note,
    })
}

pub fn card(stage: Stage) -> AnyView {
    let (card, chosen) = (watched(stage, UPDATE_EVERY, describe), watched(stage, 0.0, chosen));
    let edited = RwSignal::new(None);
    let figures = move || {
        let Card { title, facts: rows, note } = card.get().unwrap_or_default();
        let rows = rows.into_iter().map(|(name, value)| (name, value.into_any())).collect();
        group("stack figure", vec![paragraph("card-name", title), facts(rows), paragraph("hint", note)])
    };
    let buttons = move || {
        let Some(Chosen { id, is_followed, has_primary }) = chosen.get() else { return nothing() };
        let follow = if is_followed { Follow::Nothing } else { Follow::Body(id) };
        let circle = move || send(stage, Command::Edit(Edit::Circularise(id)));
        let buttons = vec![
            button(
                if is_followed { "chosen" } else { "" },
                if is_followed { "Unfollow" } else { "Follow" },
                move || send(stage, Command::Follow(follow)),
            ),
            if has_primary { button("", "Circular orbit", circle) } else { nothing() },
            button("", "Edit", move || edited.set(Some(id))),
            button("", "Delete", move || send(stage, Command::Edit(Edit::Remove(id)))),
        ];
        group("stops", buttons)
    };
    let sheet = live(move || {
        edited
            .get()
            .map_or_else(nothing, |id| untrack(|| editor(stage, id, Box::new(move || edited.set(None)))))
    });
    view! {
        <section class="card star-card body-card glass" aria-label="Chosen body" hidden=move || chosen.read().is_none()>
            {vec![live(figures), live(buttons)]}
            {icon_button(icons::CLOSE, "Let go of this body", move || send(stage, Command::Choose(None))).view()}
        </section>
        {sheet}
    }
    .into_any()
}
