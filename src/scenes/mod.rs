//! The list of scenes. The first is the one that Freefall opens with.

pub mod dash;
pub mod fluid;
pub mod galaxy;

use crate::check::Check;
use crate::scene::SceneInfo;

pub static ALL: &[&SceneInfo] = &[&galaxy::INFO, &fluid::INFO, &dash::INFO];

/// One for each of the scene's features.
pub fn checks_of(scene: &SceneInfo) -> &'static [Check] {
    match scene.key {
        "galaxy" => galaxy::checks::ALL,
        "fluid" => fluid::checks::ALL,
        "dash" => dash::checks::ALL,
        _ => unreachable!("every scene has its checks"),
    }
}
