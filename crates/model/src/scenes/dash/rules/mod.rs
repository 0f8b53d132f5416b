//! One tick of the game, as a pure function of the player, the course and the button.
//!
//! Lengths are whole numbers of 1/12,000 unit, in which the rules' constants are exact. Every
//! machine therefore plays the same run, and the solver can tell that two routes have met.

pub mod course;

use self::course::Course;
use super::level;
use super::level::{GRID, Kind, Object};
use crate::scenes::dash::TICKS_PER_SECOND;

pub const UNIT: i32 = 12_000;

/// Rounds down, which changes no inclusive comparison between whole numbers.
pub const fn length(units: f64) -> i32 {
    (units * UNIT as f64 + 1e-6) as i32
}

const fn per_tick(units_per_second: f64) -> i32 {
    length(units_per_second / TICKS_PER_SECOND as f64)
}

pub const fn from_grid(points: i32) -> i32 {
    points * (UNIT / GRID)
}

pub fn in_units(length: i32) -> f32 {
    length as f32 / UNIT as f32
}

pub const START: i32 = length(3.1);
pub const SIZE: i32 = length(0.72);
pub const SPEED: i32 = per_tick(5.15);
/// What a tick takes from `rise`. Thrust adds as much, so flight stays on multiples of it.
pub const GRAVITY: i32 = per_tick(36.0 / TICKS_PER_SECOND as f64);
pub const FASTEST_FLIGHT: i32 = per_tick(5.4);
/// The `height` at which the head touches the far side.
pub const HIGHEST: i32 = CEILING - SIZE;
/// The whole ticks that cover 80 ms.
pub const PRESS_KEPT_TICKS: u8 = 10;

const CEILING: i32 = from_grid(level::CEILING);
const HALF_WIDTH: i32 = length(0.34 * 0.72);
const JUMP: i32 = per_tick(11.5);
const PAD_JUMP: i32 = per_tick(14.0);
const GROUND_REACH: i32 = length(0.03);
const BLOCK_REACH: i32 = length(0.04);
const LEDGE: i32 = length(0.03);
const PAD_REACH: i32 = length(0.12);
const ORB_REACH: i64 = length(0.95) as i64;
const SPIKE_WIDTH: i32 = length(0.78);
const SPIKE_KILLS: i32 = length(0.72 * 0.92);

pub fn speed_of(portal: Kind) -> Option<i32> {
    match portal {
        Kind::Slow => Some(per_tick(4.2)),
        Kind::Normal => Some(SPEED),
        Kind::Fast => Some(per_tick(6.6)),
        _ => None,
    }
}

/// The one button during one tick. A quick tap is `pressed` without being `held`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Button {
    pub pressed: bool,
    pub held: bool,
}

impl Button {
    pub const UP: Self = Self { pressed: false, held: false };
    pub const TAP: Self = Self { pressed: true, held: false };
}

/// What happened during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tick {
    pub crashed: bool,
    pub finished: bool,
    pub grounded: bool,
    pub jumped: bool,
    /// The orb, pad or portal that acted on the player.
    pub touched: Option<Object>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Player {
    /// From the feet to the floor, which is the ceiling while `flipped`.
    pub height: i32,
    /// Away from that floor, per tick.
    pub rise: i32,
    /// Ticks since the press that has not caused a jump yet.
    pub unspent_press: Option<u8>,
    /// Orbs before this index are spent.
    pub next_orb: u16,
    /// Ticks finished.
    pub tick: u32,
    /// The centre.
    pub x: i32,
    pub speed: i32,
    pub flipped: bool,
    pub flying: bool,
}

impl Player {
    pub fn start(course: &Course) -> Self {
        let mut player = Self {
            height: 0,
            rise: 0,
            unspent_press: None,
            next_orb: 0,
            tick: 0,
            x: START,
            speed: SPEED,
            flipped: false,
            flying: false,
        };
        player.cross_portals(course.between(0, START), 0);
        Self { height: 0, ..player }
    }

    /// The lower edge above the ground.
    pub fn y(&self) -> i32 {
        if self.flipped { HIGHEST - self.height } else { self.height }
    }

    pub fn step(&mut self, course: &Course, button: Button) -> Tick {
        let mut tick = Tick::default();
        let thrust = self.flying && (button.pressed || button.held);
        self.take_input(course, button, &mut tick);

        let before = *self;
        self.tick += 1;
        self.x += self.speed;
        self.rise += if thrust { GRAVITY } else { -GRAVITY };
        if self.flying {
            self.rise = self.rise.clamp(-FASTEST_FLIGHT, FASTEST_FLIGHT);
        }
        self.height += self.rise;

        let near = course.near(self.x);
        self.meet_solids(near, before.height, &mut tick);
        self.meet_spikes_and_pads(near, &mut tick);
        tick.touched = self.cross_portals(near, before.x).or(tick.touched);
        tick.finished = !tick.crashed && self.x >= course.finish;
        tick
    }

    /// Moves on by a tick, heeding nothing but portals.
    pub fn coast(&mut self, course: &Course) {
        self.tick += 1;
        self.x += self.speed;
        self.cross_portals(course.near(self.x), self.x - self.speed);
    }

