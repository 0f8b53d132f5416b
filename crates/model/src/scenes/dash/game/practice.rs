//! Checkpoints, dropped by hand or by themselves, and places to start from in mid-level.

use crate::scenes::dash::level::Kind;
use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::rules::{Button, HIGHEST, Player, from_grid};
use crate::scenes::dash::solver::can_survive;

/// Ticks between automatic checkpoints, at least.
const SPACING: u32 = 240;
/// From a checkpoint, no press is needed for this long. People react in about 30. Ticks.
const REACTION: u32 = 48;
/// And the solver finds a way on for this long after that. Ticks.
const LOOK_AHEAD: u32 = 180;
/// Ticks between the places that the solver is asked about.
const TRY_EVERY: u32 = 6;
/// A checkpoint is only kept once the run has outlived it by this long. Ticks.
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
        let is_due = player.tick >= self.kept.last().map_or(0, |last| last.tick) + SPACING
            && player.tick.is_multiple_of(TRY_EVERY);
        match self.candidate {
            Some(candidate) if player.tick >= candidate.tick + PROBATION => {
                self.add(candidate);
                return true;
            }
            None if is_due && (grounded || player.flying) && leaves_time(course, player) => {
                self.candidate = Some(player)
            }
            _ => {}
        }
        false
    }

    /// The last place, on the floor or on a block, at or before `x` that leaves time to react.
    /// Before an obstacle that cannot be passed, it is enough not to crash at once.
    pub fn place_before(course: &Course, x: i32) -> Player {
        let mut player = Player::start(course);
        if x < player.x + player.speed {
            return player;
        }
        let mut run_up = Vec::new();
        while player.x + player.speed <= x.min(course.finish - 1) {
            player.coast(course);
            // Only the last stretch is worth trying.
            if x.min(course.finish) - player.x < player.speed * SPACING as i32 {
                run_up.push(Player { height: 0, rise: 0, ..player });
            }
        }
        let row = from_grid(Kind::Block.size().1) as usize;
        let places = run_up.iter().rev().step_by(TRY_EVERY as usize).flat_map(|&floor| {
            let stands = |mut place: Player| place.step(course, Button::UP).grounded;
            (0..HIGHEST)
                .step_by(row)
                .map(move |height| Player { height, ..floor })
                .filter(move |place| stands(*place))
        });
        let fair = places.clone().find(|place| leaves_time(course, *place));
        let calm = || places.clone().find(|place| after_reacting(course, *place).is_some());
        fair.or_else(calm).unwrap_or(run_up[run_up.len() - 1])
    }
}

/// Where a player who has yet to react gets to, if not into a crash.
fn after_reacting(course: &Course, player: Player) -> Option<Player> {
    let mut player = Player { unspent_press: None, ..player };
    (0..REACTION).all(|_| !player.step(course, Button::UP).crashed).then_some(player)
}

fn leaves_time(course: &Course, player: Player) -> bool {
    after_reacting(course, player)
        .is_some_and(|late| late.x >= course.finish || can_survive(course, late, LOOK_AHEAD) == Some(true))
}
