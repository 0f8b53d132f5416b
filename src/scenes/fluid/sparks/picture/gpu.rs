//! The GPU's sparks. Compute passes make their trails.

use freefall_model::scenes::fluid::look::{SparkLook, SparkSight};
use glam::UVec2;

use super::Picture;
use crate::gpu::{Buffer, Gpu, Kernel, Painter, Paints, Texture, Uniform};
use crate::render::{Canvas, Frame};
use crate::scenes::fluid::sparks::sim::OnGpu;
use crate::shaders::fluid::sparks::{present, trails};

#[derive(Default)]
pub struct GpuPicture {
    trails: Option<Trails>,
    steps_when_drawn: u64,
}

impl Picture for GpuPicture {
    fn fit(&mut self, sight: &SparkSight, canvas: Canvas) {
        self.trails.take_if(|trails| !trails.suits(sight, canvas));
        self.trails.get_or_insert_with(|| Trails::new(sight, canvas));
    }

    fn draw(&mut self, sight: &SparkSight, frame: &Frame) {
        self.fit(sight, frame.canvas);
        let steps = sight.steps - std::mem::replace(&mut self.steps_when_drawn, sight.steps);
        self.trails
            .as_mut()
            .expect("fitting makes the trails")
            .draw(frame, sight.look(frame.canvas.size, steps as f32));
    }
}

/// One of the two textures that take turns to hold the trails.
struct Sheet {
    update: Kernel,
    plain: Painter,
    glowing: Painter,
}

struct Trails {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    count: u32,
    look: Uniform<SparkLook>,
    tallies: Buffer<UVec2>,
    splat: Kernel,
    sheets: [Sheet; 2],
    _textures: [Texture; 2],
}

impl Trails {
    fn new(sight: &SparkSight, canvas: Canvas) -> Self {
        let sparks = &OnGpu::of(sight.sim).sparks;
        let (gpu, size) = (sparks.gpu(), sight.trails_size(canvas.size));
        let look = Uniform::new(gpu, "spark look", sight.look(canvas.size, 0.0));
        let tallies = Buffer::new(gpu, "spark tallies", size.element_product() as usize);
        let textures = [(); 2].map(|()| Texture::new(gpu, "trails", size, Texture::HDR));
        let trails = |to: usize| trails::Bindings {
            look: &look,
            tallies: &tallies,
            sparks,
            before: &textures[1 - to],
            after: &textures[to],
        };
        let sheet = |index: usize| {
            let present = present::Bindings { look: &look, trails: &textures[index], bilinear: &gpu.sampler };
            let paints = Paints::new(canvas.format);
            Sheet {
                update: trails(index).trail(gpu),
                plain: present.plain(gpu, paints),
                glowing: present.glowing(gpu, paints),
            }
        };
        Self {
            gpu: gpu.clone(),
            format: canvas.format,
            count: sparks.len() as u32,
            splat: trails(0).splat(gpu),
            sheets: [1, 0].map(sheet),
            look,
            tallies,
            _textures: textures,
        }
    }

    fn suits(&self, sight: &SparkSight, canvas: Canvas) -> bool {
        (self.format, self.look.get().size, self.look.get().screen)
            == (canvas.format, sight.trails_size(canvas.size), sight.screen)
    }

    fn draw(&mut self, frame: &Frame, look: SparkLook) {
        self.look.set(look);
        self.sheets.swap(0, 1);
        let sheet = &self.sheets[0];

        let mut recorder = self.gpu.record();
        recorder.stage("render");
        recorder.clear(&self.tallies);
        recorder.run(&self.splat, self.count);
        recorder.stage("trail");
        recorder.run_2d(&sheet.update, look.size);
        recorder.stage("present");
        if frame.canvas.effects { &sheet.glowing } else { &sheet.plain }
            .fill(&mut recorder.paint(frame.target));
        recorder.submit();
    }
}
