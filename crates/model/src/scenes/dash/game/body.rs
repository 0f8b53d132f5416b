//! A player with what it takes to draw one between ticks.

use std::collections::VecDeque;
use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::scenes::dash::TICKS_PER_SECOND;
use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::rules::{Button, Player, SIZE, Tick, in_units};

/// Radians a second, in the air.
const SPIN: f32 = 3.9;

pub struct Body {
    pub now: Player,
    pub thrusting: bool,
    /// The centre on each of the latest ticks, newest first.
    pub trail: VecDeque<Vec2>,
    /// Anticlockwise, before and after the last tick.
    angles: [f32; 2],
}

impl Body {
    pub const TRAIL_TICKS: usize = 48;

    pub fn new(player: Player) -> Self {
        Self { now: player, thrusting: false, trail: [Self::centre_of(&player); 2].into(), angles: [0.0; 2] }
    }

    pub fn centre_of(player: &Player) -> Vec2 {
        Vec2::new(in_units(player.x), in_units(player.y() + SIZE / 2))
    }

    pub fn step(&mut self, course: &Course, button: Button) -> Tick {
        let tick = self.now.step(course, button);
        self.thrusting = self.now.flying && button != Button::UP;
        self.trail.truncate(Self::TRAIL_TICKS);
        self.trail.push_front(Self::centre_of(&self.now));

        let up = if self.now.flipped { -1.0 } else { 1.0 };
        let angle = self.angles[1];
        self.angles = if self.now.flying {
            [angle, up * 0.6 * self.now.rise as f32 / self.now.speed as f32]
        } else if tick.grounded {
            // A square looks the same after any quarter turn, so it takes the short way to upright.
            [angle - (angle / FRAC_PI_2).round() * FRAC_PI_2, 0.0]
        } else {
            [angle, angle - up * SPIN / TICKS_PER_SECOND as f32]
        };
        tick
    }

    /// The centre, `blend` of the way through the last tick.
    pub fn centre(&self, blend: f32) -> Vec2 {
        self.trail[1].lerp(self.trail[0], blend)
    }

    pub fn angle(&self, blend: f32) -> f32 {
        self.angles[0] + (self.angles[1] - self.angles[0]) * blend
    }
}
