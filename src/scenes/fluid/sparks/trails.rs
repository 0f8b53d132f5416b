//! The picture of the sparks: splat them, lay them over the faded trails, and present those.

use freefall_model::scenes::fluid::params::Theme;
use freefall_model::shared_struct;
use glam::{UVec2, Vec2, Vec3};

use super::Spark;
use crate::gpu::{Buffer, Gpu, Kernel, Painter, Paints, Texture, Uniform};
use crate::render::{Canvas, Frame};
use crate::shaders::fluid::sparks::{present, trails};

/// Each theme's slowest and fastest colour, in sRGB.
const COLOURS: [[[f32; 3]; 2]; 5] = [
    [[0.0, 1.0, 1.0], [0.9, 0.3, 1.0]],
    [[1.0, 0.2, 0.03], [1.0, 0.9, 0.45]],
    [[0.15, 0.35, 1.0], [0.4, 1.0, 0.5]],
    [[0.2, 0.45, 1.0], [0.95, 1.0, 1.0]],
    [[0.75, 0.15, 1.0], [1.0, 0.65, 0.2]],
];

/// The share of a trail that fades in 1/60 s.
const FADE: f32 = 0.05;
/// A share alone would never reach black. Brightness a second.
const LAST_FADE: f32 = 0.02;
/// Trails are drawn on no more pixels than this, nor on more than 1.5 to a CSS pixel.
const MOST_PIXELS: f32 = 1920.0 * 1200.0;
/// The points that all the streaks of one picture may share.
const STREAK_POINTS: u32 = 1_000_000;

shared_struct! {
    pub struct SparkLook {
        slow: Vec3,
        kept: f32,
        fast: Vec3,
        lost: f32,
        size: UVec2,
        screen: Vec2,
        origin: Vec2,
        exposure: f32,
        gain: f32,
        points: u32,
        _padding: [u32; 3],
    }
}

/// One of the two textures that take turns to hold the trails.
struct Sheet {
    update: Kernel,
    plain: Painter,
    glowing: Painter,
}

pub struct Trails {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    count: u32,
    look: Uniform<SparkLook>,
    tallies: Buffer<UVec2>,
    splat: Kernel,
    sheets: [Sheet; 2],
    _textures: [Texture; 2],
}

fn size_for(canvas: Canvas, screen: Vec2) -> UVec2 {
    let size = canvas.size.as_vec2().min(1.5 * screen);
    (size * (MOST_PIXELS / size.element_product()).sqrt().min(1.0)).as_uvec2().max(UVec2::ONE)
}

impl Trails {
    pub fn new(gpu: &Gpu, canvas: Canvas, screen: Vec2, sparks: &Buffer<Spark>) -> Self {
        let size = size_for(canvas, screen);
        let look = Uniform::new(gpu, "spark look", SparkLook { size, screen, ..Default::default() });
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

    pub fn suits(&self, canvas: Canvas, screen: Vec2) -> bool {
        (self.format, self.look.get().size, self.look.get().screen)
            == (canvas.format, size_for(canvas, screen), screen)
    }

    /// The sparks' positions start from `origin` on the screen.
    /// `seconds` have been simulated since the last picture.
    pub fn draw(&mut self, frame: &Frame, origin: Vec2, seconds: f32, theme: Theme) {
        let size = self.look.get().size;
        let [slow, fast] = COLOURS[theme as usize].map(Vec3::from);
        let sparks_per_pixel = self.count as f32 / size.element_product() as f32;
        self.look.set(SparkLook {
            slow,
            kept: (1.0 - FADE).powf(60.0 * seconds),
            fast,
            lost: LAST_FADE * seconds,
            origin,
            exposure: seconds.min(1.0 / 20.0),
            // Crowded sparks are fainter, so that millions show their density and not a wall of light.
            gain: (0.25 / sparks_per_pixel.powf(0.6)).min(4.0),
            points: (STREAK_POINTS / self.count).clamp(1, 32),
            ..*self.look.get()
        });
        self.sheets.swap(0, 1);
        let sheet = &self.sheets[0];

        let mut recorder = self.gpu.record();
        recorder.stage("render");
        recorder.clear(&self.tallies);
        recorder.run(&self.splat, self.count);
        recorder.stage("trail");
        recorder.run_2d(&sheet.update, size);
        recorder.stage("present");
        if frame.canvas.effects { &sheet.glowing } else { &sheet.plain }
            .fill(&mut recorder.paint(frame.target));
        recorder.submit();
    }
}
