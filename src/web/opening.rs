//! Files that come in by picker or by dropping: saved runs and pictures, bodies for the galaxy or Orbits, and Dash's levels.

use freefall_model::checkpoint::file::{EXTENSION, MAGIC};
use freefall_model::scenes::{dash, galaxy, orbits};
use freefall_model::settings::link;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::Closure;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, File};

use super::kit::parts::button;
use crate::web::capture::capture;
use crate::web::dom::listen;
use crate::web::kit::file_picker;
use crate::web::shell;
use crate::web::stage::Stage;

async fn link_in(file: &File) -> Option<String> {
    JsFuture::from(capture().await?.link_in_picture(file, link::PNG_KEYWORD)).await.ok()?.as_string()
}

/// By its name, or by its first bytes.
async fn is_saved_run(file: &File) -> bool {
    let start = async {
        JsFuture::from(file.slice_with_i32_and_i32(0, MAGIC.len() as i32).ok()?.text())
            .await
            .ok()?
            .as_string()
    };
    file.name().rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION))
        || start.await.is_some_and(|start| start.as_bytes() == MAGIC)
}

fn open(stage: Stage, file: File) {
    spawn_local(async move {
        if is_saved_run(&file).await {
            return stage.incoming_run.set(Some(file));
        }
        match link_in(&file).await.as_deref() {
            Some("") => stage.alert(format!(
                "{}: this picture carries no Freefall link. Editors and chat apps remove it.",
                file.name()
            )),
            Some(link) => stage.open_afresh(link),
            None if stage.settings.with_untracked(|settings| {
                [galaxy::INFO.key, orbits::INFO.key, dash::INFO.key].contains(&settings.scene.key)
            }) =>
            {
                stage.incoming_file.set(Some(file))
            }
            None => stage.alert(format!(
                "{}: only a saved run or picture opens here. Switch to the galaxy to run a file of bodies.",
                file.name()
            )),
        }
    });
}

pub fn accept_drops(stage: Stage) {
    shell::accept_launches(Closure::<dyn Fn(File)>::new(move |file| open(stage, file)).into_js_value());
    listen(&window(), "dragover", |event: DragEvent| event.prevent_default());
    listen(&window(), "drop", move |event: DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|transfer| transfer.files()?.get(0)) {
            event.prevent_default();
            open(stage, file);
        }
    });
}

pub fn open_button(stage: Stage, label: &'static str) -> AnyView {
    file_picker(|pick| button("", label, pick), move |file| open(stage, file))
}
