//! Streams the picture's triangles through one vertex buffer, and draws them in one call.

use freefall_model::shared_struct;
use freefall_model::vertex::Vertex;
use glam::Vec2;

use crate::gpu::{Blend, Buffer, Gpu, Painter, Paints, Texture, Uniform, VertexLayouts};
use crate::render::{Canvas, Frame};
use crate::shaders::dash::shapes;

/// Enough for any built-in level, so the buffer seldom grows.
const FIRST_CAPACITY: usize = 1 << 14;

shared_struct! {
    pub struct DashCanvas {
        size: Vec2,
    }
}

const VERTICES: VertexLayouts = &[Some(wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
})];

pub struct View {
    pub fitted_to: Canvas,
    gpu: Gpu,
    canvas: Uniform<DashCanvas>,
    vertices: Buffer<Vertex>,
    painter: Painter,
    /// What smooths the edges, on a device that can afford it.
    multisampled: Option<Texture>,
}

impl View {
    pub fn new(gpu: &Gpu, fitted_to: Canvas) -> Self {
        let Canvas { format, size, effects } = fitted_to;
        let canvas = Uniform::new(gpu, "dash canvas", DashCanvas::default());
        let painter = |samples| {
            let paints = Paints { blend: Blend::Over, buffers: VERTICES, samples, ..Paints::new(format) };
            shapes::Bindings { canvas: &canvas }.fill(gpu, paints)
        };
        // Both are compiled now, so that a run never waits when the effects go off or on.
        let [rough, smooth] = [1, 4].map(painter);
        Self {
            fitted_to,
            gpu: gpu.clone(),
            painter: if effects { smooth } else { rough },
            canvas,
            vertices: Buffer::new(gpu, "dash vertices", FIRST_CAPACITY),
            multisampled: effects.then(|| Texture::multisampled(gpu, "dash samples", size, format)),
        }
    }

    /// `size` is the canvas's, in CSS pixels.
    pub fn draw(&mut self, frame: &Frame, size: Vec2, vertices: &[Vertex]) {
        if vertices.len() > self.vertices.len() {
            self.vertices = Buffer::new(&self.gpu, "dash vertices", vertices.len().next_power_of_two());
        }
        self.vertices.write(0, vertices);
        self.canvas.set(DashCanvas { size });

        let (view, resolve_target, store) = match &self.multisampled {
            Some(texture) => (&texture.view, Some(frame.target), wgpu::StoreOp::Discard),
            None => (frame.target, None, wgpu::StoreOp::Store),
        };
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store };
        let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops };
        let mut recorder = self.gpu.record();
        let mut pass = recorder.encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.painter.draw(&mut pass, &[&self.vertices.raw], vertices.len() as u32, 1);
        drop(pass);
        recorder.submit();
    }
}
