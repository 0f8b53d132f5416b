//! Each scene's own components.

mod code;
mod dash;
mod fluid;
mod galaxy;

use freefall_model::scenes::galaxy::params as galaxy_params;
use freefall_model::settings::Settings;
use leptos::prelude::{AnyView, untrack};

pub use self::code::{SceneCode, arrived_ui, code_of, fetch, keep_fetching};

pub struct SceneUi {
    pub key: &'static str,
    /// Lies over the canvas.
    pub overlay: fn() -> AnyView,
    /// Sits in the panel, below the main controls.
    pub panel: fn() -> AnyView,
}

pub fn ui_of(key: &str) -> &'static SceneUi {
    untrack(|| arrived_ui(key)).expect("a scene is shown only once its code has arrived")
}

/// Simulated time with its unit. A scene with a step setting counts time in that setting's unit.
pub fn clock_text(settings: &Settings, time: f64) -> String {
    match settings.scene.param(galaxy_params::DT.name).map_or("s", |step| (step.unit)(settings)) {
        "Myr" if time >= 1000.0 => format!("{:.2} Gyr", time / 1000.0),
        "" => format!("t = {time:.2}"),
        unit => format!("{time:.1} {unit}"),
    }
}
