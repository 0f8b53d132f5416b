//! The list of scenes. The first is the one that Freefall opens with.

pub mod dash;
pub mod fluid;

use crate::scene::SceneInfo;

pub static ALL: &[&SceneInfo] = &[&fluid::INFO, &dash::INFO];
