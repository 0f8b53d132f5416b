//! The rich picture's passes. Points take the place of the GPU's sums, and fragments that of its kernels.

use freefall_model::scenes::galaxy::params::Colouring;
use glam::UVec2;

use super::table::Table;
use crate::gl::{Format, Gl, Painter, Pass, Shape, Texture, Uniform};
use crate::gpu::Blend;
use crate::render::GlCanvas;
use crate::scenes::galaxy::view::{Look, grid_for, pyramid, trail_marks};
use crate::shaders::galaxy::view::develop;
use crate::shaders::galaxy::view::gl::{billboards, blur, splat};

/// The two layers of shaders/galaxy/view/light.wgsl, at one resolution.
struct Layers {
    stars: Texture,
    gas: Texture,
}

impl Layers {
    fn paint(&self, gl: &Gl) -> Pass {
        gl.paint(&[&self.stars, &self.gas])
    }
}

/// Only growing reads `detail`.
fn blur<'a>(look: &'a Uniform<Look>, from: &'a Layers, detail: &'a Layers) -> blur::GlBindings<'a> {
    let Layers { stars, gas } = from;
    blur::GlBindings { look, stars, gas, stars_detail: &detail.stars, gas_detail: &detail.gas }
}

/// For one size of canvas.
pub struct Rich {
    size: UVec2,
    effects: bool,
    splat: Painter,
    /// From the finest level to the coarsest, as are `grown`.
    shrunk: Vec<Layers>,
    grown: Vec<Layers>,
    /// Each paints one of `shrunk`, from the second on.
    shrink: Vec<Painter>,
    /// Each paints one of `grown`.
    grow: Vec<Painter>,
    billboards: Painter,
    resolved: Texture,
    develop: Painter,
}

impl Rich {
    pub fn new(canvas: &GlCanvas, look: &Uniform<Look>, table: &Table, count: u32) -> Self {
        let &GlCanvas { ref gl, size, effects } = canvas;
        let texture = |size| Texture::new(gl, size, Format::Hdr);
        let layers = |sizes: &[UVec2]| -> Vec<_> {
            sizes.iter().map(|size| Layers { stars: texture(*size), gas: texture(*size) }).collect()
        };
        let sizes = pyramid(grid_for(size, effects, count));
        let (shrunk, grown, resolved) = (layers(&sizes), layers(&sizes[..sizes.len() - 1]), texture(size));
        let (mut shrink, mut grow) = (Vec::new(), Vec::new());
        for (level, detail) in shrunk[..grown.len()].iter().enumerate() {
            shrink.push(blur(look, detail, detail).shrink(gl, Blend::Replace));
            let blur = blur(look, grown.get(level + 1).unwrap_or(&shrunk[level + 1]), detail);
            grow.push(if level > 0 {
                blur.grow(gl, Blend::Replace)
            } else {
                blur.finish(gl, Blend::Replace)
            });
        }
        let Table { positions, velocities, lives, gas_ids, decorations, .. } = table;
        let Layers { stars: diffuse, gas } = &grown[0];
        Self {
            splat: splat::GlBindings { look, positions, velocities, lives, gas_ids }.splat(gl, Blend::Add),
            billboards: billboards::GlBindings {
                look,
                positions,
                velocities,
                lives,
                decorations,
                diffuse,
                gas,
            }
            .glow(gl, Blend::Add),
            develop: develop::GlBindings { look, diffuse, resolved: &resolved }.develop(gl, Blend::Replace),
            size,
            effects,
            shrunk,
            grown,
            shrink,
            grow,
            resolved,
        }
    }

    pub fn fits(&self, canvas: &GlCanvas) -> bool {
        (self.size, self.effects) == (canvas.size, canvas.effects)
    }

    /// Returns the canvas's pass, for more to be painted over it.
    pub fn draw(&self, gl: &Gl, table: &Table, look: &Look) -> Pass {
        let dusty = if look.colouring == Colouring::Natural as u32 { table.gas_count } else { 0 };
        self.splat.draw_points(&self.shrunk[0].paint(gl), &[], look.count + 2 * look.wisps * dusty);
        for (painter, layers) in self.shrink.iter().zip(&self.shrunk[1..]) {
            painter.fill(&layers.paint(gl));
        }
        for (painter, layers) in self.grow.iter().zip(&self.grown).rev() {
            painter.fill(&layers.paint(gl));
        }
        let sprites = look.sprites + look.haloes + trail_marks(look.count);
        self.billboards.draw(&gl.paint(&[&self.resolved]), Shape::Triangles, &[], 3 * sprites, 1);
        let canvas = gl.paint_canvas();
        self.develop.fill(&canvas);
        canvas
    }
}
