//! Many of Dash's buttons vanish when tapped. The second half of a double tap must not then start a
//! run, place an object or change the scene.

use glam::{IVec2, ivec2};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent};

use crate::web::dom::{is_within, on_window};

const LONGEST_MS: f64 = 400.0;
/// CSS pixels.
const WIDEST: i32 = 30;

pub fn guard() {
    let first = StoredValue::new(None::<(f64, IVec2)>);
    let handle = move |event: Event| {
        let Some(mouse) = event.dyn_ref::<MouseEvent>() else { return };
        let (now, at) = (event.time_stamp(), ivec2(mouse.client_x(), mouse.client_y()));
        let is_second = first.get_value().is_some_and(|(then, there)| {
            now - then < LONGEST_MS && at.distance_squared(there) <= WIDEST.pow(2)
        });
        if is_second && is_within(&event, ".scene, .top-bar") {
            event.stop_propagation();
        } else if event.type_() == "click" && mouse.detail() > 0 && is_within(&event, ".dash") {
            first.set_value(Some((now, at)));
        }
    };
    on_window("pointerdown", handle);
    on_window("click", handle);
}
