//! The bodies as textures, which is how a vertex shader of WebGL looks things up by id.

use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::run::Run;
use glam::UVec2;

use crate::gl::{Format, Gl, Texture};
use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::trail_marks;

/// Must match shaders/galaxy/view/gl/bodies.wgsl. Texels.
const ROW_LENGTH: u32 = 1024;

pub struct Table {
    pub positions: Texture,
    pub velocities: Texture,
    pub lives: Texture,
    pub gas_ids: Texture,
    pub gas_count: u32,
    /// The haloes, and then the marks of the trails.
    pub decorations: Texture,
    lives_step: Option<u64>,
}

/// A texture takes only whole rows.
fn write<T: bytemuck::Pod>(texture: &Texture, words: &[T]) {
    let mut rows = words.to_vec();
    rows.resize(words.len().max(1).next_multiple_of(4 * ROW_LENGTH as usize), T::zeroed());
    texture.write(&rows);
}

impl Table {
    pub fn new(gl: &Gl, run: &Run) -> Self {
        let column = |texels: u32, format| {
            Texture::new(gl, UVec2::new(ROW_LENGTH, texels.div_ceil(ROW_LENGTH).max(1)), format)
        };
        Self {
            positions: column(run.count, Format::Float4),
            velocities: column(run.count, Format::Float4),
            lives: column(run.count, Format::Uint4),
            gas_ids: column(run.count.div_ceil(4), Format::Uint4),
            gas_count: 0,
            decorations: column(2 * run.haloes + trail_marks(run.count), Format::Float4),
            lives_step: None,
        }
    }

    pub fn update(&mut self, sky: &Sky) {
        use bytemuck::cast_slice;
        write::<f32>(&self.positions, cast_slice(&sky.positions));
        write::<f32>(&self.velocities, cast_slice(&sky.velocities));
        write::<f32>(&self.decorations, &[cast_slice(&sky.haloes), cast_slice(&sky.trails)].concat());
        if self.lives_step.replace(sky.lives_step) != Some(sky.lives_step) {
            let is_gas = |id: &u32| sky.lives[*id as usize].kind() == Kind::Gas;
            let gas_ids: Vec<u32> = (0..sky.lives.len() as u32).filter(is_gas).collect();
            write::<u32>(&self.lives, cast_slice(&sky.lives));
            write(&self.gas_ids, &gas_ids);
            self.gas_count = gas_ids.len() as u32;
        }
    }
}
