//! The list of levels: those built in, and the user's drafts.

use freefall::scenes::dash::level::{Level, built_in, code};
use freefall::scenes::dash::theme::THEMES;
use freefall::settings::number::grouped;
use leptos::prelude::*;

use super::parts::{self, button, group, live};
use super::session::Session;
use super::{files, icons, saved};

const KEYS: &str = "Space or ↑ jumps, P pauses, R restarts and M mutes. In practice, Z adds a checkpoint \
    and X removes one. In the editor, the arrows move a cursor and Enter uses the tool.";

pub fn sheet(session: Session) -> AnyView {
    let built_in = built_in::ALL
        .iter()
        .map(|built_in| card(session, &built_in.level(), built_in.key.into(), built_in.note.into()));
    let slots = RwSignal::new(saved::slots().collect::<Vec<_>>());
    // The code of the draft that was deleted last, until the sheet closes.
    let deleted = RwSignal::new(None::<String>);
    let store = move |slot: u32, code: &str| {
        saved::set_draft(slot, code);
        slots.set(saved::slots().collect());
    };
    let drafts = move || {
        let drafts =
            slots.get().into_iter().rev().filter(|(_, code)| !code.is_empty()).map(|(slot, code)| {
                let mut row = draft(session, &code);
                let delete = move || {
                    deleted.set(Some(code.clone()));
                    store(slot, "");
                };
                row.push(button(icons::DELETE, "Delete", delete).view());
                group("dash-draft", row)
            });
        Some(group("dash-cards", drafts.collect()))
    };
    let restore = move || {
        let restore =
            move || deleted.write().take().into_iter().for_each(|code| store(saved::free_slot(), &code));
        deleted.read().is_some().then(|| button(icons::UNDO, "Undo delete", restore).view())
    };
    let problem = RwSignal::new(None);
    let new = button(icons::NEW, "New level", move || session.edit(Level::default(), false)).class("primary");
    let own = view! {
        <h3>"Your levels"</h3>
        {live(drafts)}
        {files::erasure_warning(session)}
        <div class="buttons labelled">{new.view()} {files::import(session, problem)} {live(restore)}</div>
        {live(move || problem.get().map(|problem| view! { <p class="error" role="alert">{problem}</p> }.into_any()))}
        <p class="hint dash-keys">{KEYS}</p>
    };
    parts::sheet(session, "Levels", vec![group("dash-cards", built_in.collect()), own.into_any()])
}

fn draft(session: Session, code: &str) -> Vec<AnyView> {
    match code::read(code) {
        Ok(level) => vec![
            card(session, &level, code.into(), size_of(&level)),
            button(icons::EDIT, "Edit", move || session.edit(level.clone(), false)).view(),
        ],
        Err(_) => vec![
            view! { <p class="hint">"A draft that is damaged, or from a newer Freefall."</p> }.into_any(),
        ],
    }
}

pub fn size_of(level: &Level) -> String {
    counted(level.objects().len() as u64, "object")
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn card(session: Session, level: &Level, link: String, note: String) -> AnyView {
    let record = saved::record(&saved::record_key(level));
    let best = record.best as u32;
    let mut tally = counted(record.attempts, "attempt");
    if record.practised > record.best {
        tally += &format!(", {}% in practice", record.practised as u32);
    }
    view! {
        <button
            type="button"
            class="dash-card"
            style=("--neon", THEMES[level.theme()].neon.to_string())
            style=("--best", format!("{best}%"))
            on:click=move |_| session.open(&link)
        >
            <strong>{level.title().to_string()}</strong>
            <b>{format!("{best}%")}</b>
            <small>{note}</small>
            <small>{(record.attempts > 0).then_some(tally)}</small>
        </button>
    }
    .into_any()
}
