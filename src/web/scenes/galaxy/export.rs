//! Saving the bodies as a file.

use freefall::scenes::galaxy::Galaxy;
use freefall::scenes::galaxy::snapshot::SnapshotRequest;
use freefall_model::scenes::galaxy::files::Format;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::web::capture::capture;
use crate::web::stage::Stage;
use crate::web::ui::parts::button;

async fn save(stage: Stage, format: Format, name: &str) -> Option<()> {
    let request = stage.peek_scene(|Galaxy { simulation, .. }: &mut Galaxy| {
        simulation.is_ready().then(|| SnapshotRequest::new(simulation))
    });
    let mut request = request??;
    while request.is_pending() {
        TimeoutFuture::new(20).await;
    }
    let (snapshot, parts) = (request.finish()?, Array::new());
    if snapshot.bodies.len() > 100_000 {
        stage.notify(format!("Writing {name}. It downloads when it is ready."));
    }
    for piece in snapshot.pieces(format) {
        parts.push(&Uint8Array::from(piece.as_slice()));
        TimeoutFuture::new(0).await;
    }
    capture().await.map(|capture| capture.download(name, &parts))
}

pub fn save_buttons(stage: Stage) -> AnyView {
    let one = |label, format, name| {
        button("", label, move || {
            spawn_local(async move {
                if save(stage, format, name).await.is_none() {
                    stage.alert("The bodies could not be saved. Try again once the scene is running.");
                }
            });
        })
    };
    vec![
        one("Save CSV", Format::Csv, "freefall-bodies.csv"),
        one("Save Tipsy", Format::Tipsy, "freefall-bodies.tipsy"),
    ]
    .into_any()
}
