//! Saving a picture or a clip of the scene.

use freefall::render::Offscreen;
use freefall::settings::link;
use glam::DVec2;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

use super::parts::{button, group, live, nothing};
use crate::web::capture::capture;
use crate::web::stage::Stage;

const FOUR_K: DVec2 = DVec2::new(3840.0, 2160.0);
const LONGEST_CLIP_SECONDS: u32 = 30;

fn canvas() -> Option<HtmlCanvasElement> {
    Some(document().query_selector(".scene canvas").ok()??.unchecked_into())
}

/// Draws the whole canvas again off screen, and keeps the part that the panel leaves clear.
async fn save_picture(stage: Stage, is_4k: bool) -> Option<()> {
    let (capture, canvas) = (capture().await?, canvas()?);
    let clear = document().query_selector(".clear-area").ok()??.get_bounding_client_rect();
    let (whole, kept) = (
        DVec2::new(canvas.client_width().into(), canvas.client_height().into()),
        DVec2::new(clear.width(), clear.height()),
    );
    let on_screen = DVec2::new(canvas.width().into(), canvas.height().into());
    let host = stage.host.get_value()?;
    let gpu = host.gpu.as_ref()?;
    let (offscreen, size) = {
        let mut runner = stage.runner.write_value();
        let scene = &mut runner.as_mut().filter(|_| !gpu.is_compiling())?.scene;
        let best = if is_4k {
            (FOUR_K.x / kept.max_element()).min(FOUR_K.y / kept.min_element())
        } else {
            window().device_pixel_ratio().min(2.0)
        };
        let largest = f64::from(gpu.longest_side()) / whole.max_element();
        // Trails exist only at the size that they were drawn at.
        let size = if scene.has_trails() { on_screen } else { (whole * best.min(largest)).round() };
        let offscreen = Offscreen::with_format(gpu, size.as_uvec2(), host.format);
        scene.draw(&offscreen.frame());
        (offscreen, size)
    };
    let link = stage.settings.with_untracked(link::write);
    let pixels = offscreen.read(host.pause).await?;
    let scale = size.x / whole.x;
    let crop = [clear.left(), clear.top(), kept.x, kept.y].map(|length| (length * scale).round() as u32);
    let saved = capture.save_picture(
        &pixels.as_flattened().into(),
        size.x as u32,
        crop.into(),
        link::PNG_KEYWORD,
        &link,
    );
    JsFuture::from(saved).await.ok().map(drop)
}

async fn record(stage: Stage) -> Option<()> {
    let recording = capture().await?.record(&*canvas()?, LONGEST_CLIP_SECONDS);
    stage.is_recording.set(true);
    stage.dialog.set(None);
    let saved = JsFuture::from(recording).await;
    stage.is_recording.set(false);
    saved.ok().map(drop)
}

pub fn picture_buttons(stage: Stage) -> AnyView {
    let picture = |label, is_4k| {
        button("", label, move || {
            spawn_local(async move {
                if save_picture(stage, is_4k).await.is_none() {
                    stage.alert("The picture could not be saved. It needs WebGPU and a running scene.");
                }
            });
        })
    };
    let clip = button("", "Record a clip", move || {
        spawn_local(async move {
            if !stage.is_recording.get_untracked() && record(stage).await.is_none() {
                stage.alert("The clip could not be saved. The scene must be moving, in a browser that can record video.");
            }
        });
    });
    group("buttons", vec![picture("Save a PNG", false), picture("4K", true), clip])
}

pub fn stop_button(stage: Stage) -> AnyView {
    let stop = || spawn_local(async { drop(capture().await.inspect(|capture| capture.stop_recording())) });
    live(
        move || {
            if stage.is_recording.get() {
                button("recording glass", "Stop and save", stop)
            } else {
                nothing()
            }
        },
    )
}
