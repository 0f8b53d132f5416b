//! Paints a scene's triangles where there is no WebGPU.

use freefall::render::Vertex;
use glam::Vec2;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

pub struct Canvas2d {
    context: CanvasRenderingContext2d,
}

impl Canvas2d {
    pub fn new(canvas: &HtmlCanvasElement) -> Self {
        let context = canvas.get_context("2d").ok().flatten().expect("a new canvas has a 2D context");
        Self { context: context.unchecked_into() }
    }

    /// `density` is canvas pixels per CSS pixel.
    pub fn paint(&mut self, vertices: &[Vertex], density: Vec2) {
        for triangle in vertices.chunks_exact(3) {
            let [red, green, blue, alpha] = triangle[0].colour;
            self.context.set_fill_style_str(&format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"));
            self.context.begin_path();
            for corner in triangle {
                let point = (corner.position * density).as_dvec2();
                self.context.line_to(point.x, point.y);
            }
            self.context.fill();
        }
    }
}
