//! The galaxy as a telescope would see it: diffuse light and dust from all bodies, and billboards
//! for the stars, nebulae and supernovae that stand out.

use freefall_model::shared_struct;
use glam::{Vec2, Vec3, Vec4};

use super::glow;
use super::glow::Glow;
use crate::gpu::{Blend, Buffer, Kernel, Painter, Paints, Recorder, Texture, Uniform, VertexLayouts};
use crate::render::{Canvas, Frame};
use crate::scenes::galaxy::bodies::Bodies;
use crate::scenes::galaxy::simulation::Simulation;
use crate::scenes::galaxy::view::{Look, MOST_SPRITES, grid_for, trail_marks};
use crate::shaders::galaxy::view::{billboards, choose, develop};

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
        radius: f32,
        raggedness: f32,
    }
}

/// The buffers of shaders/galaxy/view/choose.wgsl.
struct Sprites {
    /// How many of them stand for bodies.
    chosen: u32,
    all: Buffer<Sprite>,
    trails: Buffer<Vec4>,
}

/// Whatever depends on the canvas.
struct Layers {
    canvas: Canvas,
    glow: Glow,
    resolved: Texture,
    choose: Kernel,
    decorate: Kernel,
    billboards: Painter,
    develop: Painter,
}

impl Layers {
    fn new(simulation: &Simulation, look: &Uniform<Look>, sprites: &Sprites, canvas: Canvas) -> Self {
        let Simulation { gpu, bodies, haloes, .. } = simulation;
        let glow = Glow::new(gpu, look, bodies, grid_for(canvas.size, canvas.effects, bodies.count()));
        let resolved = Texture::new(gpu, "resolved stars", canvas.size, Texture::HDR);
        let (bilinear, glow::Layers { stars: diffuse, gas }) = (&gpu.sampler, glow.result());
        let (Bodies { positions, velocities, lives, .. }, Sprites { all: sprites, trails, .. }) =
            (bodies, sprites);
        let choose = choose::Bindings {
            look,
            positions,
            velocities,
            lives,
            sprites,
            haloes,
            trails,
            bilinear,
            diffuse,
            gas,
        };
        Self {
            choose: choose.choose(gpu),
            decorate: choose.decorate(gpu),
            billboards: billboards::Bindings { look }
                .glow(gpu, Paints::quads(Texture::HDR, Blend::Add, SPRITES)),
            develop: develop::Bindings { look, bilinear, diffuse, resolved: &resolved }
                .develop(gpu, Paints::new(canvas.format)),
            canvas,
            glow,
            resolved,
        }
    }
}

pub struct Rich {
    sprites: Sprites,
    layers: Layers,
}

impl Rich {
    pub fn new(simulation: &Simulation, look: &Uniform<Look>, canvas: Canvas) -> Self {
        let Simulation { gpu, bodies, haloes, .. } = simulation;
        let chosen = bodies.count().min(MOST_SPRITES);
        let trails = Buffer::new(gpu, "trails", trail_marks(chosen) as usize);
        let all = Buffer::new(gpu, "sprites", chosen as usize + haloes.len() + trails.len());
        let sprites = Sprites { chosen, all, trails };
        Self { layers: Layers::new(simulation, look, &sprites, canvas), sprites }
    }

    pub fn fit(&mut self, simulation: &Simulation, look: &Uniform<Look>, canvas: Canvas) {
        if self.layers.canvas != canvas {
            self.layers = Layers::new(simulation, look, &self.sprites, canvas);
        }
    }

    pub fn draw(&self, recorder: &mut Recorder, simulation: &Simulation, frame: &Frame, look: &Look) {
        let Layers { glow, resolved, choose, decorate, billboards, develop, .. } = &self.layers;
        glow.gather(recorder, simulation.bodies.count().div_ceil(look.stride));
        recorder.stage("sprites");
        let (sprites, chosen) = (self.sprites.all.len() as u32, self.sprites.chosen);
        recorder.run(choose, chosen);
        if sprites > chosen {
            recorder.run(decorate, sprites - chosen);
        }
        billboards.draw(&mut recorder.paint(&resolved.view), &[&self.sprites.all.raw], 3, sprites);
        recorder.stage("develop");
        develop.fill(&mut recorder.paint(frame.target));
    }
}
