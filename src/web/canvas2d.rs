//! Paints a scene's triangles where there is no WebGPU.
//!
//! Filling triangles one by one would be slow, and would show seams. So each fan of triangles is
//! filled as one outline, and so are fans of one colour that follow on from each other. A fan may
//! fade from its first corner, which is painted radially, or from its first edge.

use freefall::render::Vertex;
use glam::{DVec2, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{CanvasGradient, CanvasRenderingContext2d, HtmlCanvasElement};

type Triangle = [Vertex; 3];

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
        let context = &self.context;
        context.set_transform(density.x.into(), 0.0, 0.0, density.y.into(), 0.0, 0.0).expect("it is finite");
        let mut style = None;
        for shape in vertices.as_chunks().0.chunk_by(|one, next| is_fanned(one, next) || is_joined(one, next))
        {
            let [first, second, third] = shape[0];
            if first.colour != third.colour {
                context.set_fill_style_canvas_gradient(&self.gradient(first, second, third));
                style = None;
            } else if style.replace(first.colour) != Some(first.colour) {
                context.set_fill_style_str(&css(first.colour));
            }
            context.begin_path();
            shape.chunk_by(is_fanned).for_each(|fan| self.outline(fan));
            context.fill();
        }
    }

    fn outline(&self, fan: &[Triangle]) {
        let [start, next, _] = fan[0].map(point);
        self.context.move_to(start.x, start.y);
        self.context.line_to(next.x, next.y);
        for corner in fan.iter().map(|triangle| point(triangle[2])) {
            self.context.line_to(corner.x, corner.y);
        }
    }

    fn gradient(&self, first: Vertex, second: Vertex, third: Vertex) -> CanvasGradient {
        let (start, edge) = (point(first), point(second) - point(first));
        let gradient = if first.colour == second.colour {
            let across = edge.perp().normalize_or_zero();
            let end = start + across * across.dot(point(third) - start);
            self.context.create_linear_gradient(start.x, start.y, end.x, end.y)
        } else {
            // The circle that fits inside the fan's rim.
            let radius = point(second).midpoint(point(third)).distance(start);
            self.context
                .create_radial_gradient(start.x, start.y, 0.0, start.x, start.y, radius)
                .expect("it is finite")
        };
        for (offset, corner) in [(0.0, first), (1.0, third)] {
            gradient.add_color_stop(offset, &css(corner.colour)).expect("the colour is valid");
        }
        gradient
    }
}

fn is_fanned(one: &Triangle, next: &Triangle) -> bool {
    next[0] == one[0] && next[1] == one[2]
}

/// As two quadrilaterals of a strip are.
fn is_joined(one: &Triangle, next: &Triangle) -> bool {
    next[0] == one[2] && next[1] == one[1] && [one[0], next[2]].iter().all(|far| far.colour == next[0].colour)
}

fn point(vertex: Vertex) -> DVec2 {
    vertex.position.as_dvec2()
}

fn css(colour: [u8; 4]) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour))
}
