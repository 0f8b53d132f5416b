//! The galaxy as a telescope would see it: diffuse light and dust from all bodies, and billboards
//! for the stars, nebulae and supernovae that stand out.

mod glow;
mod look;

use glam::{UVec2, Vec2, Vec3, Vec4};
pub use look::{Anchor, Look, Style};

use self::glow::Glow;
use super::models::Framing;
use super::simulation::Simulation;
use crate::gpu::{Binding, Blend, Buffer, Gpu, Kernel, Painter, Paints, Recorder, Texture, Uniform};
use crate::render::Frame;
use crate::render::camera::Camera;
use crate::settings::Settings;
use crate::{shader, shared_struct};

const MOST_SPRITES: u32 = 1 << 16;
/// As many bodies as this leave trails, of this many frames.
const MOST_TRAILS: u32 = 16;
const TRAIL_LENGTH: u32 = 256;
/// Keeps the light's sums within one binding.
const MOST_CELLS: f32 = 3e6;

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

/// Whatever depends on the target.
struct Film {
    format: wgpu::TextureFormat,
    glow: Glow,
    resolved: Texture,
    billboards: Painter,
    develop: Painter,
}

pub struct View {
    pub camera: Camera,
    pub style: Style,
    pub framing: Framing,
    pub look: Uniform<Look>,
    gpu: Gpu,
    /// How many of the sprites stand for bodies.
    chosen: u32,
    sprites: Buffer<Sprite>,
    choose: Kernel,
    decorate: Kernel,
    trails: Buffer<Vec4>,
    trail_head: u32,
    drawn_time: f64,
    film: Option<Film>,
}

impl View {
    pub fn new(gpu: &Gpu, settings: &Settings, framing: Framing, simulation: &Simulation) -> Self {
        let (bodies, haloes) = (&simulation.bodies, &simulation.haloes);
        let chosen = bodies.count().min(MOST_SPRITES);
        let trails = Buffer::new(
            gpu,
            "trails",
            if chosen <= MOST_TRAILS { (chosen * TRAIL_LENGTH) as usize } else { 0 },
        );
        let sprites = Buffer::new(gpu, "sprites", chosen as usize + haloes.len() + trails.len());
        let look = Uniform::new(gpu, "look", Look::default());
        let shader = shader!(
            "galaxy/view/choose",
            "common/random",
            "galaxy/life",
            "galaxy/halo",
            "galaxy/view/look",
            "galaxy/view/sight",
            "galaxy/view/tint",
            "galaxy/view/sprite"
        );
        let bindings: [&dyn Binding; 7] =
            [&look, &bodies.positions, &bodies.velocities, &bodies.lives, &sprites, haloes, &trails];
        Self {
            camera: Camera::new(framing.pose, framing.spans()),
            style: Style::of(settings),
            choose: Kernel::new(gpu, &shader, "choose", &bindings[..5]),
            decorate: Kernel::new(gpu, &shader, "decorate", &bindings),
            gpu: gpu.clone(),
            trail_head: 0,
            drawn_time: 0.0,
            film: None,
            framing,
            look,
            chosen,
            sprites,
            trails,
        }
    }

    pub fn has_trails(&self) -> bool {
        !self.trails.is_empty()
    }

    /// A cell of diffuse light is two pixels wide, or three where effects are off.
    fn grid_for(frame: &Frame) -> UVec2 {
        let size = frame.size.as_vec2();
        let cell = (size.element_product() / MOST_CELLS).sqrt().max(if frame.effects { 2.0 } else { 3.0 });
        (size / cell).ceil().as_uvec2()
    }

    fn load_film(&self, simulation: &Simulation, frame: &Frame) -> Film {
        const ROWS: [wgpu::VertexAttribute; 3] =
            wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
        let (gpu, look) = (&self.gpu, &self.look);
        let glow = Glow::new(gpu, look, &simulation.bodies, Self::grid_for(frame));
        let resolved = Texture::new(gpu, "resolved stars", frame.size, Texture::HDR);
        let layers = glow.result();
        let instances = [Some(Paints::instances::<Sprite>(&ROWS))];
        let billboards = Paints { blend: Blend::Add, ..Paints::quads("glow", Texture::HDR, &instances) };
        Film {
            format: frame.format,
            billboards: Painter::new(
                gpu,
                &shader!("galaxy/view/billboards", "galaxy/view/look"),
                billboards,
                &[look, &gpu.sampler, &layers.gas],
            ),
            develop: Painter::new(
                gpu,
                &shader!("galaxy/view/develop", "common/colour", "common/fullscreen", "galaxy/view/look"),
                Paints::new("develop", frame.format),
                &[look, &gpu.sampler, &layers.stars, &layers.gas, &resolved],
            ),
            glow,
            resolved,
        }
    }

    pub fn draw(&mut self, recorder: &mut Recorder, simulation: &Simulation, frame: &Frame, anchor: Anchor) {
        let grid = Self::grid_for(frame);
        let fits = |film: &Film| {
            (film.format, film.resolved.size, film.glow.grid) == (frame.format, frame.size, grid)
        };
        let film = self.film.take().filter(fits).unwrap_or_else(|| self.load_film(simulation, frame));
        self.trail_head +=
            u32::from(std::mem::replace(&mut self.drawn_time, simulation.time) != simulation.time);
        self.look.set(self.look(simulation, frame, grid, anchor));

        film.glow.gather(recorder, simulation.bodies.count().div_ceil(self.look.get().stride));
        recorder.stage("sprites");
        let sprites = self.sprites.len() as u32;
        recorder.dispatch(&self.choose, self.chosen.div_ceil(64));
        recorder.dispatch(&self.decorate, (sprites - self.chosen).div_ceil(64));
        let mut pass = recorder.paint(&film.resolved.view);
        film.billboards.draw_quads(&mut pass, &self.sprites, sprites);
        drop(pass);
        recorder.stage("develop");
        film.develop.fill(&mut recorder.paint(frame.target));
        self.film = Some(film);
    }
}
