//! The GPU's liquid. Compute passes make its field.

use freefall_model::scenes::fluid::liquid::{LiquidParticle, Simulation};
use freefall_model::scenes::fluid::look::{LiquidLook, PackedMarkers, Sight, field_size};
use freefall_model::scenes::fluid::params::ViewMode;
use glam::UVec2;

use super::Picture;
use crate::gpu::{Blend, Buffer, Gpu, Kernel, Painter, Paints, Texture, Uniform, VertexLayouts};
use crate::render::{Canvas, Frame};
use crate::scenes::fluid::liquid::sim::gpu::{Grid, OnGpu, Store};
use crate::shaders::fluid::view::{dots, present, splat, surface};

const PARTICLES: VertexLayouts = &[Paints::instances::<LiquidParticle>(
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Uint32],
)];

#[derive(Default)]
pub struct GpuPicture(Option<View>);

impl Picture for GpuPicture {
    fn forget_grid(&mut self) {
        self.0 = None;
    }

    fn fit(&mut self, sight: &Sight, canvas: Canvas) {
        self.0.take_if(|view| view.format != canvas.format);
        self.0.get_or_insert_with(|| View::new(sight.sim, canvas.format));
    }

    fn draw(&mut self, sight: &Sight, frame: &Frame) {
        self.fit(sight, frame.canvas);
        self.0.as_mut().expect("fitting makes a view").draw(sight, frame);
    }
}

struct View {
    format: wgpu::TextureFormat,
    gpu: Gpu,
    texels: UVec2,
    look: Uniform<LiquidLook>,
    markers: Uniform<PackedMarkers>,
    sums: Buffer<[u32; 6]>,
    splat: Kernel,
    resolve: Kernel,
    smooth_out: Kernel,
    present: Painter,
    dots: Painter,
    _textures: [Texture; 4],
}

impl View {
    fn new(sim: &Simulation, format: wgpu::TextureFormat) -> Self {
        let Store { step: tank, particles, floaters, outlines, .. } = &OnGpu::of(sim).store;
        let Grid { cells, solution, clearances, .. } = &OnGpu::of(sim).grid;
        let (gpu, texels) = (particles.gpu(), field_size(sim));

        let look = Uniform::new(gpu, "liquid look", LiquidLook::default());
        let markers = Uniform::new(gpu, "markers", PackedMarkers::default());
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
            floaters,
            outlines,
            paint,
            froth,
        };
        let surface = surface::Bindings { look: &look, paint, froth, bilinear, body, shape };
        let present = present::Bindings {
            tank,
            look: &look,
            body,
            shape,
            bilinear,
            clearances,
            floaters,
            outlines,
            markers: &markers,
        };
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

    fn draw(&mut self, sight: &Sight, frame: &Frame) {
        self.markers.set(sight.packed_markers());
        self.look.set(sight.look(frame.canvas.size, frame.canvas.effects));
        let sim = sight.sim;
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
}
