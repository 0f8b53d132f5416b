//! Keeps the address bar and the settings in step, both ways.

use freefall_model::settings::{Settings, link};
use gloo_timers::callback::Interval;
use leptos::prelude::*;

use super::dom::listen;
use super::stage::Stage;

/// Safari throws after 100 history writes in 10 s.
const WRITE_EVERY_MS: u32 = 500;

/// The whole link to `settings`. Any query is dropped, since its pairs are in the fragment now.
pub fn link_to(settings: &Settings) -> String {
    let location = window().location();
    let [origin, path] = [location.origin(), location.pathname()].map(Result::unwrap_or_default);
    format!("{origin}{path}#{}", link::write(settings))
}

fn current() -> String {
    window().location().href().unwrap_or_default()
}

/// Opens the present address, and follows it from then on. Another scene or preset is a new
/// history entry; any other change rewrites the present one.
pub fn follow(stage: Stage) {
    let place = move || stage.settings.with_untracked(|settings| (settings.scene.key, settings.preset_key()));
    stage.open(&current());
    let entry = StoredValue::new(place());

    listen(&window(), "popstate", move |_: web_sys::Event| {
        stage.open(&current());
        entry.set_value(place());
    });
    let write = move || {
        let link = stage.settings.with_untracked(link_to);
        let Some(history) = window().history().ok().filter(|_| link != current()) else { return };
        let state = history.state().unwrap_or_default();
        // A sandboxed frame may forbid both. The scene runs all the same.
        let _ = if entry.get_value() == place() {
            history.replace_state_with_url(&state, "", Some(&link))
        } else {
            history.push_state_with_url(&state, "", Some(&link))
        };
        entry.set_value(place());
    };
    write();
    Interval::new(WRITE_EVERY_MS, write).forget();
    // The shell is about to reload the page, and the address is what it comes back to.
    listen(&window(), "freefall-leaving", move |_: web_sys::Event| write());
}
