//! Pictures of any size, of a simulation that is the same whatever their size.

use std::io::Write;

use freefall::gpu::Gpu;
use freefall::render::raster::paint_triangles;
use freefall::render::{Offscreen, PixelFrame};
use freefall::runner::Runner;
use freefall::scenes::fluid::liquid::Liquid;
use freefall_model::input::Viewport;
use freefall_model::scenes::fluid;
use freefall_model::settings::common::Controls;
use freefall_model::settings::{Computation, Settings, common, link};
use glam::{UVec2, Vec2, vec2};

/// Also the screen that the fluid fits its tank to.
pub const DEFAULT_SIZE: UVec2 = UVec2::new(1920, 1080);
/// What a tank leaves free on that screen, at the top left and the bottom right, unless `ui=none`.
/// They set its height, so changing them changes results. CSS pixels.
const TANK_MARGINS: [Vec2; 2] = [vec2(114.0, 94.0), vec2(0.0, 58.0)];
/// WebGPU's default limit on a texture's side.
const LARGEST_SIDE: u32 = 8192;

pub fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or(format!("expected WIDTHxHEIGHT, each from 1 to {LARGEST_SIDE}"))
}

/// Sparks bounce off the edges of the screen, so their screen keeps its shape.
fn fills_the_screen(settings: &Settings) -> bool {
    settings.scene.key == fluid::INFO.key && fluid::is_sparks(settings)
}

fn default_viewport(settings: &Settings) -> Viewport {
    let whole = Offscreen::viewport(DEFAULT_SIZE);
    if settings.scene.key == fluid::INFO.key
        && fluid::is_liquid(settings)
        && settings.get(common::UI) == Controls::Full
    {
        Viewport { clear_min: TANK_MARGINS[0], clear_max: whole.size - TANK_MARGINS[1], ..whole }
    } else {
        whole
    }
}

/// Points the scene's view at a picture of `size`, and leaves its simulation as it is at [`DEFAULT_SIZE`].
pub fn frame_for(runner: &mut Runner, size: UVec2) {
    runner.scene.resize(&default_viewport(runner.settings()));
    if size == DEFAULT_SIZE || fills_the_screen(runner.settings()) {
        return;
    }
    if let Some(height) = runner.scene_as::<Liquid>().map(|liquid| liquid.sim.size().y) {
        let mut settings = runner.settings().clone();
        settings.set(fluid::params::HEIGHT, height.into());
        runner.configure(&settings);
    }
    runner.scene.resize(&Offscreen::viewport(size));
}

enum Target {
    Gpu(Offscreen),
    Memory(Vec<[u8; 4]>),
}

pub struct Canvas {
    target: Target,
    size: UVec2,
    /// The part in the middle that the scene draws. The rest is black.
    drawn: UVec2,
}

impl Canvas {
    pub fn new(gpu: Option<&Gpu>, settings: &Settings, size: UVec2) -> Self {
        let screen = DEFAULT_SIZE.as_dvec2();
        let fitted = (screen * (size.as_dvec2() / screen).min_element()).round().as_uvec2().max(UVec2::ONE);
        let drawn = if fills_the_screen(settings) { fitted } else { size };
        let target = match gpu {
            Some(gpu) => Target::Gpu(Offscreen::new(gpu, drawn)),
            None => Target::Memory(vec![[0; 4]; drawn.element_product() as usize]),
        };
        Self { target, size, drawn }
    }

    /// Draws the moment of the last step.
    pub fn draw(&mut self, runner: &mut Runner) {
        self.paint(runner, true);
    }

    /// Only lets the trails grow.
    pub fn draw_unseen(&mut self, runner: &mut Runner) {
        self.paint(runner, false);
    }

    fn paint(&mut self, runner: &mut Runner, is_seen: bool) {
        match &mut self.target {
            Target::Gpu(offscreen) => runner.scene.draw(&offscreen.frame()),
            Target::Memory(pixels) => {
                let mut frame = PixelFrame {
                    size: self.drawn,
                    pixels,
                    effects: is_seen,
                    blend: 1.0,
                    elapsed: 1.0 / 60.0,
                };
                if runner.settings().scene.computation != Computation::Game {
                    runner.scene.draw_pixels(&mut frame);
                } else {
                    let density = self.size.as_vec2() / Offscreen::viewport(self.size).size;
                    paint_triangles(&mut frame, runner.scene.triangles(1.0), density);
                }
            }
        }
    }

    /// What was last drawn, with the link to `settings`.
    pub fn write_png(&self, out: &mut dyn Write, settings: &Settings) -> std::io::Result<()> {
        let (size, corner) = (self.size, (self.size - self.drawn) / 2);
        let pixels = match &self.target {
            Target::Gpu(offscreen) => offscreen.pixels(),
            Target::Memory(pixels) => pixels.clone(),
        };
        let mut opaque = vec![[0; 3]; size.element_product() as usize];
        for (y, row) in (corner.y..).zip(pixels.chunks(self.drawn.x as usize)) {
            for (pixel, [red, green, blue, _]) in
                opaque[(y * size.x + corner.x) as usize..].iter_mut().zip(row)
            {
                *pixel = [*red, *green, *blue];
            }
        }
        let mut encoder = png::Encoder::new(out, size.x, size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.add_text_chunk(link::PNG_KEYWORD.into(), link::write(settings))?;
        Ok(encoder.write_header()?.write_image_data(opaque.as_flattened())?)
    }
}
