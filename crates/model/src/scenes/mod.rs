//! The list of scenes. The first is the one that Freefall opens with.

pub mod dash;
pub mod fluid;
pub mod galaxy;

use crate::settings::SceneInfo;

pub static ALL: &[&SceneInfo] = &[&galaxy::INFO, &fluid::INFO, &dash::INFO];
