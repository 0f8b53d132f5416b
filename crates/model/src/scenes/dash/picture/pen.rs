//! Shapes in world units, as triangles on the screen.
//!
//! Every shape is a fan with one colour, or with two that fade from its first corner or from its
//! first edge. Canvas 2D can paint each of those with a single fill.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Mat2, Vec2, vec2};

use crate::scenes::dash::camera::Camera;
use crate::scenes::dash::colour::Colour;
use crate::vertex::Vertex;

pub struct Pen<'a> {
    pub camera: Camera,
    pub vertices: &'a mut Vec<Vertex>,
}

impl Pen<'_> {
    fn vertex(&self, point: Vec2, colour: Colour) -> Vertex {
        Vertex { position: self.camera.to_screen(point), colour: colour.0 }
    }

    /// The first `leading` points take the first colour.
    fn fan(&mut self, points: &mut dyn Iterator<Item = Vec2>, leading: usize, colours: [Colour; 2]) {
        let mut spoke = [self.vertex(Vec2::ZERO, colours[0]); 2];
        for (index, point) in points.enumerate() {
            let next = self.vertex(point, colours[usize::from(index >= leading)]);
            if index >= 2 {
                self.vertices.extend_from_slice(&[spoke[0], spoke[1], next]);
            }
            spoke[index.min(1)] = next;
        }
    }

    /// Every corner must be in sight of the first.
    pub fn polygon(&mut self, corners: &[Vec2], colour: Colour) {
        self.fade(corners, colour, colour);
    }

    /// From the first edge to the corner, or the parallel edge, that faces it.
    pub fn fade(&mut self, corners: &[Vec2], from: Colour, to: Colour) {
        let Camera { min, max, .. } = self.camera;
        if corners.iter().any(|corner| corner.x > min.x) && corners.iter().any(|corner| corner.x < max.x) {
            self.fan(&mut corners.iter().copied(), 2, [from, to]);
        }
    }

    pub fn rect(&mut self, min: Vec2, max: Vec2, colour: Colour) {
        self.fade_along_y(min, max, colour, colour);
    }

    pub fn fade_along_y(&mut self, start: Vec2, end: Vec2, from: Colour, to: Colour) {
        self.fade(&[start, vec2(end.x, start.y), end, vec2(start.x, end.y)], from, to);
    }

    pub fn fade_along_x(&mut self, start: Vec2, end: Vec2, from: Colour, to: Colour) {
        self.fade(&[start, vec2(start.x, end.y), end, vec2(end.x, start.y)], from, to);
    }

    /// Across the whole screen, between two heights.
    pub fn band(&mut self, heights: [f32; 2], from: Colour, to: Colour) {
        self.fade_along_y(vec2(self.camera.min.x, heights[0]), vec2(self.camera.max.x, heights[1]), from, to);
    }

    /// `spoke` leads from the centre to a corner.
    pub fn square(&mut self, centre: Vec2, spoke: Vec2, colour: Colour) {
        self.polygon(&[spoke, spoke.perp(), -spoke, -spoke.perp()].map(|spoke| centre + spoke), colour);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.polygon(&[from - side, to - side, to + side, from + side], colour);
    }

    /// A band along `points`, whose width goes from the first of `widths` to the second.
    pub fn ribbon(&mut self, points: &[Vec2], widths: [f32; 2], colour: Colour) {
        let last = points.len().saturating_sub(1);
        let across = |index: usize| {
            let heading =
                (points[(index + 1).min(last)] - points[index.saturating_sub(1)]).normalize_or_zero();
            let width = widths[0] + (widths[1] - widths[0]) * index as f32 / last as f32;
            [-0.5, 0.5].map(|side| points[index] + heading.perp() * width * side)
        };
        self.strip(&mut (0..points.len()).map(across), colour);
    }

    fn strip(&mut self, rungs: &mut dyn Iterator<Item = [Vec2; 2]>, colour: Colour) {
        let Some(mut before) = rungs.next() else { return };
        for rung in rungs {
            self.polygon(&[before[0], before[1], rung[1], rung[0]], colour);
            before = rung;
        }
    }

    /// Enough directions through `angles` for a curve of `radius` to look smooth, with both ends.
    pub fn directions(&self, radius: f32, angles: Range<f32>) -> impl Iterator<Item = Vec2> + use<> {
        let sweep = angles.end - angles.start;
        let sides = ((radius * self.camera.scale).sqrt() * sweep.abs() * 0.8).ceil().max(3.0);
        let turn = Vec2::from_angle(sweep / sides);
        std::iter::successors(Some(Vec2::from_angle(angles.start)), move |last| Some(turn.rotate(*last)))
            .take(sides as usize + 1)
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let rim = self.directions(radius, 0.0..TAU).skip(1);
        self.fan(&mut rim.map(|direction| centre + direction * radius), 0, [colour; 2]);
    }

    /// Light that fades to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        if !self.camera.sees(centre.x, radius) {
            return;
        }
        // The rim is invisible, so it can be coarse.
        let rim = self.directions(radius / 8.0, 0.0..TAU).map(|direction| centre + direction * radius);
        self.fan(&mut std::iter::once(centre).chain(rim), 1, [colour, colour.faded(0.0)]);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Colour) {
        self.arc(centre, Mat2::IDENTITY, [radius - width / 2.0, radius + width / 2.0], 0.0..TAU, colour);
    }

    /// Part of a ring, which `shape` squashes and turns.
    pub fn arc(&mut self, centre: Vec2, shape: Mat2, radii: [f32; 2], angles: Range<f32>, colour: Colour) {
        let directions = self.directions(radii[1], angles);
        self.strip(
            &mut directions.map(|direction| radii.map(|radius| centre + shape * direction * radius)),
            colour,
        );
    }
}

/// As CSS writes it.
impl std::fmt::Display for Colour {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "#{:08x}", u32::from_be_bytes(self.0))
    }
}
