//! A bar of round length.

use freefall_model::settings::number::{round_step, trimmed};
use leptos::prelude::*;

use super::parts::set_if_new;
use crate::web::stage::Stage;

/// Pixels. The bar is up to two and a half times as long.
pub const SHORTEST_BAR: f64 = 44.0;

/// `pixel` gives the length of a pixel, and its unit.
pub fn scale_bar(stage: Stage, pixel: fn(Stage) -> Option<(f64, &'static str)>) -> AnyView {
    let measure = |(pixel, unit): (f64, &str)| {
        let length = round_step(SHORTEST_BAR * pixel);
        ((length / pixel).round() as u32, format!("{} {unit}", trimmed(length)))
    };
    let bar = RwSignal::new((0, String::new()));
    stage.on_frame(move || set_if_new(bar, pixel(stage).map(measure).unwrap_or_default()));
    view! { <p class="scale-bar" style=("width", move || format!("{}px", bar.read().0))>{move || bar.get().1}</p> }.into_any()
}
