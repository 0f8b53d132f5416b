//! Paints a [`Model`] over the finished picture of the galaxy.

use crate::gpu::{Blend, Buffer, Gpu, Painter, Paints, Recorder, Uniform, VertexLayouts};
use crate::render::Frame;
use crate::scenes::galaxy::view::Look;
use crate::scenes::galaxy::visit::{Band, Globe, Model};
use crate::shaders::galaxy::visit::{bands, globes};

/// Enough for eight planets of four moons each.
const MOST_BANDS: usize = 8192;
const MOST_GLOBES: usize = 64;
const ROWS: [wgpu::VertexAttribute; 5] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4];
const BANDS: VertexLayouts = &[Paints::instances::<Band>(ROWS.split_at(3).0)];
const GLOBES: VertexLayouts = &[Paints::instances::<Globe>(&ROWS)];

pub struct Orrery {
    pub format: wgpu::TextureFormat,
    bands: (Painter, Buffer<Band>),
    globes: (Painter, Buffer<Globe>),
}

impl Orrery {
    pub fn new(gpu: &Gpu, look: &Uniform<Look>, format: wgpu::TextureFormat) -> Self {
        let bands = bands::Bindings { look }.paint(gpu, Paints::quads(format, Blend::Over, BANDS));
        let globes = globes::Bindings { look }.paint(gpu, Paints::quads(format, Blend::Over, GLOBES));
        Self {
            format,
            bands: (bands, Buffer::new(gpu, "bands", MOST_BANDS)),
            globes: (globes, Buffer::new(gpu, "globes", MOST_GLOBES)),
        }
    }

    pub fn paint(&self, recorder: &mut Recorder, frame: &Frame, model: &Model) {
        self.bands.1.write(0, &model.bands);
        self.globes.1.write(0, &model.globes);
        let mut pass = recorder.paint_over(frame.target);
        self.bands.0.draw_quads(&mut pass, &[&self.bands.1.raw], model.bands.len() as u32);
        self.globes.0.draw_quads(&mut pass, &[&self.globes.1.raw], model.globes.len() as u32);
    }
}
