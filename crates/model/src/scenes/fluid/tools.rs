//! What fingers do: brush the liquid, or draw in the tank. Lengths are metres.

use glam::{Vec2, Vec3};

use super::drawing::{
    Drawing, FASTEST, Fixture, Jet, MOST_FIXTURES, MOST_WALLS, Wall, snapped, snapped_radius,
};
use super::floats::Trace;
use crate::scenes::fluid::STEP;

crate::choices! {
    pub enum Tool {
        Stir = ("stir", "Stir"),
        Dye = ("dye", "Dye"),
        Push = ("push", "Push"),
        Pull = ("pull", "Pull"),
        Pour = ("pour", "Pour"),
        Drain = ("drain", "Drain"),
        Wall = ("wall", "Wall"),
        Erase = ("erase", "Erase"),
        Source = ("source", "Tap"),
        Sink = ("sink", "Plughole"),
        Float = ("float", "Float"),
    }
}

/// m/s.
const POURING_SPEED: f32 = 1.0;
/// Dragging a new source this far makes its jet 1 m/s faster.
const DRAG_PER_SPEED: f32 = 0.06;

impl Tool {
    /// At size 1, as a share of the tank's longer side.
    pub fn radius(self) -> f32 {
        match self {
            Tool::Stir => 0.06,
            Tool::Push => 0.1,
            Tool::Pull => 0.16,
            Tool::Dye | Tool::Drain | Tool::Float => 0.04,
            Tool::Erase => 0.025,
            Tool::Pour | Tool::Sink => 0.018,
            Tool::Source => 0.01,
            Tool::Wall => 0.007,
        }
    }

    /// Whether it changes what the liquid is, and not only how it moves.
    pub fn changes_liquid(self) -> bool {
        matches!(self, Tool::Dye | Tool::Pour | Tool::Drain)
    }

    pub fn draws(self) -> bool {
        matches!(self, Tool::Wall | Tool::Erase | Tool::Source | Tool::Sink)
    }

