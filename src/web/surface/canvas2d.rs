//! Paints a scene's triangles where there is no WebGPU.
//!
//! Filling triangles one by one would be slow, and would show seams. So each fan of triangles is
//! filled as one outline, and so are fans of one colour that follow on from each other. A fan may
//! fade from its first corner, which is painted radially, or from its first edge.

use freefall::pacer::Quality;
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use freefall_model::vertex::Vertex;
use glam::{DVec2, Vec2};
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::{Surface, new_canvas, resize};

type Triangle = [Vertex; 3];

/// Making a style costs more than filling a shape with it, so two to this power of them are kept.
const STYLE_BITS: u32 = 11;

// web-sys would copy a colour's text out of wasm on every use.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = CanvasRenderingContext2d)]
    type Context;

    #[wasm_bindgen(method, setter = fillStyle)]
    fn set_style(this: &Context, style: &JsValue);
}

/// One colour if both are the same, and otherwise a fade from the origin to a distance of 1.
#[derive(Clone, Copy, PartialEq)]
struct Style {
    colours: [u32; 2],
    is_radial: bool,
}

pub struct Canvas2d {
    canvas: HtmlCanvasElement,
    context: Context,
    /// Each has one place that it can be in, and takes that from any other.
    styles: Vec<Option<(Style, JsValue)>>,
    density: DVec2,
}

impl Surface for Canvas2d {
    fn canvas(&self) -> &HtmlCanvasElement {
        &self.canvas
    }

    fn draw(&mut self, runner: &mut Runner, viewport: &Viewport, quality: Quality, _: f32) {
        resize(&self.canvas, quality.pixels);
        let blend = runner.blend();
        self.paint(runner.scene.triangles(blend), quality.pixels.as_vec2() / viewport.size);
    }
}

impl Canvas2d {
    pub fn new() -> Self {
        let canvas = new_canvas();
        let context = canvas.get_context("2d").ok().flatten().expect("a new canvas has a 2D context");
        Self {
            canvas,
            context: context.unchecked_into(),
            styles: vec![None; 1 << STYLE_BITS],
            density: DVec2::ONE,
        }
    }

    /// `density` is canvas pixels per CSS pixel.
    fn paint(&mut self, vertices: &[Vertex], density: Vec2) {
        self.density = density.as_dvec2();
        let mut in_use = None;
        for shape in vertices.as_chunks().0.chunk_by(|one, next| is_fanned(one, next) || is_joined(one, next))
        {
            let [first, second, third] = shape[0].map(|corner| u32::from_be_bytes(corner.colour));
            let style = Style { colours: [first, third], is_radial: first != second };
            if in_use.replace(style) != Some(style) {
                self.choose(style);
            }
            if let Some([from, to]) = upright_rectangle(shape).filter(|_| first == third) {
                let (corner, size) = (self.point(from), self.point(to) - self.point(from));
                self.context.fill_rect(corner.x, corner.y, size.x, size.y);
                continue;
            }
            self.outline(shape);
            if first == third { self.context.fill() } else { self.fill_fading(&shape[0], style) }
        }
    }

    fn point(&self, vertex: Vertex) -> DVec2 {
        vertex.position.as_dvec2() * self.density
    }

    /// Each triangle adds one corner: on the way out if the next is fanned, and otherwise on the way back.
    fn outline(&self, shape: &[Triangle]) {
        let line_to = |corner: Vertex| {
            let point = self.point(corner);
            self.context.line_to(point.x, point.y);
        };
        // On an empty path, the first line is a move.
        self.context.begin_path();
        line_to(shape[0][0]);
        line_to(shape[0][1]);
        let pairs = shape.windows(2);
        pairs.clone().filter(|pair| is_fanned(&pair[0], &pair[1])).for_each(|pair| line_to(pair[0][2]));
        line_to(shape[shape.len() - 1][2]);
        pairs.rev().filter(|pair| !is_fanned(&pair[0], &pair[1])).for_each(|pair| line_to(pair[0][2]));
    }

    /// A transform set after the outline moves only the fade.
    fn fill_fading(&self, triangle: &Triangle, style: Style) {
        let [start, second, third] = triangle.map(|corner| self.point(corner));
        let reach = if style.is_radial {
            // To the circle that fits inside the fan's rim.
            second.midpoint(third) - start
        } else {
            let across = (second - start).perp().normalize_or_zero();
            across * across.dot(third - start)
        };
        self.context
            .set_transform(reach.x, reach.y, -reach.y, reach.x, start.x, start.y)
            .expect("it cannot fail");
        self.context.fill();
        self.context.reset_transform().expect("it cannot fail");
    }

    fn choose(&mut self, style: Style) {
        let hash = style
            .colours
            .iter()
            .fold(0u32, |hash, colour| (hash.rotate_left(13) ^ colour).wrapping_mul(0x9e37_79b9));
        let place = &mut self.styles[(hash >> (u32::BITS - STYLE_BITS)) as usize];
        place.take_if(|(kept, _)| *kept != style);
        let (_, made) =
            place.get_or_insert_with(|| (style, make(&self.context, style).expect("the style is valid")));
        self.context.set_style(made);
    }
}

fn make(context: &Context, style: Style) -> Result<JsValue, JsValue> {
    let [from, to] = style.colours.map(|colour| format!("#{colour:08x}"));
    if from == to {
        return Ok(from.into());
    }
    let gradient = if style.is_radial {
        context.create_radial_gradient(0.0, 0.0, 0.0, 0.0, 0.0, 1.0)?
    } else {
        context.create_linear_gradient(0.0, 0.0, 1.0, 0.0)
    };
    gradient.add_color_stop(0.0, &from)?;
    gradient.add_color_stop(1.0, &to)?;
    Ok(gradient.into())
}

/// Two opposite corners, for a shape that takes one call and needs no outline.
fn upright_rectangle(shape: &[Triangle]) -> Option<[Vertex; 2]> {
    let &[[first, second, third], [.., fourth]] = shape else { return None };
    let (from, to) = (first.position, third.position);
    ([second.position, fourth.position] == [Vec2::new(to.x, from.y), Vec2::new(from.x, to.y)])
        .then_some([first, third])
}

fn is_fanned(one: &Triangle, next: &Triangle) -> bool {
    next[0] == one[0] && next[1] == one[2]
}

/// As two quadrilaterals of a strip are.
fn is_joined(one: &Triangle, next: &Triangle) -> bool {
    next[0] == one[2] && next[1] == one[1] && [one[0], next[2]].iter().all(|far| far.colour == next[0].colour)
}
