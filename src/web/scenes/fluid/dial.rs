//! A dial that points where gravity does.

use freefall_model::scenes::fluid::params;
use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use super::tilt;
use crate::web::kit::Grip;
use crate::web::stage::Stage;

/// A drag lands on multiples of this, so that straight down is easy to find again. Degrees.
const NOTCH: f64 = 5.0;

/// Degrees from straight down towards the right.
pub fn angle(stage: Stage) -> f64 {
    tilt::sensed_angle().unwrap_or_else(|| stage.setting(params::TILT).map_or(0.0, within_half_turn))
}

/// Takes gravity back from the device, if Tilt is on.
pub fn set_angle(stage: Stage, degrees: f64) {
    tilt::turn_off();
    stage.set(params::TILT, within_half_turn(degrees));
}

fn within_half_turn(degrees: f64) -> f64 {
    180.0 - (180.0 - degrees).rem_euclid(360.0)
}

/// Keys and screen readers work an unseen slider that lies under the dial.
pub fn dial(stage: Stage) -> AnyView {
    let grip = Grip::default();
    let aim = move |event: PointerEvent| {
        let is_tap = grip.follow(&event);
        if !is_tap && (event.buttons() == 0 || !grip.is_meant()) {
            return;
        }
        let face = event_target::<Element>(&event);
        // Capture fails only for a pointer that has already gone.
        let _ = face.set_pointer_capture(event.pointer_id());
        let bounds = face.get_bounding_client_rect();
        let right = f64::from(event.client_x()) - bounds.left() - bounds.width() / 2.0;
        let down = f64::from(event.client_y()) - bounds.top() - bounds.height() / 2.0;
        set_angle(stage, (right.atan2(down).to_degrees() / NOTCH).round() * NOTCH);
    };
    let slide =
        move |event| set_angle(stage, event_target::<web_sys::HtmlInputElement>(&event).value_as_number());
    let degrees = move || format!("{:.0}°", angle(stage));
    view! {
        <div class="row">
            <span>"Direction of gravity" {|| tilt::sensed_angle().map(|_| ", from Tilt")}</span>
            <span class="figure">{degrees}</span>
            <div class="dial" style=("--angle", move || format!("{}deg", -angle(stage))) on:pointerdown=aim on:pointermove=aim on:pointerup=aim on:pointercancel=aim>
                <input
                    type="range"
                    name="tilt"
                    min="-180"
                    max="180"
                    step="5"
                    aria-label="Direction of gravity"
                    aria-valuetext=degrees
                    prop:value=move || angle(stage)
                    on:input=slide
                />
            </div>
        </div>
    }
    .into_any()
}
