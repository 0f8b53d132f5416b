//! A bar of round length, from kiloparsecs down to astronomical units.

use freefall_model::scenes::galaxy::Status;
use freefall_model::scenes::galaxy::units::{AU_PER_KPC, Units};
use freefall_model::settings::number::{round_step, trimmed};
use leptos::prelude::*;

use super::status;
use crate::web::kit::parts::set_if_new;
use crate::web::stage::Stage;

/// Pixels. The bar is up to two and a half times as long.
const SHORTEST: f64 = 44.0;

/// The bar's pixels and its label.
fn measure(galaxy: &Status) -> (u32, String) {
    let pixel = galaxy.pixel_length;
    let is_bare = galaxy.units == Units::NBody && !galaxy.is_inside;
    let (per_kpc, unit) = match SHORTEST * pixel {
        _ if is_bare => (1.0, ""),
        0.5.. => (1.0, "kpc"),
        5e-5.. => (1000.0, "pc"),
        _ => (AU_PER_KPC, "au"),
    };
    let length = round_step(SHORTEST * pixel * per_kpc);
    ((length / per_kpc / pixel).round() as u32, format!("{} {unit}", trimmed(length)))
}

pub fn scale_bar(stage: Stage) -> AnyView {
    let bar = RwSignal::new((0, String::new()));
    stage.on_frame(move || set_if_new(bar, status(stage, measure).unwrap_or_default()));
    view! { <p class="scale-bar" style=("width", move || format!("{}px", bar.read().0))>{move || bar.get().1}</p> }.into_any()
}
