//! A point for each body, drawn straight from the simulation's buffers.

use freefall_model::scenes::galaxy::body::Life;
use glam::Vec4;

use crate::gpu::{Blend, Buffer, Gpu, Painter, Paints, Recorder, Uniform, VertexLayouts};
use crate::render::Frame;
use crate::scenes::galaxy::bodies::Bodies;
use crate::scenes::galaxy::view::Look;
use crate::shaders::galaxy::view::plain;

const BODIES: VertexLayouts = &[
    Paints::instances::<Vec4>(&wgpu::vertex_attr_array![0 => Float32x4]),
    Paints::instances::<Vec4>(&wgpu::vertex_attr_array![1 => Float32x4]),
    Paints::instances::<Life>(&wgpu::vertex_attr_array![2 => Uint32, 3 => Float32x3]),
];

pub struct Plain {
    pub format: wgpu::TextureFormat,
    /// See shaders/galaxy/view/plain.wgsl. A vertex shader may read no storage buffer, so this is a copy.
    anchors: Buffer<Vec4>,
    painter: Painter,
}

impl Plain {
    pub fn new(gpu: &Gpu, look: &Uniform<Look>, format: wgpu::TextureFormat) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let anchors = Buffer::with_usage(gpu, "anchors", 4, usage);
        let painter = plain::Bindings { look, anchors: &anchors }
            .paint(gpu, Paints::quads(format, Blend::Over, BODIES));
        Self { format, anchors, painter }
    }

    pub fn draw(&self, recorder: &mut Recorder, bodies: &Bodies, frame: &Frame, look: &Look) {
        recorder.stage("points");
        recorder.clear(&self.anchors);
        for (column, id) in [(0, look.followed), (2, look.followed_before)] {
            if id < bodies.count() {
                recorder.copy_element(&bodies.positions, id, &self.anchors, column);
                recorder.copy_element(&bodies.velocities, id, &self.anchors, column + 1);
            }
        }
        let instances = [&bodies.positions.raw, &bodies.velocities.raw, &bodies.lives.raw];
        self.painter.draw_quads(&mut recorder.paint(frame.target), &instances, bodies.count());
    }
}
