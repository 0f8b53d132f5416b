//! What a finger or a mouse does to a system: it moves, flings, aims and adds bodies, and lays the ruler.

pub mod forecast;
pub mod history;

use std::collections::VecDeque;

use glam::{DVec2, DVec3};

use super::edit::{Edit, Kind};
use super::layout::Spot;
use super::primary::Orbit;
use super::sight::Sight;
use super::system::{Body, System};
use super::watch::ruler::{End, Ruler};

/// How far from a thing a press still takes it, and how far a tap may travel. Pixels.
const REACH: f64 = 22.0;
const LONGEST_TAP: f64 = 8.0;
/// A pointer's speed is taken over this long. Seconds.
const RECENT: f64 = 0.12;
/// The least speed that flings, and the one that gives the speed of a circular orbit. Pixels a second.
const SLOWEST_FLING: f64 = 350.0;
const CIRCULAR_FLING: f64 = 800.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Add(Kind),
    Ruler,
}

#[derive(Clone, Copy)]
enum Held {
    Body(u32),
    Arrow(u32),
    NewBody(Kind),
    Ruler(End),
}

/// A pointer that is down on something.
pub struct Grip {
    pub pointer: i32,
    /// The view as it was taken hold of. It stands still meanwhile.
    pub sight: Sight,
    held: Held,
    from: DVec2,
    pub at: DVec2,
    has_moved: bool,
    /// Times and pixels, oldest first.
    recent: VecDeque<(f64, DVec2)>,
}

/// The body that a pointer at `pixel` means.
fn spot_at<'a, 'b>(spots: &'a [Spot<'b>], pixel: DVec2) -> Option<&'a Spot<'b>> {
    // Inside a large disc, a small body in front of it wins.
    let gap = |spot: &Spot| {
        spot.pixel.distance(pixel).min(0.6 * REACH + (spot.pixel.distance(pixel) - spot.radius).max(0.0))
    };
    spots.iter().filter(|spot| gap(spot) < REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

fn end_at(sight: &Sight, spots: &[Spot], pixel: DVec2) -> End {
    let free = || End::Place(sight.frame.place(sight.position_at(pixel, sight.frame.origin)));
    spot_at(spots, pixel).map_or_else(free, |spot| End::Body(spot.body.id))
}

impl Grip {
    /// `None` for a press on the empty sky, which is the camera's.
    pub fn take(
        pointer: i32,
        at: DVec2,
        tool: Tool,
        sight: Sight,
        spots: &[Spot],
        chosen: Option<u32>,
    ) -> Option<Self> {
        let under = spot_at(spots, at);
        let handle = spots.iter().find(|spot| Some(spot.body.id) == chosen).filter(|spot| {
            let gap = spot.handle(&sight).distance(at);
            gap < REACH && gap < spot.pixel.distance(at)
        });
        let held = match (tool, handle, under) {
            (Tool::Ruler, ..) => Held::Ruler(end_at(&sight, spots, at)),
            (_, Some(spot), _) => Held::Arrow(spot.body.id),
            (_, _, Some(spot)) => Held::Body(spot.body.id),
            (Tool::Add(kind), ..) => Held::NewBody(kind),
            (Tool::Move, ..) => return None,
        };
        Some(Self { pointer, sight, held, from: at, at, has_moved: false, recent: VecDeque::new() })
    }

    /// Whether time waits for it.
    pub fn holds_time(&self) -> bool {
        !matches!(self.held, Held::Ruler(_))
    }

    /// Told on each move, and on each frame, so that a pointer at rest flings nothing.
    pub fn follow(&mut self, at: DVec2, now: f64) {
        self.at = at;
        self.has_moved |= at.distance(self.from) > LONGEST_TAP;
        while self.recent.get(1).is_some_and(|(time, _)| *time < now - RECENT) {
            self.recent.pop_front();
        }
        self.recent.push_back((now, at));
    }

    /// Pixels a second.
    fn fling(&self) -> Option<DVec2> {
        let ((then, before), (now, at)) = (self.recent.front()?, self.recent.back()?);
        Some((at - before) / (now - then).max(RECENT / 2.0)).filter(|speed| speed.length() > SLOWEST_FLING)
    }

    /// The body that it is on.
    pub fn body(&self) -> Option<u32> {
        if let Held::Body(id) | Held::Arrow(id) = self.held { Some(id) } else { None }
    }

    /// `None` for a tap, which takes the ruler away.
    pub fn ruler(&self, sight: &Sight, spots: &[Spot]) -> Option<Ruler> {
        let Held::Ruler(from) = self.held else { return None };
        self.has_moved.then(|| Ruler { ends: [from, end_at(sight, spots, self.at)] })
    }

    /// What letting go now would do to `system`.
    pub fn edit(&self, system: &System, big_g: f64) -> Option<Edit> {
        let sight = &self.sight;
        let way = |beside: DVec3| sight.position_at(self.at, beside) - sight.position_at(self.from, beside);
        if let Held::NewBody(kind) = self.held {
            let position = sight.position_at(self.from, sight.frame.origin);
            let velocity = self.has_moved.then(|| sight.frame.velocity + way(position) / sight.arrow_time());
            return Some(Edit::Add { kind, position, velocity });
        }
        let body @ &Body { id, position, velocity, .. } =
            system.body(self.body().filter(|_| self.has_moved)?)?;
        if let Held::Arrow(_) = self.held {
            return Some(Edit::Move {
                id,
                position,
                velocity: velocity + way(position) / sight.arrow_time(),
            });
        }
        let moved = Body { position: position + way(position), ..body.clone() };
        let flung = |speed: DVec2| {
            let ahead = sight.position_at(self.at + speed.normalize(), position)
                - sight.position_at(self.at, position);
            let others = System {
                time: 0.0,
                bodies: system.with_mass().filter(|other| other.id != id).cloned().collect(),
            };
            let (base, circular) = Orbit::of(&others, &moved, big_g)
                .map_or((sight.frame.velocity, sight.usual_speed), |orbit| {
                    (orbit.centre.velocity, orbit.circular_speed())
                });
            base + ahead.normalize_or_zero() * circular * speed.length() / CIRCULAR_FLING
        };
        Some(Edit::Move { id, position: moved.position, velocity: self.fling().map_or(velocity, flung) })
    }
}
