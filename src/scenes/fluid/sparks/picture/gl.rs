//! The CPU's sparks with WebGL 2.

use freefall_cpu::sparks::TOP_SPEED;
use freefall_model::scenes::fluid::look::SparkLook;
use freefall_model::scenes::fluid::sparks::Spark;
use glam::{UVec2, Vec2};

use crate::gl::{Buffer, Format, Gl, Painter, Shape, Texture, Uniform};
use crate::gpu::Blend;
use crate::shaders::fluid::sparks::gl::{splat, trails};
use crate::shaders::fluid::sparks::present;

/// One of the two textures that take turns to hold the trails.
struct Sheet {
    texture: Texture,
    /// From this to the other.
    update: Painter,
    plain: Painter,
    glowing: Painter,
}

pub struct View {
    gl: Gl,
    look: Uniform<SparkLook>,
    lag: Uniform<f32>,
    sparks: Buffer<Spark>,
    drifts: Buffer<Vec2>,
    tallies: Texture,
    splat: Painter,
    sheets: [Sheet; 2],
}

impl View {
    /// `size` is that of the trails.
    pub fn new(gl: &Gl, size: UVec2) -> Self {
        let (look, lag) = (Uniform::new(gl, SparkLook::default()), Uniform::new(gl, 0.0));
        let tallies = Texture::new(gl, size, Format::Hdr);
        let sheet = |()| {
            let texture = Texture::new(gl, size, Format::Hdr);
            let update = trails::GlBindings { look: &look, tallies: &tallies, before: &texture };
            let present = present::GlBindings { look: &look, trails: &texture };
            Sheet {
                update: update.trail(gl, Blend::Replace),
                plain: present.plain(gl, Blend::Replace),
                glowing: present.glowing(gl, Blend::Replace),
                texture,
            }
        };
        Self {
            gl: gl.clone(),
            splat: splat::GlBindings { look: &look, lag: &lag }.splat(gl, Blend::Add),
            sheets: [(); 2].map(sheet),
            sparks: Buffer::new(gl),
            drifts: Buffer::new(gl),
            look,
            lag,
            tallies,
        }
    }

    pub fn suits(&self, gl: &Gl, size: UVec2) -> bool {
        self.gl == *gl && self.tallies.size == size
    }

    pub fn write(&mut self, sparks: &[Spark], drifts: &[Vec2]) {
        self.sparks.write(sparks);
        self.drifts.write(drifts);
    }

    pub fn draw(&mut self, look: SparkLook, lag: f32, effects: bool) {
        self.look.set(look);
        self.lag.set(lag);
        self.sheets.swap(0, 1);
        let (gl, [before, after]) = (&self.gl, &self.sheets);
        let longest_streak = TOP_SPEED * look.exposure * (look.size.as_vec2() / look.screen).max_element();
        let (count, points) = (self.sparks.len() as u32, (longest_streak as u32 + 1).min(look.points));
        let pass = gl.paint(&[&self.tallies]);
        self.splat.draw(&pass, Shape::Points(2.0), &[&self.sparks, &self.drifts], count, points);
        before.update.fill(&gl.paint(&[&after.texture]));
        if effects { &after.glowing } else { &after.plain }.fill(&gl.paint_canvas());
    }
}
