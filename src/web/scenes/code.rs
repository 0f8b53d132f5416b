//! Fetches a scene's code for one engine, when the two are first chosen. The rest of the page must not name a
//! scene's types or components, or every visitor downloads them.

use std::sync::LazyLock;

use freefall::scene::Code;
use freefall::scenes::{dash, fluid, galaxy, orbits};
use freefall_model::engine::Processor;
use freefall_model::scenes::needs_gpu;
use freefall_model::settings::{SceneInfo, Settings};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::SceneUi;
use crate::web::lazy::{download_failure, fetch_part};
use crate::web::stage::Stage;
use crate::web::surface::{Open, for_cpu_engine, for_gpu_engine, for_triangles};

/// The key of the 3D water's code.
pub const WATER: &str = "water";

#[derive(Clone, Copy)]
pub struct SceneCode {
    pub scene: &'static Code,
    pub ui: &'static SceneUi,
    pub surface: Open,
}

/// Names the code that settings need. It is their scene's key, unless their mode has code of its own.
pub fn code_key(settings: &Settings) -> &'static str {
    if needs_gpu(settings) { WATER } else { settings.scene.key }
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
        (WATER, Processor::Gpu) => fetch_scene!(water, fluid::WATER_CODE, for_gpu_engine),
        ("fluid" | WATER, Processor::Cpu) => fetch_scene!(fluid_cpu, fluid::CPU_CODE, for_cpu_engine),
        ("orbits", _) => fetch_scene!(orbits, orbits::CODE, for_cpu_engine),
        ("dash", _) => fetch_scene!(dash, dash::CODE, for_triangles),
        _ => unreachable!("every scene has its code"),
    }
}

type Arrival = (&'static str, Processor, SceneCode);

static ARRIVED: LazyLock<ArcRwSignal<Vec<Arrival>>> = LazyLock::new(ArcRwSignal::default);

/// `None` until the code has arrived.
pub fn code_of(key: &str, processor: Processor) -> Option<SceneCode> {
    let arrived = ARRIVED.read_untracked();
    arrived.iter().find(|entry| (entry.0, entry.1) == (key, processor)).map(|(.., code)| *code)
}

/// `None` until either engine's code has arrived. A component that asks is run again when it does.
pub fn arrived_ui(key: &str) -> Option<&'static SceneUi> {
    ARRIVED.read().iter().map(|(.., code)| code.ui).find(|ui| ui.key == key)
}

/// Fetches the code of whichever scene the settings name, from now on.
pub fn keep_fetching(stage: Stage) {
    Effect::new(move |previous: Option<_>| {
        let (scene, key) = stage.settings.with(|settings| (settings.scene, code_key(settings)));
        let processor = stage.processor.get();
        let wanted = (key, processor);
        match processor.filter(|_| previous != Some(wanted)) {
            Some(processor) => request(stage, scene, key, processor),
            // Its code is the same for both, so it need not wait for the choice.
            None if previous.is_none() && !scene.has_engines() => request(stage, scene, key, Processor::Gpu),
            None => {}
        }
        wanted
    });
}

fn request(stage: Stage, scene: &'static SceneInfo, key: &'static str, processor: Processor) {
    let is_missing = move || code_of(key, processor).is_none();
    stage.progress.set(is_missing().then_some(0.0));
    spawn_local(async move {
        let fetched = fetch(key, processor).await;
        if !is_missing() {
            return;
        }
        if code_key(&stage.settings.read_untracked()) == key {
            stage.progress.set(None);
            if fetched.is_err() {
                stage
                    .notices
                    .post(download_failure(scene.title, move || request(stage, scene, key, processor)));
            }
        }
        if let Ok(code) = fetched {
            ARRIVED.write().push((key, processor, code));
        }
    });
}
