//! Saving the bodies as a file.

use std::rc::Rc;

use freefall_model::scenes::galaxy::files::Format;
use freefall_model::scenes::galaxy::{Command, Reply};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::send;
use crate::web::capture::capture;
use crate::web::kit::parts::button;
use crate::web::stage::Stage;

async fn save(stage: Stage, format: Format, name: &str) -> Option<()> {
    let reply = Reply::default();
    send(stage, Command::TakeSnapshot(reply.clone()));
    while Rc::strong_count(&reply) > 1 {
        TimeoutFuture::new(20).await;
    }
    let (snapshot, parts) = (reply.take()?, Array::new());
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
        one("Save GADGET", Format::Gadget2, "freefall-bodies.gadget"),
    ]
    .into_any()
}
