//! The slider of a number.

use freefall_model::settings::number::grouped;
use freefall_model::settings::{Param, Range, Settings, Value};
use leptos::prelude::*;

use crate::web::kit::Slider;
use crate::web::stage::Stage;

pub fn unit(stage: Stage, param: &Param) -> &'static str {
    stage.value(param.key).map_or("", |_| stage.settings.with(param.unit))
}

pub fn written(range: Range, value: f64) -> String {
    match value {
        _ if range.whole => grouped(value as u64),
        1e6.. => format!("{value:e}"),
        _ => value.to_string(),
    }
}

/// The count that runs, if `param` is the count and asks for more than the device can carry.
pub fn carried(stage: Stage, param: &Param) -> Option<f64> {
    let is_count =
        |settings: &Settings| settings.scene.count.as_ref().is_some_and(|count| count.key.name == param.key);
    stage.carried_count.get().filter(|_| stage.settings.with(is_count))
}

/// Follows the number that is in force, except while it is being dragged towards a restart.
pub fn shown_number(stage: Stage, param: &'static Param) -> RwSignal<f64> {
    let stored = Memo::new(move |_| match stage.value(param.key) {
        Some(Value::Number(number)) => (number, carried(stage, param)),
        _ => (0.0, None),
    });
    let in_force = move || stored.with(|(asked, carried)| carried.unwrap_or(*asked));
    let shown = RwSignal::new(untrack(in_force));
    Effect::new(move || shown.set(in_force()));
    shown
}

/// A live parameter follows the drag. Any other waits for the release.
pub fn slider(stage: Stage, param: &'static Param, range: Range, shown: RwSignal<f64>) -> AnyView {
    let slide = move |(value, is_released)| {
        shown.set(value);
        if param.live || is_released {
            stage.set_value(param.key, Value::Number(value));
        }
    };
    let words = Signal::derive(move || format!("{} {}", written(range, shown.get()), unit(stage, param)));
    Slider {
        name: param.key,
        label: param.label,
        range,
        value: shown.into(),
        words,
        on_slide: Callback::new(slide),
    }
    .view()
}
