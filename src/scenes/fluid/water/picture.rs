//! The water's picture: a smoothed field, the sunlight that reaches the floor, the spray, and a ray for each pixel.

use freefall_model::scenes::fluid::STEP;
use freefall_model::scenes::fluid::params::{FULL_PRESSURE, FULL_SPEED, ViewMode};
use freefall_model::scenes::fluid::water::layout::WaterLook;
use freefall_model::scenes::fluid::water::sight::Sight;
use glam::{UVec2, Vec2, Vec3Swizzles};

use super::sim::{Simulation, Store};
use crate::gpu::{Buffer, Kernel, Painter, Paints, Texture, Uniform};
use crate::render::{Canvas, Frame};
use crate::shaders::fluid::water::view::{field, present, specks, sunlight, trace};

/// A larger picture is traced at this size and stretched, so that its specks fit one binding.
const MOST_PIXELS: f32 = 4096.0 * 4096.0;
/// The floor's map has about one texel for this many pixels, within these limits.
const PIXELS_PER_TEXEL: f32 = 8.0;
const TEXELS: [f32; 2] = [4096.0, 262_144.0];
/// Must match sunlight.wgsl.
const MARGIN: u32 = 24;
/// The ripples' clock starts again after this many steps, before it loses its precision.
const RIPPLE_STEPS: u32 = 120 * 600;

pub struct Picture {
    canvas: Canvas,
    next: WaterLook,
    look: Uniform<WaterLook>,
    sums: Buffer<[u32; 2]>,
    specks: Buffer<u32>,
    sunlight: Texture,
    traced: Texture,
    smooth_out: Kernel,
    shine: Kernel,
    gather: Kernel,
    splat: Kernel,
    trace: Kernel,
    present: Painter,
    _field: Texture,
}

impl Picture {
    pub fn new(sim: &Simulation, canvas: Canvas) -> Self {
        let Store { step: tank, particles, solids, tallies, openings, solution, size, .. } = &sim.store;
        let (gpu, area) = (particles.gpu(), canvas.size.as_vec2().element_product());
        let pixels =
            (canvas.size.as_vec2() * (MOST_PIXELS / area).sqrt().min(1.0)).as_uvec2().max(UVec2::ONE);
        let floor = size.as_vec3().xz();
        let texels =
            floor * ((area / PIXELS_PER_TEXEL).clamp(TEXELS[0], TEXELS[1]) / floor.element_product()).sqrt();

        let own_look = Uniform::new(gpu, "water look", WaterLook::default());
        let own_field = Texture::volume(gpu, "water field", *size);
        let own_sunlight = Texture::new(gpu, "sunlight", texels.as_uvec2(), Texture::HDR);
        let traced = Texture::storage(gpu, "traced water", pixels, wgpu::TextureFormat::Rgba8Unorm);
        let sums = Buffer::new(gpu, "sunlight sums", own_sunlight.size.element_product() as usize);
        let own_specks = Buffer::new(gpu, "specks", pixels.element_product() as usize);
        let (look, field, sunlight, specks, bilinear) =
            (&own_look, &own_field, &own_sunlight, &own_specks, &gpu.sampler);
        let sun = sunlight::Bindings { tank, look, field, bilinear, solids, sums: &sums, sunlight };
        Self {
            canvas,
            next: WaterLook {
                pixels,
                texels: sunlight.size,
                metre: sim.scale.cell.recip(),
                ..Default::default()
            },
            smooth_out: field::Bindings { tank, look, tallies, openings, solution, field }.smooth_out(gpu),
            shine: sun.shine(gpu),
            gather: sun.gather(gpu),
            splat: specks::Bindings { tank, look, field, bilinear, particles, specks }.splat(gpu),
            trace: trace::Bindings { tank, look, field, bilinear, solids, sunlight, specks, traced: &traced }
                .trace(gpu),
            present: present::Bindings { look, traced: &traced, bilinear }
                .present(gpu, Paints::new(canvas.format)),
            look: own_look,
            sums,
            specks: own_specks,
            sunlight: own_sunlight,
            traced,
            _field: own_field,
        }
    }

    pub fn suits(&self, canvas: Canvas) -> bool {
        (self.canvas.format, self.canvas.size) == (canvas.format, canvas.size)
    }

    /// `screen` and `ring` are in CSS pixels.
    pub fn aim(&mut self, sim: &Simulation, sight: &Sight, screen: Vec2, ring: Option<(Vec2, f32)>) {
        let density = self.next.pixels.x as f32 / screen.x;
        let (pointer, radius) = ring.unwrap_or_default();
        self.next = WaterLook {
            eye: sight.eye / sim.scale.cell,
            right: sight.axes.x_axis,
            down: sight.axes.y_axis,
            forward: sight.axes.z_axis,
            focal: sight.focal * density,
            centre: sight.centre * density,
            ring: (pointer.extend(radius) * density).extend(density.max(1.0)),
            ..self.next
        };
    }

    pub fn draw(&mut self, sim: &Simulation, view: ViewMode, frame: &Frame) {
        let full_scale = if view == ViewMode::Pressure {
            FULL_PRESSURE / sim.scale.pressure()
        } else {
            FULL_SPEED / sim.scale.speed()
        };
        let time = (sim.steps() % RIPPLE_STEPS) as f32 * STEP;
        let bounces = if frame.canvas.effects { 5 } else { 3 };
        self.look.set(WaterLook { mode: view as u32, time, full_scale, bounces, ..self.next });

        let mut recorder = self.sums.gpu().record();
        recorder.stage("surface");
        recorder.clear(&self.sums);
        recorder.clear(&self.specks);
        recorder.run(&self.smooth_out, sim.store.size.element_product());
        recorder.stage("sunlight");
        recorder.run_2d(&self.shine, self.sunlight.size + 2 * MARGIN);
        recorder.run_2d(&self.gather, self.sunlight.size);
        recorder.stage("splat");
        recorder.run(&self.splat, sim.slots());
        recorder.stage("trace");
        recorder.run_2d(&self.trace, self.traced.size);
        recorder.stage("present");
        self.present.fill(&mut recorder.paint(frame.target));
        recorder.submit();
    }
}
