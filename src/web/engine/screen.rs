//! The canvas. CSS sets its size, and the number of pixels in it follows.

use std::cell::Cell;
use std::rc::Rc;

use freefall::gpu::Gpu;
use freefall::input::Viewport;
use freefall::render::Frame;
use freefall::runner::Runner;
use glam::{UVec2, Vec2};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, HtmlElement, MediaQueryList, ResizeObserver};

use super::device::Device;
use crate::web::canvas2d::Canvas2d;

/// A denser or larger picture costs more than the eye gains.
const MOST_DENSITY: f32 = 2.0;
const MOST_PIXELS: f32 = 3840.0 * 2160.0;
const LONGEST_SIDE: f32 = 8192.0;

enum Surface {
    WebGpu { gpu: Gpu, surface: wgpu::Surface<'static>, format: wgpu::TextureFormat },
    Flat(Canvas2d),
}

pub struct Screen {
    canvas: HtmlCanvasElement,
    clear_area: HtmlElement,
    reduced_motion: Option<MediaQueryList>,
    surface: Surface,
    pixels: UVec2,
    was_resized: Rc<Cell<bool>>,
}

fn watch_sizes(elements: [&HtmlElement; 2]) -> Rc<Cell<bool>> {
    let was_resized = Rc::new(Cell::new(false));
    let flag = was_resized.clone();
    let raise = Closure::<dyn FnMut(JsValue)>::new(move |_| flag.set(true)).into_js_value();
    let observer = ResizeObserver::new(raise.unchecked_ref()).expect("the callback is a function");
    elements.into_iter().for_each(|element| observer.observe(element));
    was_resized
}

impl Screen {
    /// A canvas keeps its first kind of context for life, so each device gets a new one.
    pub fn new(holder: &HtmlElement, clear_area: &HtmlElement, device: Option<&Device>) -> Self {
        let canvas: HtmlCanvasElement =
            document().create_element("canvas").expect("a valid tag").unchecked_into();
        holder.replace_children_with_node_1(&canvas);
        let surface = match device {
            Some(Device { instance, gpu, .. }) => {
                let surface = instance
                    .create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))
                    .expect("the canvas is new");
                let format = surface.get_capabilities(&gpu.adapter).formats[0];
                Surface::WebGpu { gpu: gpu.clone(), surface, format }
            }
            None => Surface::Flat(Canvas2d::new(&canvas)),
        };
        let reduced_motion = window().match_media("(prefers-reduced-motion: reduce)").ok().flatten();
        let was_resized = watch_sizes([&canvas, clear_area]);
        Self {
            canvas,
            clear_area: clear_area.clone(),
            reduced_motion,
            surface,
            pixels: UVec2::ZERO,
            was_resized,
        }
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

    /// Gives the canvas `scale` of its best density. Returns whether that wiped it.
    pub fn fit(&mut self, size: Vec2, scale: f32) -> bool {
        let best = (window().device_pixel_ratio() as f32)
            .min(MOST_DENSITY)
            .min((MOST_PIXELS / size.element_product()).sqrt())
            .min(LONGEST_SIDE / size.max_element());
        let pixels = (size * best * scale).round().as_uvec2().max(UVec2::ONE);
        if pixels == self.pixels {
            return false;
        }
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
        true
    }

    pub fn draw(&mut self, runner: &mut Runner, viewport: &Viewport, elapsed: f32, effects: bool) {
        let blend = runner.blend();
        match &mut self.surface {
            Surface::Flat(canvas) => {
                canvas.paint(runner.scene.triangles(blend), self.pixels.as_vec2() / viewport.size)
            }
            Surface::WebGpu { gpu, surface, format } => {
                use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
                let (Success(texture) | Suboptimal(texture)) = surface.get_current_texture() else { return };
                let target = &texture.texture.create_view(&Default::default());
                runner.scene.draw(&Frame {
                    format: *format,
                    target,
                    size: self.pixels,
                    blend,
                    elapsed,
                    effects,
                });
                gpu.queue.present(texture);
            }
        }
    }
}
