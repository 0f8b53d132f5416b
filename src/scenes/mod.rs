//! The code that runs each of the model's scenes.

pub mod dash;
pub mod fluid;
pub mod galaxy;
pub mod orbits;

use freefall_model::settings::SceneInfo;

use crate::check::Check;

/// The page fetches each of these when its scene is chosen, so that no scene waits for another's.
#[cfg(not(target_arch = "wasm32"))]
pub fn code_of(
    settings: &freefall_model::settings::Settings,
    processor: freefall_model::engine::Processor,
) -> &'static crate::scene::Code {
    use freefall_model::engine::Processor::{Cpu, Gpu};
    match (settings.scene.key, processor) {
        ("galaxy", Gpu) => &galaxy::CODE,
        ("galaxy", Cpu) => &galaxy::CPU_CODE,
        ("fluid", Gpu) if freefall_model::scenes::needs_gpu(settings) => &fluid::WATER_CODE,
        ("fluid", Gpu) => &fluid::CODE,
        ("fluid", Cpu) => &fluid::CPU_CODE,
        ("orbits", _) => &orbits::CODE,
        ("dash", _) => &dash::CODE,
        _ => unreachable!("every scene has its code"),
    }
}

/// One for each of the scene's features.
pub fn checks_of(scene: &SceneInfo) -> &'static [Check] {
    match scene.key {
        "galaxy" => galaxy::checks::ALL,
        "fluid" => fluid::checks::ALL,
        "orbits" => &[],
        "dash" => dash::checks::ALL,
        _ => unreachable!("every scene has its checks"),
    }
}
