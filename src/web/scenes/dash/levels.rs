//! The list of levels: those built in, the user's drafts, those from links, and those in the bin.

use freefall_model::scenes::dash::level::{Level, built_in, code};
use freefall_model::scenes::dash::theme::THEMES;
use freefall_model::settings::number::grouped;
use leptos::prelude::*;

use super::keeper::Saving;
use super::saved::Shelf;
use super::session::Session;
use super::{files, icons, saved};
use crate::web::kit::captioned_button;
use crate::web::kit::parts::{boxed, group, paragraph};

const KEYS: &str = "Space or ↑ jumps, P pauses, R restarts and M mutes. In practice, Z adds a checkpoint \
    and X removes one. In the editor, the arrows move a cursor and Enter uses the tool.";

pub fn sheet(session: Session) -> AnyView {
    let built_in = built_in::ALL.iter().map(|built_in| {
        card(&built_in.level(), built_in.note.into(), true, move || session.open(built_in.key))
    });
    let rows = |shelf: Shelf| {
        let levels = shelf.slots().filter(|(_, code)| !code.is_empty());
        let mut rows: Vec<_> = levels.map(|(slot, code)| row(session, shelf, Some(slot), code)).collect();
        rows.reverse();
        rows
    };
    let binned = saved::bin().into_iter().map(|(shelf, code)| row(session, shelf, None, code));
    let new = captioned_button(icons::NEW, "New level", move || session.new_level()).class("primary");
    let mut contents = vec![
        group("dash-cards", built_in.collect()),
        heading("Your levels"),
        group("buttons labelled", vec![new.view(), files::import(session)]),
        group("dash-rows", rows(Shelf::Drafts)),
        files::erasure_warning(session),
    ];
    for (title, rows) in
        [("Opened from links", rows(Shelf::Received)), ("Recently deleted", binned.collect())]
    {
        if !rows.is_empty() {
            contents.extend([heading(title), group("dash-rows", rows)]);
        }
    }
    contents.push(paragraph("hint dash-keys", KEYS));
    session.modal("Levels", contents)
}

fn heading(text: &'static str) -> AnyView {
    view! { <h3>{text}</h3> }.into_any()
}

/// A stored level, which has no `slot` while it is in the bin. A deleted level keeps its row until
/// the sheet closes, so that no other slides under the finger, and its Undo is at hand.
fn row(session: Session, shelf: Shelf, slot: Option<u32>, code: String) -> AnyView {
    let (slot, code) = (RwSignal::new(slot), StoredValue::new(code));
    let restore = move || match shelf.restore(&code.read_value()) {
        None => session.stage.alert("This browser's storage is full, so the level could not be put back."),
        restored => slot.set(restored),
    };
    let delete = move || {
        if let Some(place) = slot.write().take() {
            shelf.delete(place, &code.read_value());
        }
    };
    let contents = move || {
        let mut parts = match (code::read(&code.read_value()), slot.get()) {
            (Ok(level), Some(slot)) => {
                level_at_hand(session, level, (shelf == Shelf::Drafts).then_some(slot))
            }
            (Ok(level), None) => vec![card(&level, "Deleted".into(), false, || ())],
            (Err(_), _) => vec![paragraph("hint", "A level that is damaged, or from a newer Freefall.")],
        };
        let last = match slot.get() {
            Some(_) => captioned_button(icons::BIN, "Delete", delete).class("dash-delete"),
            None => captioned_button(icons::UNDO, "Undo delete", restore).caption("Undo"),
        };
        parts.push(last.view());
        Some(group("dash-row captioned", parts))
    };
    boxed(contents).into_any()
}

/// `draft` is the level's slot, if it is one of the user's own.
fn level_at_hand(session: Session, level: Level, draft: Option<u32>) -> Vec<AnyView> {
    let (link, duplicate) = (code::write(&level), level.duplicate());
    let play = move || {
        session.open(&link);
        if let Some(slot) = draft {
            saved::set_own_slot(slot);
        }
    };
    let saving = draft.map_or(Saving::AsNewIfChanged, Saving::InSlot);
    vec![
        card(&level, size_of(&level), true, play),
        captioned_button(icons::EDIT, "Edit", move || session.edit(level.clone(), saving)).view(),
        captioned_button(icons::DUPLICATE, "Duplicate", move || {
            session.edit(duplicate.clone(), Saving::AsNew)
        })
        .view(),
    ]
}

pub fn size_of(level: &Level) -> String {
    counted(level.objects().len() as u64, "object")
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn card(level: &Level, note: String, is_playable: bool, play: impl Fn() + 'static) -> AnyView {
    let play: Box<dyn Fn()> = Box::new(play);
    let record = saved::record(&saved::record_key(level));
    let best = record.best as u32;
    let mut tally = counted(record.attempts, "attempt") + " in all";
    if record.practised > record.best {
        tally += &format!(", {}% in practice", record.practised as u32);
    }
    view! {
        <button
            type="button"
            class="dash-card"
            style=("--neon", THEMES[level.theme()].neon.to_string())
            style=("--best", format!("{best}%"))
            disabled=!is_playable
            on:click=move |_| play()
        >
            <strong>{level.title().to_string()}</strong>
            <b>{format!("{best}%")}</b>
            <small>{note}</small>
            <small>{(record.attempts > 0).then_some(tally)}</small>
        </button>
    }
    .into_any()
}
