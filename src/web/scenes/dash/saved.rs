//! What Dash keeps in local storage. Records, levels and the bin carry their own versions.

use freefall_model::scenes::dash::game::Record;
use freefall_model::scenes::dash::level::{Level, code};

use crate::web::storage;

const MUTED: &str = "dash.muted";
const OWN_SLOT: &str = "dash.slot";
const BIN: &str = "dash.bin";
const BIN_VERSION: &str = "1";
const MOST_IN_BIN: usize = 10;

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

/// Returns whether it was kept.
pub fn set_record(key: &str, record: &Record) -> bool {
    keep(key, &record.write())
}

/// Levels' codes, in numbered slots. A deleted level leaves an empty one.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Drafts,
    /// Other people's levels, opened from links.
    Received,
}

impl Shelf {
    pub const ALL: [Self; 2] = [Self::Drafts, Self::Received];

    fn word(self) -> &'static str {
        ["draft", "received"][self as usize]
    }

    fn key(self, slot: u32) -> String {
        format!("dash.{}.{slot}", self.word())
    }

    /// Each slot that has ever been used, with what it holds.
    pub fn slots(self) -> impl Iterator<Item = (u32, String)> {
        (0..).map_while(move |slot| Some((slot, storage::get(&self.key(slot))?)))
    }

    pub fn holds(self, slot: u32, code: &str) -> bool {
        storage::get(&self.key(slot)).is_some_and(|stored| stored == code)
    }

    /// Stores `code` in `slot`, or else in the first empty one. Returns where, if it was kept.
    pub fn put(self, slot: Option<u32>, code: &str) -> Option<u32> {
        let slot =
            slot.unwrap_or_else(|| self.slots().take_while(|(_, code)| !code.is_empty()).count() as u32);
        keep(&self.key(slot), code).then_some(slot)
    }

    /// Moves a level to the bin. A slot that another tab has changed meanwhile is left alone.
    pub fn delete(self, slot: u32, code: &str) {
        if self.holds(slot, code) {
            self.put(Some(slot), "");
        }
        let mut bin = bin();
        bin.insert(0, (self, code.into()));
        bin.truncate(MOST_IN_BIN);
        while !set_bin(&bin) {
            bin.pop();
        }
    }

    /// Takes a level back from the bin. Returns its slot, if there was room for it.
    pub fn restore(self, code: &str) -> Option<u32> {
        let slot = self.put(None, code)?;
        let mut bin = bin();
        if let Some(index) = bin.iter().position(|(shelf, binned)| *shelf == self && binned == code) {
            bin.remove(index);
            set_bin(&bin);
        }
        Some(slot)
    }
}

/// The levels that were deleted last, newest first.
pub fn bin() -> Vec<(Shelf, String)> {
    let text = storage::get(BIN).unwrap_or_default();
    let entry = |line: &str| {
        let (word, code) = line.split_once(' ')?;
        Some((Shelf::ALL.into_iter().find(|shelf| shelf.word() == word)?, code.into()))
    };
    text.strip_prefix(BIN_VERSION).unwrap_or_default().lines().filter_map(entry).collect()
}

/// Returns whether it was kept, as an empty bin always is.
fn set_bin(bin: &[(Shelf, String)]) -> bool {
    if bin.is_empty() {
        storage::remove(BIN);
        return true;
    }
    let lines: String = bin.iter().map(|(shelf, code)| format!("\n{} {code}", shelf.word())).collect();
    storage::set(BIN, &format!("{BIN_VERSION}{lines}"))
}

/// Stores a value, and if storage is full makes room from the bin. Returns whether it was kept.
fn keep(key: &str, value: &str) -> bool {
    while !storage::set(key, value) {
        let mut bin = bin();
        if bin.pop().is_none() || !set_bin(&bin) {
            return false;
        }
    }
    true
}

pub fn has_room_for(code: &str) -> bool {
    const PROBE: &str = "dash.probe";
    let has_room = storage::set(PROBE, code);
    storage::remove(PROBE);
    has_room
}

/// The draft that this tab last played or saved. Another may be just like it, and is not the same.
pub fn own_slot() -> Option<u32> {
    storage::get_for_tab(OWN_SLOT)?.parse().ok()
}

pub fn set_own_slot(slot: u32) {
    storage::set_for_tab(OWN_SLOT, &slot.to_string());
}
