//! Fetches a scene's code when the scene is first chosen. In the `site` build, whatever is reached
//! only through one of the `wasm_split` functions below goes into a file of its own, so the rest of
//! the page must not name a scene's types or components.

use std::sync::{Arc, LazyLock};

use freefall::scene::{Create, SceneInfo};
use freefall::scenes;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::SceneUi;
use crate::web::notices::Notice;
use crate::web::shell;
use crate::web::stage::Stage;

#[derive(Clone, Copy)]
pub struct SceneCode {
    pub create: Create,
    pub ui: &'static SceneUi,
}

macro_rules! fetch_one_of {
    ($($scene:ident),*) => {
        async fn fetch(key: &str) -> Result<SceneCode, SplitLoaderError> {
            $(if key == scenes::$scene::INFO.key {
                #[cfg_attr(feature = "site", wasm_split_helpers::wasm_split($scene, fallible))]
                fn $scene() -> Result<SceneCode, SplitLoaderError> {
                    Ok(SceneCode { create: scenes::$scene::create, ui: &super::$scene::UI })
                }
                let code = $scene();
                #[cfg(feature = "site")]
                let code = code.await;
                return code;
            })*
            unreachable!("every scene has its code")
        }
    };
}

fetch_one_of!(galaxy, fluid, dash);

static ARRIVED: LazyLock<ArcRwSignal<Vec<SceneCode>>> = LazyLock::new(ArcRwSignal::default);

/// `None` until the code has arrived. A component that asks is run again when it does.
pub fn code_of(key: &str) -> Option<SceneCode> {
    ARRIVED.read().iter().find(|code| code.ui.key == key).copied()
}

/// Fetches the code of whichever scene the settings name, from now on.
pub fn keep_fetching(stage: Stage) {
    Effect::new(move |previous: Option<&'static str>| {
        let scene = stage.settings.read().scene;
        if previous != Some(scene.key) {
            request(stage, scene);
        }
        scene.key
    });
}

fn request(stage: Stage, scene: &'static SceneInfo) {
    let is_missing = || untrack(|| code_of(scene.key)).is_none();
    stage.progress.set(is_missing().then_some(0.0));
    spawn_local(async move {
        let fetched = fetch(scene.key).await;
        if !is_missing() {
            return;
        }
        if stage.settings.read_untracked().scene.key == scene.key {
            stage.progress.set(None);
            if fetched.is_err() {
                stage.notices.post(failure(stage, scene));
            }
        }
        if let Ok(code) = fetched {
            ARRIVED.write().push(code);
        }
    });
}

fn failure(stage: Stage, scene: &'static SceneInfo) -> Notice {
    // Online, the host may have replaced this build, and only a reload finds the new one.
    let retry = move || if window().navigator().on_line() { shell::reload() } else { request(stage, scene) };
    Notice {
        text: format!("{} could not be downloaded. Check the connection.", scene.title),
        is_error: true,
        action: Some(("Try again".into(), Arc::new(retry))),
    }
}
