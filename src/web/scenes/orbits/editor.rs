//! A sheet on which a body's figures are typed. Time stands still while it is open.

use freefall_model::scenes::orbits::edit::Edit;
use freefall_model::scenes::orbits::field::Field;
use freefall_model::scenes::orbits::primary::{Orbit, Primary};
use freefall_model::scenes::orbits::system::Body;
use freefall_model::scenes::orbits::units::Units;
use freefall_model::scenes::orbits::{Command, Status, params};
use leptos::prelude::*;

use super::{status, try_to_send};
use crate::web::kit::parts::{group, live, nothing, paragraph};
use crate::web::kit::sheet;
use crate::web::stage::Stage;

#[derive(Clone, Copy)]
struct Form {
    stage: Stage,
    id: u32,
    /// Why the last entry was refused. Setting it also shows every figure afresh.
    problem: RwSignal<Option<String>>,
}

impl Form {
    fn read<R>(self, read: impl FnOnce(&Status, &Body, Units) -> Option<R>) -> Option<R> {
        status(self.stage, |orbits| read(orbits, orbits.run.system.body(self.id)?, orbits.run.rules.units))?
    }

    fn value(orbits: &Status, body: &Body, field: Field) -> Option<f64> {
        let orbit = Orbit::of(&orbits.run.system, body, orbits.run.rules.units.big_g());
        field.value(body, orbit.and_then(|orbit| orbit.elements(orbits.plane())))
    }

    /// The name, if there is no `field`.
    fn text(self, field: Option<Field>) -> String {
        self.problem.track();
        let text = self.read(|orbits, body, units| match field {
            Some(field) => Some(field.text(units, body, Self::value(orbits, body, field)?)),
            None => Some(body.name.clone()),
        });
        text.unwrap_or_default()
    }

    fn enter(self, field: Option<Field>, text: String) {
        let edit = self.read(|orbits, body, units| {
            let Some(field) = field else { return Some(Ok(Edit::Rename(self.id, text))) };
            let present = Self::value(orbits, body, field).unwrap_or(1.0);
            Some(field.parse(units, body, present, &text).map(|value| Edit::Set(self.id, field, value)))
        });
        let problem =
            edit.and_then(|edit| edit.map_or_else(Some, |edit| try_to_send(self.stage, Command::Edit(edit))));
        self.problem.set(problem.map(|cause| format!("{}: {cause}.", field.map_or("Name", Field::label))));
    }

    fn entries(self, fields: &[Option<Field>]) -> AnyView {
        let entry = |&field: &Option<Field>| {
            view! {
                <label class="stack">
                    {field.map_or("Name", Field::label)}
                    <input autocapitalize="none" spellcheck="false" prop:value=move || self.text(field)
                        on:change=move |event| {
                            self.enter(field, event_target_value(&event));
                            // A refused entry leaves the figure as it was, which Leptos would not write again.
                            event_target::<web_sys::HtmlInputElement>(&event).set_value(&untrack(|| self.text(field)));
                        } />
                </label>
            }
            .into_any()
        };
        group("fields", fields.iter().map(entry).collect())
    }
}

pub fn editor(stage: Stage, id: u32, close: Box<dyn Fn()>) -> AnyView {
    let (form, was_paused) = (Form { stage, id, problem: RwSignal::default() }, stage.is_paused());
    stage.set_paused(true);
    let is_dated = stage.settings.with_untracked(params::is_dated);
    let primary = form.read(|orbits, body, units| {
        Some(Primary::of(&orbits.run.system, body, units.big_g())?.name(&orbits.run.system))
    });
    let advice = match form.read(|_, _, units| Some(units)) {
        Some(Units::NBody) => "G = 1, so nothing has a unit.",
        _ => "Type any unit, such as 2 Jupiters, 5.97e24 kg, 384400 km or 30 km/s.",
    };
    let problem = live(move || match form.problem.get() {
        Some(problem) => view! { <p class="sheet-error error" role="alert">{problem}</p> }.into_any(),
        None => nothing(),
    });
    let mut parts =
        vec![paragraph("hint", advice), form.entries(&[None, Some(Field::Mass), Some(Field::Radius)])];
    if let Some(primary) = primary {
        let plane = if is_dated { ", from the ecliptic" } else { "" };
        parts.extend([
            paragraph("card-title", format!("Orbit about {primary}{plane}")),
            form.entries(&Field::ELEMENTS.map(Some)),
        ]);
    }
    parts.push(paragraph(
        "card-title",
        if is_dated { "Position and velocity, in the equator's axes" } else { "Position and velocity" },
    ));
    parts.push(
        form.entries(
            &[0, 1, 2].map(|axis| [Field::Position(axis), Field::Velocity(axis)].map(Some)).concat(),
        ),
    );
    let on_close = move || {
        stage.set_paused(was_paused);
        close();
    };
    sheet("Edit this body", Box::new(on_close), vec![group("stack about", parts), problem].into_any())
}
