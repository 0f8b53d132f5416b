//! The canvas. CSS sets its size, and the number of pixels in it follows.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use freefall::gpu::Gpu;
use freefall::pacer::{Quality, Screen};
use freefall::render::{Canvas, Frame};
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use glam::{UVec2, Vec2};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, HtmlElement, MediaQueryList, ResizeObserver};

use super::device::Device;
use crate::web::canvas2d::Canvas2d;

/// A denser or larger picture costs more than the eye gains.
const MOST_DENSITY: f32 = 2.0;
const MOST_PIXELS: f32 = 3840.0 * 2160.0;
/// Without a GPU to ask.
const LONGEST_SIDE: u32 = 8192;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "gpu"], js_name = getPreferredCanvasFormat)]
    fn preferred_format_name() -> String;
}

/// Only where there is WebGPU.
pub fn preferred_format() -> wgpu::TextureFormat {
    match preferred_format_name().as_str() {
        "bgra8unorm" => wgpu::TextureFormat::Bgra8Unorm,
        _ => wgpu::TextureFormat::Rgba8Unorm,
    }
}

enum Surface {
    WebGpu { gpu: Gpu, surface: wgpu::Surface<'static>, format: wgpu::TextureFormat },
    Flat(Canvas2d),
}

/// A canvas keeps its first kind of context for life, so each surface gets a new one.
fn new_canvas(holder: &HtmlElement, device: Option<&(wgpu::Instance, Gpu)>) -> (HtmlCanvasElement, Surface) {
    let canvas: HtmlCanvasElement =
        document().create_element("canvas").expect("a valid tag").unchecked_into();
    holder.replace_children_with_node_1(&canvas);
    let surface = match device {
        Some((instance, gpu)) => Surface::WebGpu {
            gpu: gpu.clone(),
            surface: instance
                .create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))
                .expect("the canvas is new"),
            format: preferred_format(),
        },
        None => Surface::Flat(Canvas2d::new(&canvas)),
    };
    (canvas, surface)
}

pub struct PageScreen {
    holder: HtmlElement,
    clear_area: HtmlElement,
    device: Option<(wgpu::Instance, Gpu)>,
    canvas: HtmlCanvasElement,
    surface: Surface,
    longest_side: u32,
    pixels: UVec2,
    reduced_motion: Option<MediaQueryList>,
    was_resized: Rc<Cell<bool>>,
    observer: ResizeObserver,
    /// Frames that the GPU has finished, and the pacer has yet to hear of.
    finished: Arc<AtomicU32>,
}

impl Drop for PageScreen {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

impl PageScreen {
    pub fn new(holder: &HtmlElement, clear_area: &HtmlElement, device: Option<&Device>) -> Self {
        let device = device.map(|device| (device.instance.clone(), device.gpu.clone()));
        let (canvas, surface) = new_canvas(holder, device.as_ref());
        let was_resized = Rc::new(Cell::new(false));
        let flag = was_resized.clone();
        let raise = Closure::<dyn FnMut(JsValue)>::new(move |_| flag.set(true)).into_js_value();
        let observer = ResizeObserver::new(raise.unchecked_ref()).expect("the callback is a function");
        [holder, clear_area].into_iter().for_each(|element| observer.observe(element));
        Self {
            holder: holder.clone(),
            clear_area: clear_area.clone(),
            longest_side: device.as_ref().map_or(LONGEST_SIDE, |(_, gpu)| gpu.longest_side()),
            pixels: UVec2::ZERO,
            reduced_motion: window().match_media("(prefers-reduced-motion: reduce)").ok().flatten(),
            device,
            canvas,
            surface,
            was_resized,
            observer,
            finished: Arc::default(),
        }
    }

