//! One line for a first-time visitor.

use freefall_model::lessons::Place;
use freefall_model::settings::common;
use freefall_model::settings::common::Controls;
use leptos::prelude::*;

use crate::web::stage::Stage;
use crate::web::storage;

/// The hint comes with the first picture of a simulation that nothing else explains, and goes with it.
pub fn give_hint(stage: Stage) {
    let summary = Memo::new(move |_| {
        stage.settings.with(|settings| {
            let has_guide = Place::of(settings).is_some() || settings.get(common::UI) == Controls::None;
            let is_pictured = stage.pictured.get() == Some(settings.scene.key);
            (is_pictured && !settings.scene.has_own_controls && !has_guide).then_some(settings.scene.summary)
        })
    });
    // Storage may be blocked, and the hint must still come only once.
    let is_owed = StoredValue::new(storage::get("welcomed").is_none());
    Effect::new(move |before: Option<Option<&str>>| {
        if let Some(before) = before.flatten() {
            stage.notices.dismiss(before);
        }
        if let Some(summary) = summary.get().filter(|_| is_owed.get_value()) {
            is_owed.set_value(false);
            storage::set("welcomed", "1");
            stage.notify(summary);
        }
        summary.get()
    });
}