    /// What the right button or Shift does instead.
    pub fn opposite(self) -> Tool {
        match self {
            Tool::Stir | Tool::Push => Tool::Pull,
            Tool::Pull => Tool::Push,
            Tool::Dye => Tool::Stir,
            Tool::Pour => Tool::Drain,
            Tool::Drain => Tool::Pour,
            Tool::Wall | Tool::Source | Tool::Sink | Tool::Float => Tool::Erase,
            Tool::Erase => Tool::Wall,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Stir,
    Push,
    Pull,
    /// A stream of this liquid, as wide as the brush and at its velocity.
    Pour(u32),
    /// The logarithm of a colour.
    Dye(Vec3),
    Drain,
    /// Carries the float of this number.
    Hold(u32),
}

/// Metres and seconds.
#[derive(Clone, Copy)]
pub struct Brush {
    pub action: Action,
    pub centre: Vec2,
    pub radius: f32,
    pub velocity: Vec2,
}

/// A tool as it is set up.
#[derive(Clone, Copy)]
pub struct Kit {
    pub tool: Tool,
    pub radius: f32,
    pub liquid: u32,
    pub dye: Vec3,
}

/// The drawing has no room for another mark.
pub struct DrawingFull;

/// One press, from start to finish.
pub struct Stroke {
    pub pointer: i32,
    pub kit: Kit,
    /// Where the pointer is.
    pub target: Vec2,
    /// A released stroke lasts until the next step, so that even the quickest tap acts.
    pub is_released: bool,
    /// The float that it carries instead of using its tool, and the way from the pointer to that float's centre.
    pub held: Option<(u32, Vec2)>,
    /// Of a float that it draws.
    pub trace: Option<Trace>,
    /// Where the tool last acted.
    at: Vec2,
    /// The wall that it drew last, and the places since that wall's start.
    last_wall: Option<(Wall, Vec<Vec2>)>,
}

impl Stroke {
    pub fn new(pointer: i32, kit: Kit, at: Vec2) -> Self {
        Self { pointer, kit, target: at, is_released: false, held: None, trace: None, at, last_wall: None }
    }

    /// What it does to the liquid in this step. The tool closes half its distance to the pointer,
    /// which turns one event a frame into a steady velocity.
    pub fn brush(&mut self) -> Option<Brush> {
        let Some((float, offset)) = self.held else { return self.advance(0.5) };
        let brush = Brush {
            action: Action::Hold(float),
            centre: self.target + offset,
            radius: 0.0,
            velocity: Vec2::ZERO,
        };
        // Once it is let go, it keeps its speed.
        (!self.is_released).then_some(brush)
    }

    /// What it does while the clock is stopped, all the way to the pointer. Only some tools need no motion.
    pub fn dab(&mut self) -> Option<Brush> {
        matches!(self.kit.tool, Tool::Dye | Tool::Drain).then(|| self.advance(1.0))?
    }

    fn advance(&mut self, share: f32) -> Option<Brush> {
        let action = match self.kit.tool {
            Tool::Stir => Action::Stir,
            Tool::Push => Action::Push,
            Tool::Pull => Action::Pull,
            Tool::Dye => Action::Dye(self.kit.dye),
            Tool::Pour => Action::Pour(self.kit.liquid),
            Tool::Drain => Action::Drain,
            Tool::Wall | Tool::Erase | Tool::Source | Tool::Sink | Tool::Float => return None,
        };
        let moved = (self.target - self.at) * share;
        self.at += moved;
        Some(Brush { action, centre: self.at, radius: self.kit.radius, velocity: moved / STEP })
    }

    /// Brings the drawing up to date with the pointer, in a tank of this size. Outside it, nothing is drawn.
    pub fn draw(&mut self, drawing: &mut Drawing, tank: Vec2, is_first: bool) -> Result<(), DrawingFull> {
        let in_tank = |place: Vec2| snapped(place.clamp(Vec2::ZERO, tank));
        let radius = snapped_radius(self.kit.radius);
        match self.kit.tool {
            Tool::Wall => {
                let from = std::mem::replace(&mut self.at, self.target);
                if let Some([enters, leaves]) = part_within(from, self.target, tank, radius) {
                    if self.last_wall.is_none() {
                        self.extend_wall(drawing, in_tank(enters), radius)?;
                    }
                    self.extend_wall(drawing, in_tank(leaves), radius)?;
                }
                self.last_wall.take_if(|_| !touches(self.target, tank, radius));
            }
            Tool::Erase => {
                let dabs = (2.0 * self.at.distance(self.target) / radius).ceil().clamp(1.0, 200.0);
                for dab in 1..=dabs as u32 {
                    drawing.erase(self.at.lerp(self.target, dab as f32 / dabs), radius);
                }
                self.at = self.target;
            }
            Tool::Source | Tool::Sink if touches(self.at, tank, radius) => {
                let centre = in_tank(self.at);
                let jet = (self.kit.tool == Tool::Source)
                    .then(|| Jet { velocity: self.aim(), liquid: self.kit.liquid });
                let fixture = Fixture { centre, radius, jet };
                let is_full = drawing.fixtures.len() == MOST_FIXTURES;
                match drawing.fixtures.iter_mut().find(|fixture| fixture.centre == centre) {
                    Some(placed) => *placed = fixture,
                    None if !is_first => {}
                    None if is_full => return Err(DrawingFull),
                    None => drawing.fixtures.push(fixture),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A tap makes a source that pours down, and a drag aims it.
    fn aim(&self) -> Vec2 {
        let velocity = (self.target - self.at) / DRAG_PER_SPEED;
        if velocity.length() < 0.3 { Vec2::NEG_Y * POURING_SPEED } else { velocity.clamp_length_max(FASTEST) }
    }

    /// Stretches the last piece for as long as the stroke stays close to it, to keep links short.
    fn extend_wall(&mut self, drawing: &mut Drawing, end: Vec2, radius: f32) -> Result<(), DrawingFull> {
        let mut start = end;
        if let Some((last, passed)) = &mut self.last_wall {
            let direction = (end - last.start).normalize_or_zero();
            let length = end.distance(last.start);
            let is_close = |place: &Vec2| {
                let offset = *place - last.start;
                (direction * direction.dot(offset).clamp(0.0, length)).distance(offset)
                    < 0.25 * radius + 0.001
            };
            if let Some(drawn) = drawing.walls.iter_mut().rfind(|wall| *wall == last)
                && passed.iter().all(is_close)
            {
                passed.push(end);
                (drawn.end, last.end) = (end, end);
                return Ok(());
            }
            start = last.end;
        }
        if drawing.walls.len() == MOST_WALLS {
            return Err(DrawingFull);
        }
        let wall = Wall { start, end, radius };
        drawing.walls.push(wall);
        self.last_wall = Some((wall, vec![end]));
        Ok(())
    }
}

/// Whether a tool of this radius reaches into a tank of this size.
pub fn touches(place: Vec2, tank: Vec2, radius: f32) -> bool {
    place.clamp(Vec2::splat(-radius), tank + radius) == place
}

/// The ends of the stretch of a line along which a tool [`touches`] the tank.
fn part_within(from: Vec2, to: Vec2, tank: Vec2, radius: f32) -> Option<[Vec2; 2]> {
    // Along an axis on which it does not move, these are infinite.
    let [low, high] = [Vec2::splat(-radius), tank + radius].map(|side| (side - from) / (to - from));
    let (enters, leaves) = (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
    (enters <= leaves).then(|| [enters, leaves].map(|share| from.lerp(to, share)))
}

/// A poured stream falls with gravity, and is thrown by the hand that pours it.
pub fn poured_velocity(hand: Vec2, gravity: Vec2) -> Vec2 {
    gravity.normalize_or(Vec2::NEG_Y) * POURING_SPEED + (0.5 * hand).clamp_length_max(0.9 * POURING_SPEED)
}
