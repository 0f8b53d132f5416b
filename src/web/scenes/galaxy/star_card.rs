//! What is known of the followed star, and the way to its planets.

use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::planets::System;
use freefall_model::scenes::galaxy::{Command, Followed, Status};
use freefall_model::settings::number::{grouped, rounded, trimmed};
use leptos::prelude::*;

use super::{send, status};
use crate::web::dom::now;
use crate::web::kit::parts::{button, facts, group, live, paragraph, set_if_new};
use crate::web::kit::{icon_button, icons};
use crate::web::stage::Stage;

const UPDATE_EVERY: f64 = 0.2;

#[derive(Clone, Default, PartialEq)]
struct Card {
    title: String,
    facts: Vec<(&'static str, String)>,
    note: String,
}

/// The buttons, which are kept apart so that they stay put while the figures change.
#[derive(Clone, Default, PartialEq)]
struct Ways {
    planets: Vec<&'static str>,
    focus: Option<usize>,
    is_inside: bool,
}

fn counted(amount: f64, noun: &str) -> String {
    let figure = trimmed(amount);
    format!("{figure} {noun}{}", if figure == "1" { "" } else { "s" })
}

fn duration(years: f64) -> String {
    match years {
        1e9.. => format!("{} Gyr", trimmed(years / 1e9)),
        1e6.. => format!("{} Myr", trimmed(years / 1e6)),
        1.0.. => counted(years, "year"),
        0.003.. => counted(years * 365.25, "day"),
        _ => counted(years * 8766.0, "hour"),
    }
}

fn planet_card(system: &System, index: usize, id: u32) -> Card {
    let planet = &system.planets[index];
    Card {
        title: if system.is_solar {
            planet.name.into()
        } else {
            format!("Planet {} {}", grouped(id.into()), planet.name)
        },
        facts: vec![
            ("Orbit", format!("{} au", rounded(planet.orbit.semi_major_axis))),
            ("Year", duration(planet.orbit.period)),
            ("Radius", counted(planet.radius, "Earth")),
            ("Moons shown", planet.moons.len().to_string()),
        ],
        note: String::new(),
    }
}

fn describe(galaxy: &Status) -> Option<(Card, Ways)> {
    let Status { units, time, is_inside, .. } = *galaxy;
    let Followed { id, life, speed, system, focus, has_just_died, years_per_second } =
        *galaxy.followed.as_ref()?;
    let speed = ("Speed", format!("{} {}", rounded(speed), units.pick("km/s", "")));
    let Some(system) = system.filter(|_| life.kind() == Kind::Star) else {
        let (title, note) = match life.kind() {
            Kind::Gas if has_just_died => (
                if life.star_mass >= 8.0 { "Supernova remnant" } else { "Planetary nebula" },
                "The star has died, and its matter is gas again. It may yet form a new star.",
            ),
            Kind::Gas => ("Cloud of gas", "It may yet form a star."),
            _ if life.is_black_hole() => ("Black hole", "The ring only marks its place."),
            _ => ("Dark matter", "It has mass, and nothing to see."),
        };
        return Some((
            Card { title: title.into(), facts: vec![speed], note: note.into() },
            Ways { is_inside, ..Default::default() },
        ));
    };
    let age = (time * units.time_in_myr() - f64::from(life.since)).max(0.0);
    let mut card = focus.map(|index| planet_card(system, index, id)).unwrap_or_else(|| Card {
        title: if system.is_solar {
            "The Sun".into()
        } else {
            format!("{} {}", system.star.description(), grouped(id.into()))
        },
        facts: vec![
            ("Mass", format!("{} M☉", trimmed(system.star.mass))),
            ("Age", duration(age * 1e6)),
            ("Temperature", format!("{} K", grouped((system.star.temperature / 10.0).round() as u64 * 10))),
            speed,
        ],
        note: String::new(),
    });
    card.note = if is_inside {
        let source = if system.is_solar { "Orbits from JPL" } else { "These planets are generated" };
        format!(
            "{source}. Sizes are enlarged, green is the habitable zone, and a second is {}.",
            duration(years_per_second)
        )
    } else {
        "One star stands for this body's whole population.".into()
    };
    Some((
        card,
        Ways { planets: system.planets.iter().map(|planet| planet.name).collect(), focus, is_inside },
    ))
}

pub fn star_card(stage: Stage) -> AnyView {
    let (card, ways) = (RwSignal::new(Card::default()), RwSignal::new(Ways::default()));
    let mut due = 0.0;
    stage.on_frame(move || {
        if now() >= due {
            due = now() + UPDATE_EVERY;
            let (latest_card, latest_ways) = status(stage, describe).flatten().unwrap_or_default();
            set_if_new(card, latest_card);
            set_if_new(ways, latest_ways);
        }
    });
    let is_shown = Memo::new(move |_| !card.read().title.is_empty());
    Effect::new(move || {
        if is_shown.get() {
            stage.make_room();
        }
    });
    let fly = move |planet| move || send(stage, Command::FlyTo(planet));
    let leave = move || send(stage, Command::Follow(None));
    let figures = move || {
        let Card { title, facts: rows, note } = card.get();
        let rows = rows.into_iter().map(|(name, value)| (name, value.into_any())).collect();
        group("stack", vec![paragraph("card-name", title), facts(rows), paragraph("hint", note)])
    };
    let buttons = move || {
        let Ways { planets, focus, is_inside } = ways.get();
        let stop = |planet, name| button(if planet == focus { "chosen" } else { "" }, name, fly(planet));
        let buttons = match (is_inside, planets.is_empty()) {
            (true, true) => vec![button("primary", "Back to the galaxy", leave)],
            (true, false) => [stop(None, "Star")]
                .into_iter()
                .chain(planets.iter().enumerate().map(|(index, name)| stop(Some(index), *name)))
                .collect(),
            (false, true) => Vec::new(),
            (false, false) => vec![button("primary", "Visit its planets", fly(None))],
        };
        group("stops", buttons)
    };
    view! {
        <section class="card star-card glass" aria-label="Followed star" hidden=move || !is_shown.get()>
            {vec![live(figures), live(buttons)]}
            {icon_button(icons::CLOSE, "Back to the galaxy", leave).view()}
        </section>
    }
    .into_any()
}
