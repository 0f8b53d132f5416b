//! Saving a picture or a clip of the scene.

use freefall::render::Offscreen;
use freefall_model::settings::link;
use glam::{DVec2, UVec2};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

use crate::web::canvas2d::Canvas2d;
use crate::web::capture::capture;
use crate::web::kit::parts::{button, group, live, nothing};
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
    let density = if is_4k {
        (FOUR_K.x / kept.max_element()).min(FOUR_K.y / kept.min_element())
    } else {
        window().device_pixel_ratio().min(2.0)
    };
    let (link, has_engines) =
        stage.settings.with_untracked(|settings| (link::write(settings), settings.scene.has_engines));
    let picture = if has_engines {
        let on_screen = UVec2::new(canvas.width(), canvas.height());
        let (size, pixels) = render(stage, whole * density, on_screen).await?;
        capture.canvas_of(&pixels.as_flattened().into(), size.x)
    } else {
        paint(stage, whole, density)?
    };
    let scale = f64::from(picture.width()) / whole.x;
    let crop = [clear.left(), clear.top(), kept.x, kept.y].map(|length| (length * scale).round() as u32);
    JsFuture::from(capture.save_picture(&picture, crop.into(), link::PNG_KEYWORD, &link)).await.ok().map(drop)
}

/// The scene's pixels, as near to the size `wanted` as the GPU allows.
async fn render(stage: Stage, wanted: DVec2, on_screen: UVec2) -> Option<(UVec2, Vec<[u8; 4]>)> {
    let host = stage.host.get_value()?;
    let gpu = host.gpu.as_ref()?;
    let (offscreen, size) = {
        let mut runner = stage.runner.write_value();
        let scene = &mut runner.as_mut().filter(|_| !gpu.is_compiling())?.scene;
        let possible = wanted * (f64::from(gpu.longest_side()) / wanted.max_element()).min(1.0);
        // Trails exist only at the size that they were drawn at.
        let size = if scene.has_trails() { on_screen } else { possible.round().as_uvec2() };
        let offscreen = Offscreen::with_format(gpu, size, host.format);
        scene.draw(&offscreen.frame());
        (offscreen, size)
    };
    Some((size, offscreen.read(host.pause).await?))
}

/// For a scene that needs no GPU. `whole` is in CSS pixels.
fn paint(stage: Stage, whole: DVec2, density: f64) -> Option<HtmlCanvasElement> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let size = (whole * density).round();
    canvas.set_width(size.x as u32);
    canvas.set_height(size.y as u32);
    let mut runner = stage.runner.write_value();
    let runner = runner.as_mut()?;
    let blend = runner.blend();
    Canvas2d::new(&canvas).paint(runner.scene.triangles(blend), (size / whole).as_vec2());
    Some(canvas)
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
