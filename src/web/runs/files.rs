//! Checkpoints to and from the browser's blobs.

use std::rc::Rc;

use freefall::fallback::Fitted;
use freefall_model::checkpoint::{Checkpoint, file};
use freefall_model::scenes;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::pause;
use crate::web::capture::capture;
use crate::web::scenes::{code_key, fetch};
use crate::web::stage::Stage;

/// Lets frames through between the large pieces.
pub async fn blob_of(checkpoint: &Checkpoint) -> Option<Blob> {
    let parts = Array::new();
    for piece in file::pieces(checkpoint) {
        let part = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&*piece))).ok()?;
        parts.push(&part);
        // A hidden page has no frames, and may be about to close.
        if piece.len() > file::PIECE_BYTES / 4 && !document().hidden() {
            pause().await;
        }
    }
    Blob::new_with_blob_sequence(&parts).ok()
}

pub async fn download(name: &str, blob: &Blob) -> Option<()> {
    let stem: String =
        name.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
    capture().await?.download(&format!("{stem}.{}", file::EXTENSION), &Array::of1(blob));
    Some(())
}

/// Goes on with a checkpoint, or says why it cannot. The running scene then stays.
pub async fn go_on(stage: Stage, checkpoint: Rc<Checkpoint>) -> Result<(), String> {
    let host = stage
        .host
        .get_value()
        .filter(|_| stage.outage.read_untracked().is_none() || !checkpoint.settings.scene.has_engines());
    let host = host.ok_or("it needs an engine that runs here")?;
    if host.gpu.is_none() && scenes::needs_gpu(&checkpoint.settings) {
        return Err("it is of the 3D water, which needs the GPU engine".into());
    }
    let code = fetch(code_key(&checkpoint.settings), host.processor()).await;
    let code = code.map_err(|_| "its scene could not be downloaded")?.scene;
    code.check(&checkpoint)?;
    Fitted::carries(code.features, &host, &checkpoint.settings)?;
    stage.resume(checkpoint);
    Ok(())
}

async fn read(blob: &Blob) -> Result<Checkpoint, String> {
    file::check_size(blob.size() as u64)?;
    let bytes = JsFuture::from(blob.array_buffer()).await.map_err(|_| "it could not be read")?;
    file::read(&Uint8Array::new(&bytes).to_vec(), scenes::ALL)
}

pub async fn open(stage: Stage, name: &str, blob: &Blob) {
    match async { go_on(stage, read(blob).await?.into()).await }.await {
        Ok(()) => stage.dialog.set(None),
        Err(cause) => stage.alert(format!("{name}: {cause}.")),
    }
}

/// Opens each saved run that is dropped or picked.
pub fn accept(stage: Stage) {
    Effect::new(move || {
        if let Some(file) = stage.incoming_run.get() {
            stage.incoming_run.update_untracked(|incoming| *incoming = None);
            spawn_local(async move { open(stage, &file.name(), &file).await });
        }
    });
}