    /// Changes between WebGPU, if there is any, and Canvas 2D. Returns whether that took a new canvas.
    pub fn use_gpu(&mut self, wanted: bool) -> bool {
        let device = self.device.as_ref().filter(|_| wanted);
        let is_change = device.is_some() == matches!(self.surface, Surface::Flat(_));
        if is_change {
            (self.canvas, self.surface) = new_canvas(&self.holder, device);
            self.pixels = UVec2::ZERO;
        }
        is_change
    }

    /// Since this was last asked.
    pub fn was_resized(&self) -> bool {
        self.was_resized.take()
    }

    /// This makes the browser lay the page out, which is too slow for every frame.
    pub fn viewport(&self) -> Viewport {
        let [whole, clear] =
            [self.canvas.get_bounding_client_rect(), self.clear_area.get_bounding_client_rect()];
        let relative = |x: f64, y: f64| Vec2::new((x - whole.left()) as f32, (y - whole.top()) as f32);
        Viewport {
            size: relative(whole.right(), whole.bottom()),
            clear_min: relative(clear.left(), clear.top()),
            clear_max: relative(clear.right(), clear.bottom()),
            reduced_motion: self.reduced_motion.as_ref().is_some_and(MediaQueryList::matches),
        }
    }

    /// This wipes the canvas.
    fn resize(&mut self, pixels: UVec2) {
        self.pixels = pixels;
        self.canvas.set_width(pixels.x);
        self.canvas.set_height(pixels.y);
        if let Surface::WebGpu { gpu, surface, format } = &self.surface {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: *format,
                color_space: Default::default(),
                width: pixels.x,
                height: pixels.y,
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 2,
                alpha_mode: wgpu::CompositeAlphaMode::Opaque,
                view_formats: Vec::new(),
            };
            surface.configure(&gpu.device, &configuration);
        }
    }

    fn paint(&mut self, runner: &mut Runner, viewport: &Viewport, quality: Quality, elapsed: f32) {
        let blend = runner.blend();
        match &mut self.surface {
            Surface::Flat(canvas) => {
                canvas.paint(runner.scene.triangles(blend), self.pixels.as_vec2() / viewport.size)
            }
            Surface::WebGpu { gpu, surface, format } => {
                use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
                let (Success(texture) | Suboptimal(texture)) = surface.get_current_texture() else { return };
                let target = &texture.texture.create_view(&Default::default());
                let canvas = Canvas { format: *format, size: quality.pixels, effects: quality.effects };
                runner.scene.draw(&Frame { canvas, target, blend, elapsed });
                gpu.queue.present(texture);
            }
        }
    }
}

impl Screen for PageScreen {
    fn pixels_for(&self, size: Vec2, scale: f32) -> UVec2 {
        let best = (window().device_pixel_ratio() as f32)
            .min(MOST_DENSITY)
            .min((MOST_PIXELS / size.element_product()).sqrt())
            .min(self.longest_side as f32 / size.max_element());
        (size * best * scale).round().as_uvec2().max(UVec2::ONE)
    }

    fn is_compiling(&self) -> bool {
        self.device.as_ref().is_some_and(|(_, gpu)| gpu.is_compiling())
    }

    fn fit(&self, runner: &mut Runner, Quality { pixels, effects }: Quality) -> bool {
        let Surface::WebGpu { gpu, format, .. } = &self.surface else { return true };
        runner.scene.fit(Canvas { format: *format, size: pixels, effects });
        !gpu.is_compiling()
    }

    fn draw(&mut self, runner: &mut Runner, viewport: &Viewport, quality: Quality, elapsed: f32) {
        if self.pixels != quality.pixels {
            self.resize(quality.pixels);
        }
        self.paint(runner, viewport, quality, elapsed);
        let finished = self.finished.clone();
        let count_frame = move || _ = finished.fetch_add(1, Ordering::Relaxed);
        match &self.device {
            Some((_, gpu)) => gpu.queue.on_submitted_work_done(count_frame),
            None => count_frame(),
        }
    }

    fn take_finished(&mut self) -> u32 {
        self.finished.swap(0, Ordering::Relaxed)
    }
}
