//! The galaxy scene's components.

use leptos::prelude::*;

use super::SceneUi;

pub static UI: SceneUi = SceneUi { key: "galaxy", overlay: || ().into_any(), panel: || ().into_any() };
