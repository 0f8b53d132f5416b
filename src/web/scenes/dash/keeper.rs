//! Keeps what the user plays and builds in storage, and knows when that fails.

use freefall_model::scenes::dash::Command;
use freefall_model::scenes::dash::editor::Editor;
use freefall_model::scenes::dash::game::Event;
use freefall_model::scenes::dash::level::{Level, built_in, code};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::saved::Shelf;
use super::{saved, send, status};
use crate::web::kit::parts::set_if_new;
use crate::web::stage::Stage;
use crate::web::storage;

const DRAFT_NOT_STORED: &str = "This browser will not store your draft. Save it as a file, under Details.";

/// Where a level goes once it is in the editor.
#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    /// Over the draft that it is.
    InSlot(u32),
    /// To a new draft, at once.
    AsNew,
    /// To a new draft, at its first change.
    AsNewIfChanged,
}

#[derive(Default)]
struct Draft {
    /// What its slot held when this page last looked, or `None` if it has no slot yet.
    saved: Option<(u32, String)>,
    saved_revision: Option<u64>,
    has_failed: bool,
}

#[derive(Clone, Copy)]
pub struct Keeper {
    pub stores_record: RwSignal<bool>,
    pub stores_draft: RwSignal<bool>,
    /// Whether the browser has promised to keep what is stored.
    pub is_persistent: RwSignal<bool>,
    stage: Stage,
    record_key: StoredValue<String>,
    draft: StoredValue<Draft>,
}

impl Keeper {
    pub fn new(stage: Stage) -> Self {
        let is_persistent = RwSignal::default();
        spawn_local(async move { _ = is_persistent.try_set(storage::is_persistent().await) });
        Self {
            stores_record: RwSignal::new(true),
            stores_draft: RwSignal::new(true),
            is_persistent,
            stage,
            record_key: StoredValue::default(),
            draft: StoredValue::default(),
        }
    }

    /// Saves whatever has changed. Returns the game's events since the last call.
    pub fn follow(self) -> Vec<Event> {
        let events = status(self.stage, |dash| {
            if dash.game.events().contains(&Event::Opened) {
                self.record_key.set_value(saved::record_key(&dash.game.course.level));
            }
            if dash.has_arrived {
                self.receive(&dash.game.course.level);
            }
            if let Some(editor) = dash.editor {
                self.save_draft(editor);
            }
            dash.game.events().to_vec()
        });
        let events = events.unwrap_or_default();
        send(self.stage, Command::Acknowledge);
        if events.contains(&Event::Opened) || events.contains(&Event::RecordChanged) {
            self.sync_record();
        }
        events
    }

    /// Catches up without waiting for a frame, which may never come, and retries what had failed.
    pub fn flush(self) {
        self.draft.update_value(|draft| _ = draft.saved_revision.take_if(|_| draft.has_failed));
        self.follow();
        self.sync_record();
    }

    pub fn begin_draft(self, level: &Level, saving: Saving) {
        let code = code::write(level);
        self.stores_draft.set(matches!(saving, Saving::InSlot(_)) || saved::has_room_for(&code));
        let mut draft = Draft { saved_revision: (saving != Saving::AsNew).then_some(0), ..Draft::default() };
        if let Saving::InSlot(slot) = saving {
            saved::set_own_slot(slot);
            draft.saved = Some((slot, code));
        }
        self.draft.set_value(draft);
    }

    fn sync_record(self) {
        let key = self.record_key.get_value();
        let stored = saved::record(&key);
        send(
            self.stage,
            Command::SyncRecord { stored, store: Box::new(move |record| saved::set_record(&key, record)) },
        );
        set_if_new(self.stores_record, status(self.stage, |dash| dash.is_record_stored) != Some(false));
    }

    /// Keeps a level that came by link, since the next level takes its place in the address.
    fn receive(self, level: &Level) {
        let code = code::write(level);
        let is_known = built_in::ALL.iter().any(|built_in| built_in.level() == *level)
            || Shelf::ALL.into_iter().flat_map(Shelf::slots).any(|(_, stored)| stored == code);
        if !is_known && Shelf::Received.put(None, &code).is_none() {
            self.stage.notify("This browser will not store this level. Keep its link to play it again.");
        }
    }

    fn save_draft(self, editor: &Editor) {
        let mut draft = self.draft.write_value();
        if draft.saved_revision.replace(editor.revision) == Some(editor.revision) {
            return;
        }
        // A slot that has changed since, in another tab or by a deletion, is no longer this draft's.
        let own = draft.saved.as_ref().filter(|(slot, code)| Shelf::Drafts.holds(*slot, code));
        let slot = Shelf::Drafts.put(own.map(|(slot, _)| *slot), editor.code());
        if let Some(slot) = slot {
            saved::set_own_slot(slot);
            let is_first = draft.saved.replace((slot, editor.code().into())).is_none();
            if is_first && !self.is_persistent.get_untracked() {
                spawn_local(async move { _ = self.is_persistent.try_set(storage::persist().await) });
            }
        }
        set_if_new(self.stores_draft, slot.is_some());
        match (std::mem::replace(&mut draft.has_failed, slot.is_none()), slot) {
            (false, None) => self.stage.alert(DRAFT_NOT_STORED),
            (true, Some(_)) => self.stage.notices.dismiss(DRAFT_NOT_STORED),
            _ => {}
        }
    }
}
