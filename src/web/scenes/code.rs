//! Fetches a scene's code when the scene is first chosen. The rest of the page must not name a
//! scene's types or components, or every visitor downloads them.

use std::sync::LazyLock;

use freefall::scene::Code;
use freefall::scenes;
use freefall_model::settings::SceneInfo;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::SceneUi;
use crate::web::lazy::{download_failure, fetch_part};
use crate::web::stage::Stage;

#[derive(Clone, Copy)]
pub struct SceneCode {
    pub scene: &'static Code,
    pub ui: &'static SceneUi,
}

pub async fn fetch(key: &str) -> Result<SceneCode, SplitLoaderError> {
    macro_rules! fetch_scene {
        ($scene:ident) => {
            fetch_part!($scene: SceneCode = SceneCode { scene: &scenes::$scene::CODE, ui: &super::$scene::UI })
        };
    }
    match key {
        "galaxy" => fetch_scene!(galaxy),
        "fluid" => fetch_scene!(fluid),
        "dash" => fetch_scene!(dash),
        _ => unreachable!("every scene has its code"),
    }
}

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
                stage.notices.post(download_failure(scene.title, move || request(stage, scene)));
            }
        }
        if let Ok(code) = fetched {
            ARRIVED.write().push(code);
        }
    });
}
