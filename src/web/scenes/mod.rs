//! Each scene's own components.

mod code;
mod dash;
mod fluid;
mod galaxy;
mod import;
mod orbits;

use freefall_model::settings::Settings;
use leptos::prelude::{AnyView, untrack};

pub use self::code::{SceneCode, WATER, arrived_ui, code_key, code_of, fetch, keep_fetching};

pub struct SceneUi {
    pub key: &'static str,
    /// Lies over the canvas.
    pub overlay: fn() -> AnyView,
    /// Sits in the panel, below the presets.
    pub actions: fn() -> AnyView,
    /// Sits in the panel, below the main controls.
    pub panel: fn() -> AnyView,
    /// Words a simulated time, with its unit.
    pub clock: fn(&Settings, f64) -> String,
}

pub fn ui_of(key: &str) -> &'static SceneUi {
    untrack(|| arrived_ui(key)).expect("a scene is shown only once its code has arrived")
}

pub fn clock_text(settings: &Settings, time: f64) -> String {
    untrack(|| arrived_ui(settings.scene.key))
        .map_or_else(|| format!("t = {time:.2}"), |ui| (ui.clock)(settings, time))
}

fn seconds(_: &Settings, time: f64) -> String {
    format!("{time:.1} s")
}
