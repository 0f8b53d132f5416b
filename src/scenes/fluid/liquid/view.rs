//! The picture of the liquid. Compute passes splat the particles into a field, smooth it and light
//! it at about the particles' own spacing, which leaves each pixel of the screen little to do.

use freefall_model::scenes::fluid::drawing::Jet;
use freefall_model::scenes::fluid::framing::Framing;
use freefall_model::scenes::fluid::params::{FULL_PRESSURE, FULL_SPEED, ViewMode};
use freefall_model::shared_struct;
use glam::{UVec2, Vec2, Vec4};

use super::sim::gpu::{Grid, OnGpu, Store};
use crate::gpu::{Blend, Buffer, Gpu, Kernel, Painter, Paints, Texture, Uniform, VertexLayouts};
use crate::render::Frame;
use crate::shaders::fluid::view::{dots, present, splat, surface};
use freefall_model::scenes::fluid::liquid::{LiquidParticle, Simulation};

const MOST_TEXELS: f32 = 600_000.0;
const MOST_MARKERS: usize = 32;
const PARTICLES: VertexLayouts = &[Paints::instances::<LiquidParticle>(
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Uint32],
)];

shared_struct! {
    pub struct LiquidLook {
        to_cells: Vec4,
        texels: UVec2,
        up: Vec2,
        pixel: f32,
        point: f32,
        cell_metres: f32,
        mode: u32,
        full_scale: f32,
        markers: u32,
        has_walls: u32,
        depth_samples: u32,
    }
}

#[derive(Clone, Copy)]
pub enum MarkerKind {
    Tool,
    Source(Jet),
    Drain,
}

/// A ring drawn over the liquid. Metres.
pub struct Marker {
    pub centre: Vec2,
    pub radius: f32,
    pub kind: MarkerKind,
}

/// What a picture shows besides the liquid, and how.
pub(super) struct Sight {
    pub framing: Framing,
    pub mode: ViewMode,
    pub gravity: Vec2,
    pub has_walls: bool,
    pub markers: Vec<Marker>,
}

pub(super) struct View {
    pub format: wgpu::TextureFormat,
    gpu: Gpu,
    texels: UVec2,
    look: Uniform<LiquidLook>,
    markers: Uniform<[[Vec4; 2]; MOST_MARKERS]>,
    sums: Buffer<[u32; 6]>,
    splat: Kernel,
    resolve: Kernel,
    smooth_out: Kernel,
    present: Painter,
    dots: Painter,
    _textures: [Texture; 4],
}

impl View {
    pub fn new(gpu: &Gpu, sim: &Simulation, format: wgpu::TextureFormat) -> Self {
        let Store { step: tank, particles, .. } = &OnGpu::of(sim).store;
        let Grid { cells, solution, clearances, .. } = &OnGpu::of(sim).grid;
        let size = sim.cells().as_vec2();
        let per_cell = sim.scale.particle_volume.max(size.element_product() / MOST_TEXELS).sqrt().recip();
        let texels = (size * per_cell).round().as_uvec2().max(UVec2::ONE);

        let look = Uniform::new(gpu, "liquid look", LiquidLook::default());
        let markers = Uniform::new(gpu, "markers", [[Vec4::ZERO; 2]; MOST_MARKERS]);
        let sums = Buffer::new(gpu, "splatted sums", texels.element_product() as usize);
        let textures =
            ["paint", "froth", "body", "shape"].map(|label| Texture::new(gpu, label, texels, Texture::HDR));
        let [paint, froth, body, shape] = &textures;
        let bilinear = &gpu.sampler;
        let splat = splat::Bindings {
            tank,
            look: &look,
            sums: &sums,
            particles,
            cells,
            solution,
            clearances,
            paint,
            froth,
        };
        let surface = surface::Bindings { look: &look, paint, froth, bilinear, body, shape };
        let present =
            present::Bindings { tank, look: &look, body, shape, bilinear, clearances, markers: &markers };
        Self {
            gpu: gpu.clone(),
            format,
            texels,
            splat: splat.splat(gpu),
            resolve: splat.resolve(gpu),
            smooth_out: surface.smooth_out(gpu),
            present: present.present(gpu, Paints::new(format)),
            dots: dots::Bindings { tank, look: &look }
                .disc(gpu, Paints::quads(format, Blend::Over, PARTICLES)),
            look,
            markers,
            sums,
            _textures: textures,
        }
    }

    pub fn draw(&mut self, sim: &Simulation, frame: &Frame, sight: &Sight) {
        self.upload(sim, frame, sight);
        let mut recorder = self.gpu.record();
        if sight.mode != ViewMode::Particles {
            recorder.stage("splat");
            recorder.clear(&self.sums);
            recorder.run(&self.splat, sim.slots());
            recorder.stage("surface");
            recorder.run_2d(&self.resolve, self.texels);
            recorder.run_2d(&self.smooth_out, self.texels);
        }
        recorder.stage("present");
        let mut pass = recorder.paint(frame.target);
        self.present.fill(&mut pass);
        if sight.mode == ViewMode::Particles {
            self.dots.draw_quads(&mut pass, &[&OnGpu::of(sim).store.particles.raw], sim.slots());
        }
        drop(pass);
        recorder.submit();
    }

    fn upload(&mut self, sim: &Simulation, frame: &Frame, sight: &Sight) {
        let Sight { framing, .. } = sight;
        let cell = sim.scale.cell;
        let [top_left, bottom_right] =
            [Vec2::ZERO, framing.screen].map(|point| framing.place(sim.size(), point) / cell);
        let span = bottom_right - top_left;

        let mut markers = [[Vec4::ZERO; 2]; MOST_MARKERS];
        for (packed, marker) in markers.iter_mut().zip(&sight.markers) {
            let (kind, jet) = match marker.kind {
                MarkerKind::Tool => (0.0, Vec4::ZERO),
                MarkerKind::Source(Jet { velocity, liquid }) => {
                    (1.0, velocity.extend(liquid as f32).extend(0.0))
                }
                MarkerKind::Drain => (2.0, Vec4::ZERO),
            };
            *packed = [(marker.centre.extend(marker.radius) / cell).extend(kind), jet];
        }
        self.markers.set(markers);
        self.look.set(LiquidLook {
            to_cells: Vec4::new(span.x, span.y, top_left.x, top_left.y),
            texels: self.texels,
            up: (-sight.gravity).normalize_or(Vec2::Y),
            pixel: span.x / frame.canvas.size.x as f32,
            point: span.x / framing.screen.x,
            cell_metres: cell,
            mode: sight.mode as u32,
            full_scale: match sight.mode {
                ViewMode::Speed => FULL_SPEED / sim.scale.speed(),
                _ => FULL_PRESSURE / sim.scale.pressure(),
            },
            markers: sight.markers.len().min(MOST_MARKERS) as u32,
            has_walls: sight.has_walls.into(),
            depth_samples: if frame.canvas.effects { 24 } else { 12 },
        });
    }
}
