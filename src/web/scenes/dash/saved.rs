//! What Dash keeps in local storage. Records and drafts carry their own versions.

use freefall::scenes::dash::game::Record;
use freefall::scenes::dash::level::{Level, code};

use crate::web::storage;

const MUTED: &str = "dash.muted";

/// `None` until the user has touched Mute.
pub fn muted() -> Option<bool> {
    storage::get(MUTED).map(|text| text == "1")
}

pub fn set_muted(muted: bool) {
    storage::set(MUTED, if muted { "1" } else { "0" });
}

pub fn record_key(level: &Level) -> String {
    format!("dash.record.{}", code::fingerprint(level))
}

pub fn record(key: &str) -> Record {
    storage::get(key).and_then(|text| Record::read(&text)).unwrap_or_default()
}

pub fn set_record(key: &str, record: &Record) {
    storage::set(key, &record.write());
}

fn draft_key(slot: u32) -> String {
    format!("dash.draft.{slot}")
}

pub fn draft(slot: u32) -> Option<String> {
    storage::get(&draft_key(slot))
}

/// Each slot that has ever been used, with its level's code. A deleted draft leaves an empty one.
pub fn slots() -> impl Iterator<Item = (u32, String)> {
    (0..).map_while(|slot| Some((slot, draft(slot)?)))
}

pub fn free_slot() -> u32 {
    slots().take_while(|(_, code)| !code.is_empty()).count() as u32
}

/// Returns whether it was kept.
pub fn set_draft(slot: u32, code: &str) -> bool {
    storage::set(&draft_key(slot), code)
}
