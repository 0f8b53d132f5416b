//! A WebGPU canvas.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use freefall::gpu::Gpu;
use freefall::pacer::Quality;
use freefall::render::{Canvas, Frame};
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use glam::UVec2;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{Surface, new_canvas, resize};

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

pub struct WebGpu {
    canvas: HtmlCanvasElement,
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    finished: Arc<AtomicU32>,
}

impl WebGpu {
    pub fn new(gpu: &Gpu) -> Self {
        let canvas = new_canvas();
        // No frame has this size, so the first one configures the surface.
        resize(&canvas, UVec2::ZERO);
        let surface = Gpu::instance()
            .create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))
            .expect("the canvas is new");
        Self { canvas, gpu: gpu.clone(), surface, format: preferred_format(), finished: Arc::default() }
    }

    fn configure(&self, pixels: UVec2) {
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: Default::default(),
            width: pixels.x,
            height: pixels.y,
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Opaque,
            view_formats: Vec::new(),
        };
        self.surface.configure(&self.gpu.device, &configuration);
    }

    fn canvas_for(&self, quality: Quality) -> Canvas {
        Canvas { format: self.format, size: quality.pixels, effects: quality.effects }
    }
}

impl Surface for WebGpu {
    fn canvas(&self) -> &HtmlCanvasElement {
        &self.canvas
    }

    fn longest_side(&self) -> u32 {
        self.gpu.longest_side()
    }

    fn is_compiling(&self) -> bool {
        self.gpu.is_compiling()
    }

    fn fit(&self, runner: &mut Runner, quality: Quality) {
        runner.scene.fit(self.canvas_for(quality));
    }

    fn draw(&mut self, runner: &mut Runner, _: &Viewport, quality: Quality, elapsed: f32) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        if resize(&self.canvas, quality.pixels) {
            self.configure(quality.pixels);
        }
        if let Success(texture) | Suboptimal(texture) = self.surface.get_current_texture() {
            let (target, blend) = (&texture.texture.create_view(&Default::default()), runner.blend());
            runner.scene.draw(&Frame { canvas: self.canvas_for(quality), target, blend, elapsed });
            self.gpu.queue.present(texture);
        }
        let finished = self.finished.clone();
        self.gpu.queue.on_submitted_work_done(move || _ = finished.fetch_add(1, Ordering::Relaxed));
    }

    fn take_finished(&mut self) -> Option<u32> {
        Some(self.finished.swap(0, Ordering::Relaxed))
    }
}
