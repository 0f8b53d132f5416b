//! The blocks, balls and boxes that are put into a tank, and their [marks](super::super::marks) in a link:
//!
//! - `k` x, z, length, height, width: a block that stands on the floor
//! - `o` x, y, z, diameter, kg/m³: a ball, where it is dropped
//! - `b` x, y, z, length, height, width, kg/m³, degrees about z: a box, likewise

use glam::{Vec3, vec3};

use crate::scenes::fluid::marks::{self, LIGHTEST, metres, millimetres};

/// A tank keeps the other solids for its own.
pub const MOST_THINGS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Block,
    Ball,
    Box,
}

/// Metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    pub kind: Kind,
    pub centre: Vec3,
    pub size: Vec3,
    /// kg/m³. A block has none.
    pub density: f32,
    /// About z.
    pub degrees: f32,
}

impl Thing {
    /// It stands on the floor, with its middle at `x` and `z`.
    pub fn block(x: f32, z: f32, size: Vec3) -> Self {
        Self { kind: Kind::Block, centre: vec3(x, size.y / 2.0, z), size, density: 0.0, degrees: 0.0 }
    }

    /// The nearest that a link can hold.
    pub fn snapped(self) -> Self {
        let snapped = |lengths: Vec3| lengths.map(|length| metres(millimetres(length)));
        let (centre, size) = (snapped(self.centre), snapped(self.size));
        match self.kind {
            Kind::Block => Self::block(centre.x, centre.z, size),
            _ => Self { centre, size, density: self.density.round(), ..self },
        }
    }

    fn of_mark(letter: &str, numbers: &[u16]) -> Option<Self> {
        let lengths = |lengths: [u16; 3]| Vec3::from(lengths.map(metres));
        let (kind, centre, size, density, degrees) = match (letter, numbers) {
            ("k", &[x, z, length, height, width]) => {
                let size = lengths([length, height, width]);
                return (size.min_element() > 0.0).then(|| Self::block(metres(x), metres(z), size));
            }
            ("o", &[x, y, z, diameter, density]) => (Kind::Ball, [x, y, z], [diameter; 3], density, 0),
            ("b", &[x, y, z, length, height, width, density, degrees @ ..=360]) => {
                (Kind::Box, [x, y, z], [length, height, width], density, degrees)
            }
            _ => return None,
        };
        let (centre, size) = (lengths(centre), lengths(size));
        let thing = Self { kind, centre, size, density: density.into(), degrees: degrees.into() };
        (size.min_element() > 0.0 && density >= LIGHTEST).then_some(thing)
    }
}

pub fn parse(text: &str) -> Result<Vec<Thing>, String> {
    let mut things = Vec::new();
    marks::read(text, "a block, a ball or a box", &mut |letter, numbers| {
        Thing::of_mark(letter, numbers).map(|thing| things.push(thing))
    })?;
    match things.len() {
        ..=MOST_THINGS => Ok(things),
        _ => Err(format!("it is past the limit of {MOST_THINGS} blocks, balls and boxes")),
    }
}

/// As [`parse`] reads it.
pub fn write(things: &[Thing]) -> String {
    let mut text = String::from(if things.is_empty() { "" } else { marks::VERSION });
    for thing in things {
        let [[x, y, z], [length, height, width]] =
            [thing.centre, thing.size].map(|lengths| lengths.to_array().map(millimetres));
        let (density, degrees) = (thing.density as u16, thing.degrees as u16);
        text += &match thing.kind {
            Kind::Block => format!("k{x},{z},{length},{height},{width}"),
            Kind::Ball => format!("o{x},{y},{z},{length},{density}"),
            Kind::Box => format!("b{x},{y},{z},{length},{height},{width},{density},{degrees}"),
        };
    }
    text
}
