//! Local storage, which may be blocked, full or wiped. Freefall runs without it.

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::dom::navigator_property;

// An insecure page has no `navigator.storage`, and some browsers lack these two, so both may throw.
#[wasm_bindgen]
extern "C" {
    type StorageManager;

    #[wasm_bindgen(method, catch)]
    fn persist(this: &StorageManager) -> Result<js_sys::Promise, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn persisted(this: &StorageManager) -> Result<js_sys::Promise, JsValue>;
}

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

pub fn remove(key: &str) {
    storage().inspect(|storage| _ = storage.remove_item(&format!("freefall.{key}")));
}

/// What only this tab sees. It outlives a reload.
pub fn get_for_tab(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(&format!("freefall.{key}")).ok()?
}

pub fn set_for_tab(key: &str, value: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        _ = storage.set_item(&format!("freefall.{key}"), value);
    }
}

/// Whether the browser has promised not to erase storage by itself.
pub async fn is_persistent() -> bool {
    agrees(StorageManager::persisted).await
}

/// Asks for that promise, and returns whether it was given. Firefox puts the question to the user.
pub async fn persist() -> bool {
    agrees(StorageManager::persist).await
}

async fn agrees(ask: fn(&StorageManager) -> Result<js_sys::Promise, JsValue>) -> bool {
    let Ok(answer) = ask(navigator_property("storage").unchecked_ref()) else { return false };
    JsFuture::from(answer).await.is_ok_and(|answer| answer.is_truthy())
}
