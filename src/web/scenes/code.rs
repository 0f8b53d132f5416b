//! Fetches a scene's code for one engine, when the two are first chosen. The rest of the page must not name a
//! scene's types or components, or every visitor downloads them.

use std::sync::LazyLock;

use freefall::scene::Code;
use freefall::scenes::{dash, fluid, galaxy, orbits};
use freefall_model::engine::Processor;
use freefall_model::settings::SceneInfo;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::SceneUi;
use crate::web::lazy::{download_failure, fetch_part};
use crate::web::stage::Stage;
use crate::web::surface::{Open, for_cpu_engine, for_gpu_engine, for_triangles};

#[derive(Clone, Copy)]
pub struct SceneCode {
    pub scene: &'static Code,
    pub ui: &'static SceneUi,
    pub surface: Open,
}

pub async fn fetch(key: &str, processor: Processor) -> Result<SceneCode, SplitLoaderError> {
    macro_rules! fetch_scene {
        ($part:ident, $scene:ident::$code:ident, $surface:ident) => {
            fetch_part!($part: SceneCode = SceneCode { scene: &$scene::$code, ui: &super::$scene::UI, surface: $surface })
        };
    }
    match (key, processor) {
        ("galaxy", Processor::Gpu) => fetch_scene!(galaxy_gpu, galaxy::CODE, for_gpu_engine),
        ("galaxy", Processor::Cpu) => fetch_scene!(galaxy_cpu, galaxy::CPU_CODE, for_cpu_engine),
        ("fluid", Processor::Gpu) => fetch_scene!(fluid_gpu, fluid::CODE, for_gpu_engine),
        ("fluid", Processor::Cpu) => fetch_scene!(fluid_cpu, fluid::CPU_CODE, for_cpu_engine),
        ("orbits", _) => fetch_scene!(orbits, orbits::CODE, for_cpu_engine),
        ("dash", _) => fetch_scene!(dash, dash::CODE, for_triangles),
        _ => unreachable!("every scene has its code"),
    }
}

static ARRIVED: LazyLock<ArcRwSignal<Vec<(Processor, SceneCode)>>> = LazyLock::new(ArcRwSignal::default);

/// `None` until the code has arrived.
pub fn code_of(key: &str, processor: Processor) -> Option<SceneCode> {
    let arrived = ARRIVED.read_untracked();
    arrived.iter().find(|(own, code)| *own == processor && code.ui.key == key).map(|(_, code)| *code)
}

/// `None` until either engine's code has arrived. A component that asks is run again when it does.
pub fn arrived_ui(key: &str) -> Option<&'static SceneUi> {
    ARRIVED.read().iter().map(|(_, code)| code.ui).find(|ui| ui.key == key)
}

/// Fetches the code of whichever scene the settings name, from now on.
pub fn keep_fetching(stage: Stage) {
    Effect::new(move |previous: Option<_>| {
        let (scene, processor) = (stage.settings.read().scene, stage.processor.get());
        let wanted = (scene.key, processor);
        match processor.filter(|_| previous != Some(wanted)) {
            Some(processor) => request(stage, scene, processor),
            // Its code is the same for both, so it need not wait for the choice.
            None if previous.is_none() && !scene.has_engines() => request(stage, scene, Processor::Gpu),
            None => {}
        }
        wanted
    });
}

fn request(stage: Stage, scene: &'static SceneInfo, processor: Processor) {
    let is_missing = move || code_of(scene.key, processor).is_none();
    stage.progress.set(is_missing().then_some(0.0));
    spawn_local(async move {
        let fetched = fetch(scene.key, processor).await;
        if !is_missing() {
            return;
        }
        if stage.settings.read_untracked().scene.key == scene.key {
            stage.progress.set(None);
            if fetched.is_err() {
                stage.notices.post(download_failure(scene.title, move || request(stage, scene, processor)));
            }
        }
        if let Ok(code) = fetched {
            ARRIVED.write().push((processor, code));
        }
    });
}
