//! Saving a picture or a clip of the scene.

use freefall::pacer::Quality;
use freefall::render::Offscreen;
use freefall_model::input::Viewport;
use freefall_model::settings::{Computation, link};
use glam::{DVec2, UVec2};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

use crate::web::capture::capture;
use crate::web::kit::parts::{button, group, live, nothing};
use crate::web::stage::{Dialog, Stage};
use crate::web::surface;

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
    let density = if is_4k {
        (FOUR_K.x / kept.max_element()).min(FOUR_K.y / kept.min_element())
    } else {
        window().device_pixel_ratio().min(2.0)
    };
    let link = stage.settings.with_untracked(link::write);
    let size = possible_size(stage, whole * density)?;
    let picture = if stage.host.read_value().as_ref()?.gpu.is_some()
        && stage.settings.read_untracked().scene.has_engines()
    {
        capture.canvas_of(&render(stage, size).await?.as_flattened().into(), size.x)
    } else {
        redraw(stage, whole, size)?
    };
    let scale = f64::from(picture.width()) / whole.x;
    let crop = [clear.left(), clear.top(), kept.x, kept.y].map(|length| (length * scale).round() as u32);
    JsFuture::from(capture.save_picture(&picture, crop.into(), link::PNG_KEYWORD, &link)).await.ok().map(drop)
}

/// As near to `wanted` as the surface allows.
fn possible_size(stage: Stage, wanted: DVec2) -> Option<UVec2> {
    let (surface, runner) = (stage.surface.read_value(), stage.runner.read_value());
    let surface = surface.as_ref().filter(|surface| !surface.is_compiling())?;
    // Trails exist only at the size that they were drawn at.
    if runner.as_ref()?.scene.has_trails() {
        return Some(UVec2::new(surface.canvas().width(), surface.canvas().height()));
    }
    Some((wanted * (f64::from(surface.longest_side()) / wanted.max_element()).min(1.0)).round().as_uvec2())
}

/// A WebGPU canvas may read as blank, so this draws on a texture.
async fn render(stage: Stage, size: UVec2) -> Option<Vec<[u8; 4]>> {
    let host = stage.host.get_value()?;
    let offscreen = Offscreen::with_format(host.gpu.as_ref()?, size, host.format);
    stage.runner.write_value().as_mut()?.scene.draw(&offscreen.frame());
    offscreen.read(host.pause).await
}

/// Gives a canvas that holds the picture until the next frame. `whole` is in CSS pixels.
fn redraw(stage: Stage, whole: DVec2, pixels: UVec2) -> Option<HtmlCanvasElement> {
    let (mut own, mut spare) = (stage.surface.write_value(), None);
    // Triangles need no GPU, even where there is one.
    let is_game = stage.settings.read_untracked().scene.computation == Computation::Game;
    let surface = if is_game { spare.insert(surface::for_triangles(None)) } else { own.as_mut()? };
    let (viewport, quality) = (Viewport::uncovered(whole.as_vec2()), Quality { pixels, effects: true });
    surface.draw(stage.runner.write_value().as_mut()?, &viewport, quality, 0.0);
    stage.requests.write_value().redraw = true;
    Some(surface.canvas().clone())
}

async fn record(stage: Stage) -> Option<()> {
    let recording = capture().await?.record(LONGEST_CLIP_SECONDS);
    // A paused scene gives the clip its first frame too.
    stage.requests.update_value(|requests| requests.redraw = true);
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
                    stage.alert("The picture could not be saved. Try again once the scene is running.");
                }
            });
        })
    };
    let clip = button("", "Record a clip", move || {
        spawn_local(async move {
            if !stage.is_recording.get_untracked() && record(stage).await.is_none() {
                stage.alert("The clip could not be saved. This browser may not be able to record video.");
            }
        });
    });
    let is_game = stage.settings.read_untracked().scene.computation == Computation::Game;
    let film = if is_game {
        nothing()
    } else {
        button("", "Render a film", move || stage.dialog.set(Some(Dialog::Film)))
    };
    group("buttons", vec![picture("Save a PNG", false), picture("4K", true), clip, film])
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
