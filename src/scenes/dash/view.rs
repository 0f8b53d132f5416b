//! Streams the picture's triangles through one vertex buffer, and draws them in one call.

use glam::Vec2;

use crate::gpu::{Blend, Buffer, Gpu, Painter, Paints, Shader, Texture, Uniform};
use crate::render::{Frame, Vertex};
use crate::{shader, shared_struct};

const SHAPES: Shader = shader!("dash/shapes", "common/colour");
/// Enough for any built-in level, so the buffer seldom grows.
const FIRST_CAPACITY: usize = 1 << 14;

shared_struct! {
    pub struct DashCanvas {
        size: Vec2,
    }
}

pub struct View {
    gpu: Gpu,
    canvas: Uniform<DashCanvas>,
    vertices: Buffer<Vertex>,
    painter: Painter,
    /// What smooths the edges, on a device that can afford it.
    multisampled: Option<Texture>,
}

impl View {
    pub fn new(gpu: &Gpu, frame: &Frame) -> Self {
        let canvas = Uniform::new(gpu, "dash canvas", DashCanvas::default());
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
        };
        let paints = Paints {
            blend: Blend::Over,
            buffers: &[Some(layout)],
            samples: if frame.effects { 4 } else { 1 },
            ..Paints::new("fill", frame.format)
        };
        Self {
            gpu: gpu.clone(),
            painter: Painter::new(gpu, &SHAPES, paints, &[&canvas]),
            canvas,
            vertices: Buffer::new(gpu, "dash vertices", FIRST_CAPACITY),
            multisampled: frame
                .effects
                .then(|| Texture::multisampled(gpu, "dash samples", frame.size, frame.format)),
        }
    }

    pub fn suits(&self, frame: &Frame) -> bool {
        self.multisampled.as_ref().map(|texture| texture.size) == frame.effects.then_some(frame.size)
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
        self.painter.apply(&mut pass);
        pass.set_vertex_buffer(0, self.vertices.raw.slice(..));
        pass.draw(0..vertices.len() as u32, 0..1);
        drop(pass);
        recorder.submit();
    }
}
