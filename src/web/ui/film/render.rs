//! Takes the run out of the frame loop's hands, and steps and draws it for public/js/film.js.

use freefall::pacer::Quality;
use freefall::render::{Frame, Offscreen};
use freefall::runner::Runner;
use freefall_model::camera::Pose;
use freefall_model::input::Viewport;
use freefall_model::settings::common;
use glam::{UVec2, Vec2};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Promise, Uint8ClampedArray};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

use crate::web::capture::script;
use crate::web::stage::Stage;

#[wasm_bindgen]
extern "C" {
    type Encoder;

    #[wasm_bindgen(method)]
    fn begin(this: &Encoder, width: u32, height: u32, fps: u32) -> Promise;

    #[wasm_bindgen(method, js_name = addCanvas)]
    fn add_canvas(this: &Encoder, picture: &HtmlCanvasElement, crop: Vec<u32>) -> Promise;

    #[wasm_bindgen(method, js_name = addPixels)]
    fn add_pixels(this: &Encoder, rows: &Uint8ClampedArray, width: u32, crop: Vec<u32>) -> Promise;

    #[wasm_bindgen(method)]
    fn finish(this: &Encoder) -> Promise;
}

const GONE: &str = "the scene stopped running";

#[derive(Clone, Copy)]
pub struct Script {
    pub size: UVec2,
    pub fps: u32,
    pub frames: u32,
    /// Of the camera, over the whole film. Degrees.
    pub turn: f64,
    pub is_from_start: bool,
}

/// What is drawn for each frame, and the part of it that is kept: left, top, width and height.
struct Shot {
    viewport: Viewport,
    pixels: UVec2,
    crop: [u32; 4],
}

async fn outcome(promise: Promise) -> Result<(), String> {
    let cause = |error: JsValue| error.unchecked_into::<js_sys::Error>().message().into();
    JsFuture::from(promise).await.map(drop).map_err(cause)
}

fn with_runner<R>(stage: Stage, work: impl FnOnce(&mut Runner) -> R) -> Result<R, String> {
    stage.runner.write_value().as_mut().filter(|runner| runner.is_held).map(work).ok_or(GONE.into())
}

async fn wait_until(stage: Stage, is_ready: &dyn Fn(&mut Runner) -> bool) -> Result<(), String> {
    while !with_runner(stage, is_ready)? {
        TimeoutFuture::new(2).await;
    }
    Ok(())
}

/// It ends early, and saves what it has, once `done` is taken away.
pub async fn render(stage: Stage, plan: Script, done: RwSignal<Option<f64>>) -> Result<(), String> {
    let encoder: Encoder = script("film.js").await.ok_or("its code could not be downloaded")?;
    outcome(encoder.begin(plan.size.x, plan.size.y, plan.fps)).await?;
    let was_paused = untrack(|| stage.is_paused());
    stage.set_paused(true);
    if plan.is_from_start {
        stage.restart();
    }
    let is_wanted = move || done.try_get_untracked().flatten().is_some();
    let is_standing = || {
        let is_paused = stage.runner.read_value().as_ref().is_some_and(|runner| runner.rate() == 0.0);
        is_paused && !stage.requests.read_value().restart && stage.pictured.get_untracked().is_some()
    };
    while is_wanted() && !is_standing() {
        TimeoutFuture::new(20).await;
    }
    hold(stage, true);
    let on_screen = with_runner(stage, |runner| Some(runner.scene.free_camera()?.viewport)).ok().flatten();
    let filmed =
        film(stage, &encoder, plan, &|share| is_wanted() && done.try_set(Some(share)).is_none()).await;
    if let Some(viewport) = on_screen {
        _ = with_runner(stage, |runner| runner.scene.resize(&viewport));
    }
    hold(stage, false);
    stage.set_paused(was_paused);
    let saved = outcome(encoder.finish()).await;
    filmed.and(saved)
}

fn hold(stage: Stage, is_held: bool) {
    stage.is_filming.set_value(is_held);
    stage.runner.write_value().iter_mut().for_each(|runner| runner.is_held = is_held);
    stage.requests.write_value().redraw = true;
}

