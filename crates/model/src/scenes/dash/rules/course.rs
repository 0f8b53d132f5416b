//! A level made ready to run on: what is near any place is found at once, however long the level.

use std::ops::Range;

use super::{Player, UNIT, from_grid};
use crate::scenes::dash::TICKS_PER_BEAT;
use crate::scenes::dash::level::{CEILING, GRID, Kind, Level, Object};

/// No object whose left edge is further behind or ahead than this can touch the player.
const BEHIND: i32 = super::length(1.7);
const AHEAD: i32 = super::length(0.7);

/// Nothing this low can throw the player against the ceiling. Grid points.
const LOW: i32 = CEILING - 15 * GRID / 4;

pub struct Course {
    pub level: Level,
    /// The player's `x` that wins.
    pub finish: i32,
    /// The player's `x` on each beat of the music.
    pub beats: Vec<i32>,
    pub top_speed: i32,
    /// Whether the player may get anywhere near the ceiling.
    pub uses_ceiling: bool,
    /// For each whole unit, the index of the first object at or beyond it.
    first: Vec<u16>,
}

impl Course {
    pub fn new(level: Level) -> Self {
        let objects = level.objects();
        let mut index = 0;
        let first = (0..=level.length() / GRID).map(|unit| {
            index += objects[index..].iter().take_while(|object| object.x < unit * GRID).count();
            index as u16
        });
        let mut course = Self {
            first: first.collect(),
            finish: super::START + from_grid(level.length()),
            beats: Vec::new(),
            top_speed: objects
                .iter()
                .filter_map(|object| super::speed_of(object.kind))
                .fold(super::SPEED, i32::max),
            uses_ceiling: objects
                .iter()
                .any(|object| object.y > LOW || matches!(object.kind, Kind::GravityUp | Kind::Fly)),
            level,
        };
        let mut player = Player::start(&course);
        while player.x < course.finish {
            if player.tick.is_multiple_of(TICKS_PER_BEAT) {
                course.beats.push(player.x);
            }
            player.coast(&course);
        }
        course
    }

    /// The indices of all objects whose left edge is from `from` to `to`, and of a few more.
    pub fn indices(&self, from: i32, to: i32) -> Range<usize> {
        let at = |unit: i32| usize::from(self.first[(unit.max(0) as usize).min(self.first.len() - 1)]);
        at(from / UNIT)..at(to / UNIT + 1)
    }

    pub fn between(&self, from: i32, to: i32) -> &[Object] {
        &self.level.objects()[self.indices(from, to)]
    }

    pub fn indices_near(&self, x: i32) -> Range<usize> {
        self.indices(x - BEHIND, x + AHEAD)
    }

    /// All that a player at `x` could touch.
    pub fn near(&self, x: i32) -> &[Object] {
        self.between(x - BEHIND, x + AHEAD)
    }

    /// Per cent of the way to the finish.
    pub fn progress(&self, x: i32) -> f64 {
        (100.0 * f64::from(x - super::START) / f64::from(self.finish - super::START)).clamp(0.0, 100.0)
    }
}
