//! The galaxy as a telescope would see it: diffuse light and dust from all bodies, and billboards
//! for the stars, nebulae and supernovae that stand out.

use freefall_model::shared_struct;
use glam::{Vec2, Vec3, Vec4};

use super::glow::Glow;
use super::look::MOST_SPRITES;
use super::{Look, glow, grid_for};
use crate::gpu::{Blend, Buffer, Kernel, Painter, Paints, Recorder, Texture, Uniform, VertexLayouts};
use crate::render::{Canvas, Frame};
use crate::scenes::galaxy::bodies::Bodies;
use crate::scenes::galaxy::simulation::Simulation;
use crate::shaders::galaxy::view::{billboards, choose, develop};

/// As many bodies as this leave trails, of this many frames.
pub const MOST_TRAILS: u32 = 16;
const TRAIL_LENGTH: u32 = 256;
const SPRITES: VertexLayouts =
    &[Paints::instances::<Sprite>(&wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4])];

shared_struct! {
    /// See shaders/galaxy/view/sprite.wgsl.
    pub struct Sprite {
        point: Vec3,
        point_size: f32,
        cloud: Vec3,
        cloud_radius: f32,
        pixel: Vec2,
        depth: f32,
        raggedness: f32,
    }
}

/// Whatever depends on the canvas.
struct Layers {
    canvas: Canvas,
    glow: Glow,
    resolved: Texture,
    billboards: Painter,
    develop: Painter,
}

impl Layers {
    fn new(simulation: &Simulation, look: &Uniform<Look>, canvas: Canvas) -> Self {
        let gpu = &simulation.gpu;
        let glow = Glow::new(gpu, look, &simulation.bodies, grid_for(canvas));
        let resolved = Texture::new(gpu, "resolved stars", canvas.size, Texture::HDR);
        let (bilinear, glow::Layers { stars, gas }) = (&gpu.sampler, glow.result());
        Self {
            billboards: billboards::Bindings { look, bilinear, gas }
                .glow(gpu, Paints::quads(Texture::HDR, Blend::Add, SPRITES)),
            develop: develop::Bindings { look, bilinear, stars, gas, resolved: &resolved }
                .develop(gpu, Paints::new(canvas.format)),
            canvas,
            glow,
            resolved,
        }
    }
}

pub struct Rich {
    /// How many of the sprites stand for bodies.
    chosen: u32,
    sprites: Buffer<Sprite>,
    choose: Kernel,
    decorate: Kernel,
    layers: Layers,
    _trails: Buffer<Vec4>,
}

impl Rich {
    pub fn new(simulation: &Simulation, look: &Uniform<Look>, canvas: Canvas) -> Self {
        let Simulation { gpu, bodies, haloes, .. } = simulation;
        let chosen = bodies.count().min(MOST_SPRITES);
        let trail_points = if chosen <= MOST_TRAILS { chosen * TRAIL_LENGTH } else { 0 };
        let trails = Buffer::new(gpu, "trails", trail_points as usize);
        let sprites = Buffer::new(gpu, "sprites", chosen as usize + haloes.len() + trails.len());
        let Bodies { positions, velocities, lives, .. } = bodies;
        let choose = choose::Bindings {
            look,
            positions,
            velocities,
            lives,
            sprites: &sprites,
            haloes,
            trails: &trails,
        };
        Self {
            choose: choose.choose(gpu),
            decorate: choose.decorate(gpu),
            layers: Layers::new(simulation, look, canvas),
            chosen,
            sprites,
            _trails: trails,
        }
    }

    pub fn fit(&mut self, simulation: &Simulation, look: &Uniform<Look>, canvas: Canvas) {
        if self.layers.canvas != canvas {
            self.layers = Layers::new(simulation, look, canvas);
        }
    }

    pub fn draw(&self, recorder: &mut Recorder, simulation: &Simulation, frame: &Frame, look: &Look) {
        let Layers { glow, resolved, billboards, develop, .. } = &self.layers;
        glow.gather(recorder, simulation.bodies.count().div_ceil(look.stride));
        recorder.stage("sprites");
        let sprites = self.sprites.len() as u32;
        recorder.run(&self.choose, self.chosen);
        if sprites > self.chosen {
            recorder.run(&self.decorate, sprites - self.chosen);
        }
        billboards.draw_quads(&mut recorder.paint(&resolved.view), &[&self.sprites.raw], sprites);
        recorder.stage("develop");
        develop.fill(&mut recorder.paint(frame.target));
    }
}
