//! The jump that every run starts with, which a builder does not expect.

use glam::Vec2;

use crate::scenes::dash::game::Body;
use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::rules::{Button, Player};
use crate::scenes::dash::solver::can_survive;

/// The jump, and what it takes to rise above a spike after landing.
const TICKS: u32 = 76 + 14;

pub struct Opening {
    /// The centre after each number of ticks, until the player lands or crashes.
    pub path: Vec<Vec2>,
    /// Whether every run ends in this jump or just after it.
    pub is_fatal: bool,
}

impl Opening {
    pub const ADVICE: &str = "Every run starts with the dotted jump: give it room to land.";

    pub(super) fn of(course: &Course) -> Self {
        let mut player = Player::start(course);
        let mut path = vec![Body::centre_of(&player)];
        let mut tick = player.step(course, Button::TAP);
        let is_fatal = tick.crashed || can_survive(course, player, TICKS) == Some(false);
        while !tick.crashed && !tick.grounded && player.tick < TICKS {
            path.push(Body::centre_of(&player));
            tick = player.step(course, Button::UP);
        }
        Self { path, is_fatal }
    }
}
