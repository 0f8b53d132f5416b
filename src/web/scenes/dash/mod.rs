//! The dash scene's components.

use leptos::prelude::*;

use super::SceneUi;

pub static UI: SceneUi = SceneUi { key: "dash", overlay: || ().into_any(), panel: || ().into_any() };
