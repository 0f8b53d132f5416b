//! Orbits' part of the panel. Whatever a finger can do to the sky can be done here by keyboard.

use freefall_model::measure::Dimension;
use freefall_model::scenes::orbits::edit::Kind;
use freefall_model::scenes::orbits::frame::Follow;
use freefall_model::scenes::orbits::watch::ruler::{End, Ruler};
use freefall_model::scenes::orbits::{Command, Status, calendar, params};
use freefall_model::settings::number::{grouped, rounded};
use leptos::prelude::*;

use super::{charts, send, status, watched};
use crate::web::capture::download_text;
use crate::web::kit::parts::{button, facts, fold, group, live, nothing, paragraph, readout};
use crate::web::opening::open_button;
use crate::web::stage::Stage;

/// A longer list would be no way to find a body.
const MOST_LISTED: usize = 200;
const UPDATE_EVERY: f64 = 0.1;

/// An entry of a list: a body's id, or a negative number for the entries before the bodies.
type Entry = i64;

pub fn panel(stage: Stage) -> AnyView {
    let add = move |&kind: &Kind| {
        button("", Kind::CHOICES[kind as usize].1, move || send(stage, Command::AddFreely(kind)))
    };
    let adding = view! {
        <div class="buttons tools-row" role="group" aria-label="Add a body in a circular orbit">{Kind::ALL.iter().map(add).collect::<Vec<_>>()}</div>
    };
    let bodies = vec![
        date(stage),
        lists(stage),
        paragraph("hint", "Add a body in a circular orbit:"),
        adding.into_any(),
    ];
    let count = |count| grouped(count as u64);
    let counts = facts(vec![
        readout("Bodies", "bodies", count),
        readout("Mergers", "mergers", count),
        readout("Steps of the integrator", "integrator-steps", count),
        readout("Julian date", "julian-date", |date| format!("{date:.3}")),
        readout("Kinetic energy", "kinetic", rounded),
        readout("Potential energy", "potential", rounded),
        readout("Energy", "energy", rounded),
        readout("Share changed by mergers", "energy-mergers", rounded),
        readout("Share unexplained", "energy-drift", rounded),
    ]);
    let save = move || {
        status(stage, |orbits| download_text("freefall-orbits.csv".into(), orbits.run.table()))
            .unwrap_or_default()
    };
    let own_data = vec![
        paragraph(
            "hint",
            "Run a table of name, m, x, y, z, vx, vy, vz and radius: open it, or drop it on the page. A link carries about 150 bodies, and a saved run any number.",
        ),
        group("buttons", vec![open_button(stage, "Open a file"), button("", "Save CSV", save)]),
    ];
    vec![
        fold("bodies", "Bodies", true, bodies),
        charts::charts(stage, counts),
        fold("own-data", "Your own data", false, own_data),
    ]
    .into_any()
}

fn date(stage: Stage) -> AnyView {
    let is_dated = Memo::new(move |_| stage.settings.with(params::is_dated));
    let shown = move || stage.settings.with(params::epoch).map(|epoch| calendar::written(epoch).join("T"));
    let enter = move |event: web_sys::Event| {
        let text = event_target_value(&event);
        // A year that is being typed passes through others, such as 0019.
        if let Ok(Some(_)) = calendar::parse_start(&text) {
            stage.set(params::SYSTEM, String::new());
            stage.set(params::DATE, text.trim_end_matches("T00:00").into());
        }
    };
    live(move || {
        match is_dated.get() {
        true => view! {
            <label class="row">
                <span>"Start"</span>
                <input type="datetime-local" name="date" min="1900-01-01T00:00" max="2100-12-31T23:59" required prop:value=shown on:change=enter />
            </label>
        }
        .into_any(),
        false => nothing(),
    }
    })
}

/// What is chosen, followed, turned with and measured to.
fn entries(Status { watch, .. }: &Status) -> [Entry; 4] {
    let (anchor, entry) = (watch.anchor(), |id: Option<u32>| id.map_or(-1, Entry::from));
    let followed = match anchor.follow {
        Follow::Nothing => -1,
        Follow::CentreOfMass => -2,
        Follow::Body(id) => id.into(),
    };
    let measured = if let Some(Ruler { ends: [_, End::Body(id)] }) = watch.ruler() { Some(id) } else { None };
    [entry(watch.chosen()), followed, entry(anchor.pair.map(|[_, partner]| partner)), entry(measured)]
}

fn lists(stage: Stage) -> AnyView {
    let names = watched(stage, UPDATE_EVERY, |orbits| {
        orbits
            .run
            .system
            .bodies
            .iter()
            .take(MOST_LISTED)
            .map(|body| (Entry::from(body.id), body.name.clone()))
            .collect::<Vec<_>>()
    });
    let present = watched(stage, 0.0, entries);
    let list = move |place: usize,
                     label: &'static str,
                     others: &'static [&str],
                     command: fn(Entry, Entry) -> Command| {
        let option = move |(entry, name): (Entry, String)| {
            view! { <option value=entry prop:selected=move || present.get()[place] == entry>{name}</option> }
        };
        let options = move || {
            (1..)
                .zip(others)
                .map(|(number, name)| (-number, name.to_string()))
                .chain(names.get())
                .map(option)
                .collect::<Vec<_>>()
        };
        let choose = move |event| {
            send(stage, command(event_target_value(&event).parse().unwrap_or(-1), present.get_untracked()[0]))
        };
        view! {
            <label class="row choice" hidden=move || place == 3 && present.get()[0].is_negative()>
                <span>{label}</span>
                <select aria-label=label on:change=choose>{options}</select>
            </label>
        }
        .into_any()
    };
    let length = watched(stage, UPDATE_EVERY, |Status { run, watch, .. }| {
        Some(run.rules.units.text(Dimension::Length, watch.ruler().and(watch.distance(&run.system))?, 7))
    });
    let rows = vec![
        list(0, "Chosen body", &["None"], |entry, _| Command::Choose(entry.try_into().ok())),
        list(1, "Follow", &["Nothing", "Centre of mass"], |entry, _| {
            Command::Follow(
                entry
                    .try_into()
                    .map_or(if entry == -2 { Follow::CentreOfMass } else { Follow::Nothing }, Follow::Body),
            )
        }),
        list(2, "Turn with", &["Nothing"], |entry, _| Command::TurnWith(entry.try_into().ok())),
        list(3, "Ruler to", &["Nothing"], |entry, chosen| {
            Command::Lay(
                chosen
                    .try_into()
                    .ok()
                    .zip(entry.try_into().ok())
                    .map(|(from, to)| Ruler { ends: [from, to].map(End::Body) }),
            )
        }),
        live(move || {
            length
                .get()
                .map_or_else(nothing, |length| paragraph("hint figure", format!("The ruler reads {length}.")))
        }),
    ];
    group("stack lists", rows)
}
