//! The walls, sources and drains in a tank, and their [marks](super::marks) in a link. Places are from the
//! tank's lower left corner.
//!
//! - `w` radius, x, y, x, y, …: a wall through those points
//! - `s` radius, x, y, degrees, cm/s, liquid: a source
//! - `d` radius, x, y: a drain

use glam::{Vec2, vec2};

use super::floats::Float;
use super::marks::{self, FARTHEST, VERSION, metres, millimetres};
use super::substance::Substance;
use crate::settings::quoted;

pub const MOST_WALLS: usize = 600;
pub const MOST_FIXTURES: usize = 16;
/// Millimetres.
const WIDEST: u16 = 250;
/// Of a source, in m/s.
pub const FASTEST: f32 = 8.0;

/// A straight piece with round ends. Metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub start: Vec2,
    pub end: Vec2,
    pub radius: f32,
}

/// What a source pours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jet {
    /// m/s.
    pub velocity: Vec2,
    pub liquid: u32,
}

/// A source or, without a jet, a drain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixture {
    pub centre: Vec2,
    pub radius: f32,
    pub jet: Option<Jet>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub walls: Vec<Wall>,
    pub fixtures: Vec<Fixture>,
    /// A link holds these two under keys of their own.
    pub floats: Vec<Float>,
    /// The height of the tank that it was drawn in.
    pub ceiling: Option<f32>,
}

/// The nearest place that a link can hold.
pub fn snapped(place: Vec2) -> Vec2 {
    place.map(|coordinate| metres(millimetres(coordinate).min(FARTHEST)))
}

pub fn snapped_radius(radius: f32) -> f32 {
    metres(millimetres(radius).clamp(1, WIDEST))
}

/// The text of [`Drawing::ceiling`] is whole millimetres, or nothing.
pub fn parse_ceiling(text: &str) -> Result<Option<f32>, String> {
    match text.parse() {
        Ok(height @ 1..=FARTHEST) => Ok(Some(metres(height))),
        _ if text.is_empty() => Ok(None),
        _ => Err(format!("{} is not a whole number of millimetres from 1 to {FARTHEST}", quoted(text))),
    }
}

impl Drawing {
    /// As [`parse_ceiling`] reads it.
    pub fn ceiling_text(&self) -> String {
        self.ceiling.map(|height| millimetres(height).to_string()).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.fixtures.is_empty() && self.floats.is_empty()
    }

    /// An empty drawing has none.
    pub fn set_ceiling(&mut self, height: Option<f32>) {
        self.ceiling = height.filter(|_| !self.is_empty()).map(|height| metres(millimetres(height)));
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut drawing = Self::default();
        marks::read(text, "a wall, a source or a drain", &mut |letter, numbers| {
            drawing.add_mark(letter, numbers)
        })?;
        if drawing.walls.len() > MOST_WALLS || drawing.fixtures.len() > MOST_FIXTURES {
            return Err(format!(
                "it is past the limit of {MOST_WALLS} pieces of wall and {MOST_FIXTURES} sources and drains"
            ));
        }
        Ok(drawing)
    }

    fn add_mark(&mut self, letter: &str, numbers: &[u16]) -> Option<()> {
        let &[radius @ 1..=WIDEST, ref rest @ ..] = numbers else { return None };
        let radius = metres(radius);
        let point = |x, y| vec2(metres(x), metres(y));
        match (letter, rest) {
            ("w", &[x, y]) => self.walls.push(Wall { start: point(x, y), end: point(x, y), radius }),
            ("w", [_, _, _, _, ..]) if rest.len().is_multiple_of(2) => {
                let piece = |ends: &[u16]| Wall {
                    start: point(ends[0], ends[1]),
                    end: point(ends[2], ends[3]),
                    radius,
                };
                self.walls.extend(rest.windows(4).step_by(2).map(piece));
            }
            ("s", &[x, y, degrees @ 0..=360, speed @ 1..=800, liquid])
                if usize::from(liquid) < Substance::ALL.len() =>
            {
                let velocity = Vec2::from_angle(f32::from(degrees).to_radians()) * f32::from(speed) / 100.0;
                let jet = Some(Jet { velocity, liquid: liquid.into() });
                self.fixtures.push(Fixture { centre: point(x, y), radius, jet });
            }
            ("d", &[x, y]) => self.fixtures.push(Fixture { centre: point(x, y), radius, jet: None }),
            _ => return None,
        }
        Some(())
    }

    /// The height of the highest mark.
    pub fn top(&self) -> f32 {
        let walls = self.walls.iter().map(|wall| wall.start.y.max(wall.end.y));
        let floats = self.floats.iter().flat_map(|float| float.figure(0.0).points).map(|point| point.y);
        walls.chain(self.fixtures.iter().map(|fixture| fixture.centre.y)).chain(floats).fold(0.0, f32::max)
    }

    /// Rubs out what lies within `radius` of `centre`. A wall keeps the parts outside.
    pub fn erase(&mut self, centre: Vec2, radius: f32) {
        self.fixtures.retain(|fixture| fixture.centre.distance(centre) > radius + fixture.radius);
        let mut room = MOST_WALLS.saturating_sub(self.walls.len());
        for wall in std::mem::take(&mut self.walls) {
            let mut parts = wall.outside(centre, radius + wall.radius);
            if parts.iter().all(Option::is_some) {
                match room.checked_sub(1) {
                    Some(left) => room = left,
                    None => parts[1] = None,
                }
            }
            self.walls.extend(parts.into_iter().flatten());
        }
    }
}

impl Wall {
    /// The parts before and after the stretch that lies within a circle.
    fn outside(self, centre: Vec2, radius: f32) -> [Option<Wall>; 2] {
        let (direction, length) = (self.end - self.start).normalize_and_length();
        let nearest = direction.dot(centre - self.start);
        // The slack keeps a cut end, once snapped, from being cut again and again.
        let reach = (self.start + direction * nearest.clamp(0.0, length)).distance(centre);
        if reach >= radius - metres(1) {
            return [Some(self), None];
        }
        let half_chord = (radius * radius - direction.perp_dot(centre - self.start).powi(2)).sqrt();
        let at = |along: f32| snapped(self.start + direction * along);
        let (enters, leaves) = (nearest - half_chord, nearest + half_chord);
        [
            (enters > 0.0).then(|| Wall { end: at(enters), ..self }),
            (leaves < length).then(|| Wall { start: at(leaves), ..self }),
        ]
    }
}

impl std::fmt::Display for Drawing {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let point = |place: Vec2| format!(",{},{}", millimetres(place.x), millimetres(place.y));
        if self.walls.len() + self.fixtures.len() > 0 {
            out.write_str(VERSION)?;
        }
        let mut pen = None;
        for wall in &self.walls {
            let is_dot = wall.start == wall.end;
            if is_dot || pen != Some((wall.start, wall.radius)) {
                write!(out, "w{}{}", millimetres(wall.radius), point(wall.start))?;
            }
            if !is_dot {
                out.write_str(&point(wall.end))?;
            }
            pen = (!is_dot).then_some((wall.end, wall.radius));
        }
        for Fixture { centre, radius, jet } in &self.fixtures {
            write!(
                out,
                "{}{}{}",
                if jet.is_some() { 's' } else { 'd' },
                millimetres(*radius),
                point(*centre)
            )?;
            if let Some(Jet { velocity, liquid }) = jet {
                let degrees = (velocity.to_angle().to_degrees().round() as i32).rem_euclid(360);
                write!(out, ",{degrees},{},{liquid}", (velocity.length() * 100.0).round() as u16)?;
            }
        }
        Ok(())
    }
}
