//! Local storage, which may be blocked, full or wiped. Freefall runs without it.

use leptos::prelude::window;

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten()
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&format!("freefall.{key}")).ok().flatten()
}

/// Returns whether the value was kept.
pub fn set(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&format!("freefall.{key}"), value).is_ok())
}
