//! A 2D canvas that shows a picture made in software, for the CPU engine where there is no WebGL 2.

use freefall::pacer::Quality;
use freefall::render::PixelFrame;
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::{Surface, new_canvas, resize, webgl};
use crate::web::dom;

/// The page's own thread fills each of them.
const MOST_PIXELS: f32 = 1024.0 * 640.0;
/// How long it stands in for a lost WebGL context before that is tried again. Seconds.
const STAND_IN: f64 = 2.0;

pub struct Pixels {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    pixels: Vec<[u8; 4]>,
    opened: f64,
}

impl Pixels {
    pub fn new() -> Self {
        let canvas = new_canvas();
        let context = canvas.get_context("2d").ok().flatten().expect("a new canvas has a 2D context");
        Self { canvas, context: context.unchecked_into(), pixels: Vec::new(), opened: dom::now() }
    }
}

impl Surface for Pixels {
    fn canvas(&self) -> &HtmlCanvasElement {
        &self.canvas
    }

    fn most_pixels(&self) -> f32 {
        MOST_PIXELS
    }

    fn draw(&mut self, runner: &mut Runner, _: &Viewport, quality: Quality, elapsed: f32) {
        let (size, blend) = (quality.pixels, runner.blend());
        resize(&self.canvas, size);
        self.pixels.resize(size.element_product() as usize, [0; 4]);
        runner.scene.draw_pixels(&mut PixelFrame {
            size,
            pixels: &mut self.pixels,
            effects: false,
            blend,
            elapsed,
        });
        ImageData::new_with_u8_clamped_array(Clamped(self.pixels.as_flattened()), size.x)
            .and_then(|image| self.context.put_image_data(&image, 0.0, 0.0))
            .expect("the rows are whole");
    }

    fn is_spent(&self) -> bool {
        webgl::may_return() && dom::now() - self.opened > STAND_IN
    }
}
