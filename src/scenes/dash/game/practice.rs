//! Checkpoints, dropped by hand or by themselves, and places to start from in mid-level.

use crate::scenes::dash::course::Course;
use crate::scenes::dash::level::Kind;
use crate::scenes::dash::rules::{Button, HIGHEST, Player, from_grid};

/// Ticks between automatic checkpoints, at least.
const SPACING: u32 = 240;
/// A place must leave this long to react in. Ticks.
const BREATHING_SPACE: u32 = 36;
/// And it is only kept once the run has outlived it by this long, so it is seldom a dead end.
const PROBATION: u32 = 96;

#[derive(Default)]
pub struct Checkpoints {
    pub kept: Vec<Player>,
    candidate: Option<Player>,
}

impl Checkpoints {
    pub fn add(&mut self, player: Player) {
        self.kept.push(Player { unspent_press: None, ..player });
        self.candidate = None;
    }

    pub fn remove_last(&mut self) {
        self.kept.pop();
        self.candidate = None;
    }

    pub fn respawn(&mut self) -> Option<Player> {
        self.candidate = None;
        self.kept.last().copied()
    }

    /// Watches a run, tick by tick. Returns whether that made a checkpoint.
    pub fn follow(&mut self, course: &Course, player: Player, grounded: bool) -> bool {
        let is_due = player.tick >= self.kept.last().map_or(0, |last| last.tick) + SPACING;
        match self.candidate {
            Some(candidate) if player.tick >= candidate.tick + PROBATION => {
                self.add(candidate);
                return true;
            }
            None if is_due && (grounded || player.flying) && is_calm(course, player) => {
                self.candidate = Some(player)
            }
            _ => {}
        }
        false
    }

    /// The last calm place, on the floor or on a block, at or before `x`.
    pub fn place_before(course: &Course, x: i32) -> Player {
        let start = Player::start(course);
        let (mut player, mut found) = (start, start);
        let row = from_grid(Kind::Block.size().1) as usize;
        while player.x + player.speed <= x.min(course.finish - 1) {
            player.coast(course);
            // Only the last stretch is worth trying.
            if x - player.x < player.speed * SPACING as i32 {
                let mut places = (0..HIGHEST).step_by(row).map(|height| Player { height, rise: 0, ..player });
                let stands = |mut place: Player| place.step(course, Button::UP).grounded;
                let calm = places.find(|place| stands(*place) && is_calm(course, *place));
                found = calm.unwrap_or(if found == start { Player { height: 0, ..player } } else { found });
            }
        }
        found
    }
}

fn is_calm(course: &Course, player: Player) -> bool {
    let mut player = Player { unspent_press: None, ..player };
    (0..BREATHING_SPACE).all(|_| !player.step(course, Button::UP).crashed)
}