/// A camera frames the film. A tank's shape is part of its physics, so that is filmed as it lies on the screen.
fn frame_for(runner: &mut Runner, size: UVec2) -> Option<Shot> {
    if runner.scene.free_camera().is_some() {
        let viewport = Offscreen::viewport(size);
        runner.scene.resize(&viewport);
        return Some(Shot { viewport, pixels: size, crop: [0, 0, size.x, size.y] });
    }
    let bounds = |selector| Some(document().query_selector(selector).ok()??.get_bounding_client_rect());
    let (whole, clear) = (bounds(".scene")?, bounds(".clear-area")?);
    let density = (f64::from(size.x) / clear.width()).min(f64::from(size.y) / clear.height());
    let in_pixels = |length: f64| (length * density).round() as u32;
    Some(Shot {
        viewport: Viewport::uncovered(Vec2::new(whole.width() as f32, whole.height() as f32)),
        pixels: [whole.width(), whole.height()].map(in_pixels).into(),
        crop: [clear.left(), clear.top(), clear.width(), clear.height()].map(in_pixels),
    })
}

/// `goes_on` is told the share that is done.
async fn film(
    stage: Stage,
    encoder: &Encoder,
    plan: Script,
    goes_on: &dyn Fn(f64) -> bool,
) -> Result<(), String> {
    let Shot { viewport, pixels, crop } =
        with_runner(stage, |runner| frame_for(runner, plan.size))?.ok_or(GONE)?;
    if stage.surface.read_value().as_ref().is_none_or(|surface| surface.longest_side() < pixels.max_element())
    {
        return Err("this device cannot draw that size".into());
    }
    let (host, settings) = (stage.host.get_value().ok_or(GONE)?, stage.settings.get_untracked());
    // A WebGPU canvas may read as blank.
    let offscreen = (host.gpu.as_ref().filter(|_| settings.scene.has_engines()))
        .map(|gpu| Offscreen::with_format(gpu, pixels, host.format));
    let (quality, elapsed) = (Quality { pixels, effects: true }, 1.0 / plan.fps as f32);
    let rate = settings.scene.steps_per_second
        * settings.get(common::SPEED)
        * with_runner(stage, |runner| runner.scene.pace())?;
    let steps_per_frame = (rate / f64::from(plan.fps)).round().max(1.0) as u32;
    let is_fitted = |runner: &mut Runner| {
        stage.surface.read_value().as_ref().is_none_or(|surface| {
            surface.fit(runner, quality);
            !surface.is_compiling()
        })
    };
    let has_caught_up = |runner: &mut Runner| {
        runner.scene.poll();
        !runner.scene.is_behind()
    };
    for frame in (0..plan.frames).take_while(|frame| goes_on(f64::from(*frame) / f64::from(plan.frames))) {
        for _ in 0..if frame == 0 { 0 } else { steps_per_frame } {
            wait_until(stage, &|runner| has_caught_up(runner) || runner.scene.room() > 0).await?;
            with_runner(stage, Runner::step)?;
        }
        wait_until(stage, &|runner| has_caught_up(runner) && is_fitted(runner)).await?;
        let canvas = with_runner(stage, |runner| {
            if let Some(camera) = runner.scene.free_camera().filter(|_| plan.turn != 0.0) {
                camera.jump_to(Pose {
                    turn: camera.wanted().turn + plan.turn / f64::from(plan.frames),
                    ..camera.wanted()
                });
            }
            let Some(offscreen) = &offscreen else {
                return stage.surface.write_value().as_mut().map(|surface| {
                    surface.draw(runner, &viewport, quality, elapsed);
                    surface.canvas().clone()
                });
            };
            runner.scene.draw(&Frame { elapsed, ..offscreen.frame() });
            None
        })?;
        let added = match (canvas, &offscreen) {
            (Some(canvas), _) => encoder.add_canvas(&canvas, crop.into()),
            (_, offscreen) => {
                let rows = offscreen.as_ref().ok_or(GONE)?.read(host.pause).await.ok_or(GONE)?;
                encoder.add_pixels(&rows.as_flattened().into(), pixels.x, crop.into())
            }
        };
        outcome(added).await?;
    }
    Ok(())
}
