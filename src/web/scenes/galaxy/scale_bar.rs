//! A bar of round length, from kiloparsecs down to astronomical units.

use freefall_model::scenes::galaxy::units::{AU_PER_KPC, Units};
use leptos::prelude::*;

use super::status;
use crate::web::kit;
use crate::web::stage::Stage;

pub fn scale_bar(stage: Stage) -> AnyView {
    kit::scale_bar(stage, |stage| {
        status(stage, |galaxy| {
            let is_bare = galaxy.units == Units::NBody && !galaxy.is_inside;
            let (per_kpc, unit) = match kit::SHORTEST_BAR * galaxy.lens.pixel_length() {
                _ if is_bare => (1.0, ""),
                0.5.. => (1.0, "kpc"),
                5e-5.. => (1000.0, "pc"),
                _ => (AU_PER_KPC, "au"),
            };
            (galaxy.lens.pixel_length() * per_kpc, unit)
        })
    })
}
