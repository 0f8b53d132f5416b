//! The levels that come with the game. After the classic they rise in difficulty.

use super::{Level, file};
use crate::settings::quoted;

pub struct BuiltIn {
    pub key: &'static str,
    /// What is new in the level, or whose it is.
    pub note: &'static str,
    text: &'static str,
}

pub static ALL: [BuiltIn; 5] = [
    BuiltIn { key: "classic", note: "Designed by Ryan Eimandar", text: include_str!("built_in/classic.txt") },
    BuiltIn {
        key: "stepping-stars",
        note: "Press inside an orb to jump again",
        text: include_str!("built_in/stepping-stars.txt"),
    },
    BuiltIn {
        key: "antipodes",
        note: "Portals turn gravity over",
        text: include_str!("built_in/antipodes.txt"),
    },
    BuiltIn {
        key: "redshift",
        note: "Portals change your speed",
        text: include_str!("built_in/redshift.txt"),
    },
    BuiltIn {
        key: "escape-velocity",
        note: "In flight, hold to climb and let go to dive",
        text: include_str!("built_in/escape-velocity.txt"),
    },
];

impl BuiltIn {
    pub fn level(&self) -> Level {
        file::read(self.text).expect("a built-in level is valid")
    }
}

/// The one with the same objects, so that a copy keeps its credit.
pub fn original_of(level: &Level) -> Option<usize> {
    ALL.iter().position(|built_in| built_in.level().objects == level.objects)
}

/// Takes the key or the title, in any case.
pub(super) fn position(name: &str) -> Option<usize> {
    let spelt = || name.bytes().map(|byte| if byte == b' ' { b'-' } else { byte.to_ascii_lowercase() });
    ALL.iter().position(|built_in| built_in.key.bytes().eq(spelt()))
}

pub(super) fn unknown(name: &str) -> String {
    let keys: Vec<_> = ALL.iter().map(|built_in| built_in.key).collect();
    format!("{} is neither a level's code nor one of {}", quoted(name), keys.join(", "))
}
