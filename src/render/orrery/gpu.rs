//! Paints a [`Model`] over a finished picture, with WebGPU.

use super::{Band, Globe, Model, Sheet};
use crate::gpu::{Blend, Buffer, Gpu, Painter, Paints, Recorder, Uniform, VertexLayouts};
use crate::shaders::orrery::{bands, globes};

/// Enough for eight planets of four moons each.
const MOST_BANDS: usize = 8192;
const MOST_GLOBES: usize = 64;
const ROWS: [wgpu::VertexAttribute; 5] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4];
const BANDS: VertexLayouts = &[Paints::instances::<Band>(ROWS.split_at(3).0)];
const GLOBES: VertexLayouts = &[Paints::instances::<Globe>(&ROWS)];

pub struct Orrery {
    pub format: wgpu::TextureFormat,
    sheet: Uniform<Sheet>,
    bands: (Painter, Buffer<Band>),
    globes: (Painter, Buffer<Globe>),
}

impl Orrery {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let sheet = Uniform::new(gpu, "sheet", Sheet::default());
        let bands = bands::Bindings { sheet: &sheet }.paint(gpu, Paints::quads(format, Blend::Over, BANDS));
        let globes =
            globes::Bindings { sheet: &sheet }.paint(gpu, Paints::quads(format, Blend::Over, GLOBES));
        Self {
            format,
            sheet,
            bands: (bands, Buffer::new(gpu, "bands", MOST_BANDS)),
            globes: (globes, Buffer::new(gpu, "globes", MOST_GLOBES)),
        }
    }

    pub fn paint(
        &mut self,
        recorder: &mut Recorder,
        target: &wgpu::TextureView,
        sheet: Sheet,
        model: &Model,
    ) {
        self.sheet.set(sheet);
        self.bands.1.write(0, &model.bands);
        self.globes.1.write(0, &model.globes);
        let mut pass = recorder.paint_over(target);
        self.bands.0.draw_quads(&mut pass, &[&self.bands.1.raw], model.bands.len() as u32);
        self.globes.0.draw_quads(&mut pass, &[&self.globes.1.raw], model.globes.len() as u32);
    }
}
