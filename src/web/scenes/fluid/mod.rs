//! The fluid scene's components.

use leptos::prelude::*;

use super::SceneUi;

pub static UI: SceneUi = SceneUi { key: "fluid", overlay: || ().into_any(), panel: || ().into_any() };