    fn take_input(&mut self, course: &Course, button: Button, tick: &mut Tick) {
        let age = if button.pressed { Some(0) } else { self.unspent_press.map(|age| age.saturating_add(1)) };
        self.unspent_press = age.filter(|age| !self.flying && (button.held || *age <= PRESS_KEPT_TICKS));
        if self.flying || !(button.held || self.unspent_press.is_some()) {
            return;
        }
        if self.has_footing(course) {
            tick.jumped = true;
        } else if self.unspent_press.is_some()
            && let Some(orb) = self.orb_in_reach(course)
        {
            self.next_orb = orb as u16 + 1;
            tick.touched = Some(course.level.objects()[orb]);
        } else {
            return;
        }
        self.rise = JUMP;
        self.unspent_press = None;
    }

    fn has_footing(&self, course: &Course) -> bool {
        let stands_on = |object: &Object| {
            self.block_span(object).is_some_and(|(_, top)| (self.height - top).abs() <= BLOCK_REACH)
        };
        self.height <= GROUND_REACH || course.near(self.x).iter().any(stands_on)
    }

    fn orb_in_reach(&self, course: &Course) -> Option<usize> {
        let radius = Kind::Orb.size().0 / 2;
        course.indices_near(self.x).find(|&index| {
            let Object { x, y, kind } = course.level.objects()[index];
            let across = i64::from(from_grid(x + radius) - self.x);
            let up = i64::from(from_grid(y + radius) - self.y() - SIZE / 2);
            kind == Kind::Orb
                && index >= self.next_orb.into()
                && across.pow(2) + up.pow(2) <= ORB_REACH.pow(2)
        })
    }

    fn meet_solids(&mut self, near: &[Object], height_before: i32, tick: &mut Tick) {
        let rise = self.rise;
        if self.height <= 0 || self.height >= HIGHEST {
            tick.grounded = self.height <= 0;
            (self.height, self.rise) = (self.height.clamp(0, HIGHEST), 0);
        }
        for object in near {
            let Some((bottom, top)) = self.block_span(object) else { continue };
            if self.height > top || self.height + SIZE < bottom {
                continue;
            }
            if rise <= 0 && height_before >= top - LEDGE {
                (self.height, self.rise, tick.grounded) = (top, 0, true);
            } else if self.flying && rise >= 0 && height_before + SIZE <= bottom + LEDGE {
                (self.height, self.rise) = (bottom - SIZE, 0);
            } else {
                tick.crashed = true;
            }
        }
    }

    fn meet_spikes_and_pads(&mut self, near: &[Object], tick: &mut Tick) {
        for object in near {
            let base = from_grid(object.y);
            match object.kind {
                Kind::Spike | Kind::HangingSpike if self.overlaps(object, SPIKE_WIDTH) => {
                    let low = if object.kind.hangs() { base - SPIKE_KILLS } else { base };
                    tick.crashed |= (low - SIZE..=low + SPIKE_KILLS).contains(&self.y());
                }
                Kind::Pad | Kind::HangingPad
                    if !self.flying
                        && object.kind.hangs() == self.flipped
                        && self.overlaps(object, from_grid(object.kind.size().0))
                        && (self.height - self.above_floor(base)).abs() <= PAD_REACH =>
                {
                    self.rise = PAD_JUMP;
                    tick.touched = Some(*object);
                }
                _ => {}
            }
        }
    }

    /// Obeys the portals whose middle was passed since `x_before`. Returns the last.
    fn cross_portals(&mut self, near: &[Object], x_before: i32) -> Option<Object> {
        let mut crossed = None;
        for portal in near.iter().filter(|object| object.kind.is_portal()) {
            let middle = from_grid(portal.x + portal.kind.size().0 / 2);
            if middle <= x_before || middle > self.x {
                continue;
            }
            match portal.kind {
                Kind::GravityUp | Kind::GravityDown if self.flipped != (portal.kind == Kind::GravityUp) => {
                    (self.flipped, self.height, self.rise) =
                        (!self.flipped, HIGHEST - self.height, -self.rise / 2);
                }
                Kind::Fly | Kind::Run => self.flying = portal.kind == Kind::Fly,
                other => self.speed = speed_of(other).unwrap_or(self.speed),
            }
            if self.flying {
                // With a countable set of flights, the solver can prove that none gets through.
                self.height -= self.height % GRAVITY;
                self.rise = self.rise.clamp(-FASTEST_FLIGHT, FASTEST_FLIGHT) / GRAVITY * GRAVITY;
            }
            crossed = Some(*portal);
        }
        crossed
    }

    fn overlaps(&self, object: &Object, width: i32) -> bool {
        let left = from_grid(object.x);
        self.x + HALF_WIDTH >= left && self.x - HALF_WIDTH <= left + width
    }

    /// The bottom and top, as the player sees them, of a block in the player's column.
    fn block_span(&self, object: &Object) -> Option<(i32, i32)> {
        let (width, height) = Kind::Block.size();
        (object.kind == Kind::Block && self.overlaps(object, from_grid(width))).then(|| {
            let [one, other] = [object.y, object.y + height].map(|y| self.above_floor(from_grid(y)));
            (one.min(other), one.max(other))
        })
    }

    fn above_floor(&self, y: i32) -> i32 {
        if self.flipped { CEILING - y } else { y }
    }
}
