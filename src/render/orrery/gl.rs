//! Paints a [`Model`] over a finished picture, with WebGL 2.

use super::{Band, Globe, Model, Sheet};
use crate::gl::{Buffer, Gl, Painter, Pass, Uniform};
use crate::gpu::Blend;
use crate::shaders::orrery::{bands, globes};

pub struct Orrery {
    pub gl: Gl,
    bands: (Painter, Buffer<Band>),
    globes: (Painter, Buffer<Globe>),
    sheet: Uniform<Sheet>,
}

impl Orrery {
    pub fn new(gl: &Gl) -> Self {
        let sheet = Uniform::new(gl, Sheet::default());
        Self {
            gl: gl.clone(),
            bands: (bands::GlBindings { sheet: &sheet }.paint(gl, Blend::Over), Buffer::new(gl)),
            globes: (globes::GlBindings { sheet: &sheet }.paint(gl, Blend::Over), Buffer::new(gl)),
            sheet,
        }
    }

    pub fn paint(&mut self, pass: &Pass, sheet: Sheet, model: &Model) {
        self.sheet.set(sheet);
        self.bands.1.write(&model.bands);
        self.globes.1.write(&model.globes);
        self.bands.0.draw_quads(pass, &[&self.bands.1], model.bands.len() as u32);
        self.globes.0.draw_quads(pass, &[&self.globes.1], model.globes.len() as u32);
    }
}
