//! A canvas with one kind of context, which it keeps for life. Each kind comes with the scenes that use it.

mod canvas2d;
mod pixels;
mod webgl;
mod webgpu;

use freefall::gpu::Gpu;
use freefall::pacer::Quality;
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use glam::{UVec2, Vec2};
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

pub use self::webgpu::preferred_format;

/// A larger picture costs more than the eye gains.
const MOST_PIXELS: f32 = 3840.0 * 2160.0;
/// Without a GPU to ask.
const LONGEST_SIDE: u32 = 8192;

pub trait Surface {
    fn canvas(&self) -> &HtmlCanvasElement;

    fn longest_side(&self) -> u32 {
        LONGEST_SIDE
    }

    /// That are worth drawing on every frame.
    fn most_pixels(&self) -> f32 {
        MOST_PIXELS
    }

    fn is_compiling(&self) -> bool {
        false
    }

    /// Has the scene make what it needs to draw.
    fn fit(&self, _runner: &mut Runner, _quality: Quality) {}

    /// `elapsed` is the seconds since the last frame.
    fn draw(&mut self, runner: &mut Runner, viewport: &Viewport, quality: Quality, elapsed: f32);

    /// How many frames have finished since this was last asked. `None` if each is finished once it is drawn.
    fn take_finished(&mut self) -> Option<u32> {
        None
    }

    /// Whether another should take its place.
    fn is_spent(&self) -> bool {
        false
    }
}

/// Gets the GPU, if the scene is to be drawn with it.
pub type Open = fn(Option<&Gpu>) -> Box<dyn Surface>;

pub fn for_gpu_engine(gpu: Option<&Gpu>) -> Box<dyn Surface> {
    Box::new(webgpu::WebGpu::new(gpu.expect("the GPU's code is only started with one")))
}

pub fn for_cpu_engine(_: Option<&Gpu>) -> Box<dyn Surface> {
    match webgl::WebGl::open() {
        Some(webgl) => Box::new(webgl),
        None => Box::new(pixels::Pixels::new()),
    }
}

pub fn for_triangles(gpu: Option<&Gpu>) -> Box<dyn Surface> {
    if gpu.is_some() { for_gpu_engine(gpu) } else { Box::new(canvas2d::Canvas2d::new()) }
}

fn new_canvas() -> HtmlCanvasElement {
    document().create_element("canvas").expect("a valid tag").unchecked_into()
}

/// Returns whether that was a change, which wipes the canvas.
fn resize(canvas: &HtmlCanvasElement, pixels: UVec2) -> bool {
    let is_change = UVec2::new(canvas.width(), canvas.height()) != pixels;
    if is_change {
        canvas.set_width(pixels.x);
        canvas.set_height(pixels.y);
    }
    is_change
}

/// The most that `surface` can give a viewport of `size`, in pixels to each CSS pixel.
pub fn greatest_density(surface: &dyn Surface, size: Vec2) -> f32 {
    (surface.most_pixels() / size.element_product())
        .sqrt()
        .min(surface.longest_side() as f32 / size.max_element())
}
