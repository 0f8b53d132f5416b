//! The things that are put into the 2D liquid, and their [marks](super::marks) in a link. Each starts with its
//! density in kg/m³.
//!
//! - `o` density, x, y, diameter: a ball
//! - `b` density, x, y, length, height, degrees: a box
//! - `h` density, x, y, length, height: a boat's hull
//! - `p` density, radius, x, y, x, y, …: a line through those points, which is filled if it ends where it starts

use std::fmt::Write;

use glam::{Vec2, vec2};

use super::marks::{self, FARTHEST, LIGHTEST, VERSION, metres, millimetres};

crate::choices! {
    pub enum Shape {
        Ball = ("ball", "Ball"),
        Box = ("box", "Box"),
        Boat = ("boat", "Boat"),
        Drawn = ("drawn", "Draw"),
    }
}

pub const MOST_FLOATS: usize = 8;
/// Of a drawn line.
pub const MOST_POINTS: usize = 24;
/// Its radius. Millimetres.
const WIDEST: u16 = 30;
/// In the order of [`Shape::ALL`].
const LETTERS: &str = "obhp";
/// The right half of a hull, in its length and height.
const HULL: [Vec2; 4] = [vec2(0.24, -0.5), vec2(0.34, -0.41), vec2(0.42, -0.12), vec2(0.5, 0.5)];

/// Where it was put, as a link holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Float {
    pub shape: Shape,
    numbers: Vec<u16>,
}

/// All that lies within `radius` of a line. Metres.
pub struct Figure {
    pub points: Vec<Vec2>,
    pub radius: f32,
    /// Its x axis, along which it is painted.
    pub facing: Vec2,
}

fn in_millimetres(place: Vec2) -> [u16; 2] {
    place.to_array().map(|length| millimetres(length).min(FARTHEST))
}

impl Float {
    /// What a tool of this radius drops.
    pub fn dropped(shape: Shape, density: u16, centre: Vec2, radius: f32) -> Self {
        let (proportions, count) = match shape {
            Shape::Box => (vec2(3.6, 2.2), 6),
            Shape::Boat => (vec2(7.5, 3.0), 5),
            Shape::Ball | Shape::Drawn => (Vec2::splat(2.6), 4),
        };
        let ([x, y], [length, height]) = (in_millimetres(centre), in_millimetres(radius * proportions));
        Self { shape, numbers: [density, x, y, length, height, 0][..count].into() }
    }

    pub fn drawn(density: u16, radius: f32, points: &[Vec2]) -> Self {
        let mut numbers = vec![density, millimetres(radius).clamp(1, WIDEST)];
        numbers.extend(points.iter().flat_map(|point| in_millimetres(*point)));
        Self { shape: Shape::Drawn, numbers }
    }

    /// Adds it to `floats`, a millimetre aside of any that is just the same, so that the two can be told apart.
    pub fn join(mut self, floats: &mut Vec<Self>) {
        while floats.contains(&self) && self.numbers[2] < FARTHEST {
            self.numbers[2] += 1;
        }
        floats.push(self);
    }

    /// kg/m³. A hollow shape's counts the air that it holds.
    pub fn density(&self) -> f32 {
        self.numbers[0].into()
    }

    /// No part is thinner than twice `thinnest`.
    pub fn figure(&self, thinnest: f32) -> Figure {
        let length = |index: usize| metres(self.numbers[index]);
        let pair = |index: usize| vec2(length(index), length(index + 1));
        let mut facing = Vec2::X;
        let (points, radius) = match self.shape {
            Shape::Ball => (vec![pair(1)], (length(3) / 2.0).max(thinnest)),
            Shape::Box => {
                facing = Vec2::from_angle(f32::from(self.numbers[5]).to_radians());
                // A corner needs some radius to have a normal.
                let radius = thinnest / 4.0;
                let half = (pair(3) / 2.0).max(Vec2::splat(thinnest)) - radius;
                let corners = [half, half.with_x(-half.x), -half, half.with_y(-half.y), half];
                (corners.iter().map(|corner| pair(1) + facing.rotate(*corner)).collect(), radius)
            }
            Shape::Boat => {
                let left = HULL.iter().rev().map(|point| point.with_x(-point.x));
                let points = left.chain(HULL).map(|point| pair(1) + point * pair(3));
                (points.collect(), (0.018 * length(3)).clamp(0.0, metres(WIDEST)).max(thinnest))
            }
            Shape::Drawn => ((2..self.numbers.len()).step_by(2).map(pair).collect(), length(1).max(thinnest)),
        };
        Figure { points, radius, facing }
    }

    fn of_mark(letter: &str, numbers: &[u16]) -> Option<Self> {
        let shape = Shape::ALL[LETTERS.find(letter)?];
        let is_sound = match (shape, numbers) {
            (Shape::Ball, &[_, _, _, diameter]) => diameter > 0,
            (Shape::Box, &[_, _, _, length, height, ..=360]) | (Shape::Boat, &[_, _, _, length, height]) => {
                length.min(height) > 0
            }
            (Shape::Drawn, [_, 1..=WIDEST, points @ ..]) => {
                points.len().is_multiple_of(2) && (2..=2 * MOST_POINTS).contains(&points.len())
            }
            _ => false,
        };
        (is_sound && numbers[0] >= LIGHTEST).then(|| Self { shape, numbers: numbers.into() })
    }
}

pub fn parse(text: &str) -> Result<Vec<Float>, String> {
    let mut floats = Vec::new();
    marks::read(text, "a ball, a box, a hull or a drawn shape", &mut |letter, numbers| {
        Float::of_mark(letter, numbers).map(|float| floats.push(float))
    })?;
    match floats.len() {
        ..=MOST_FLOATS => Ok(floats),
        _ => Err(format!("it is past the limit of {MOST_FLOATS} floats")),
    }
}

/// As [`parse`] reads it.
pub fn write(floats: &[Float]) -> String {
    let mut text = String::from(if floats.is_empty() { "" } else { VERSION });
    for Float { shape, numbers } in floats {
        let mut before = char::from(LETTERS.as_bytes()[*shape as usize]);
        for number in numbers {
            _ = write!(text, "{}{number}", std::mem::replace(&mut before, ','));
        }
    }
    text
}

/// The line of a float that is being drawn.
#[derive(Default)]
pub struct Trace(pub Vec<Vec2>);

impl Trace {
    /// Once it is full, the point that bends it least makes way (Visvalingam & Whyatt 1993).
    pub fn extend(&mut self, to: Vec2, spacing: f32) {
        let points = &mut self.0;
        if points.last().is_none_or(|last| last.distance(to) > spacing) {
            points.push(to);
        }
        if points.len() >= MOST_POINTS {
            let bend = |at: usize| (points[at - 1] - points[at]).perp_dot(points[at + 1] - points[at]).abs();
            let least =
                (2..points.len() - 1).fold(1, |least, at| if bend(at) < bend(least) { at } else { least });
            points.remove(least);
        }
    }

    /// Closed, if it ends near its start.
    pub fn finish(self) -> Vec<Vec2> {
        let mut points = self.0;
        if let [first, _, _, .., last] = points[..] {
            let furthest = points.iter().map(|point| point.distance(first)).fold(0.0, f32::max);
            if last.distance(first) < 0.3 * furthest {
                points.push(first);
            }
        }
        points
    }
}
