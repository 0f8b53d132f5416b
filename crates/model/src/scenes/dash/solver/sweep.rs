//! Proves that no flight gets past a place. There are too many flights to follow from the start
//! of a level, so this starts shortly before the place from every state there is, reachable or not.

use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::rules::{Button, FASTEST_FLIGHT, GRAVITY, HIGHEST, Player};

/// Ticks before the place, and after it.
const RUN_UP: u32 = 100;
const RUN_OUT: u32 = 40;
const PLAYERS_AT_A_TIME: usize = 256;
const HEIGHTS: i32 = HIGHEST / GRAVITY + 1;
const RISES: i32 = 2 * FASTEST_FLIGHT / GRAVITY + 1;

pub struct Sweep {
    pub work: u64,
    last_tick: u32,
    players: Vec<Player>,
    survivors: Vec<Player>,
    /// Which heights and rises are among the flying survivors.
    taken: Vec<bool>,
}

impl Sweep {
    /// `None` if nobody flies before `tick`.
    pub fn before(course: &Course, tick: u32) -> Option<Self> {
        let mut player = Player::start(course);
        let mut from = None;
        while player.tick < tick {
            if player.flying && (from.is_none() || player.tick + RUN_UP <= tick) {
                from = Some(player);
            }
            player.coast(course);
        }
        let from = from?;
        let state = |index: i32| Player {
            height: index / RISES * GRAVITY,
            rise: index % RISES * GRAVITY - FASTEST_FLIGHT,
            ..from
        };
        Some(Self {
            work: 0,
            last_tick: tick + RUN_OUT,
            players: (0..HEIGHTS * RISES).map(state).collect(),
            survivors: Vec::new(),
            taken: vec![false; (HEIGHTS * RISES) as usize],
        })
    }

    /// Does a little more. In the end, says whether everyone crashed.
    pub fn advance(&mut self, course: &Course) -> Option<bool> {
        for player in self.players.split_off(self.players.len().saturating_sub(PLAYERS_AT_A_TIME)) {
            for button in [Button::UP, Button::TAP] {
                let mut next = player;
                self.work += super::cost_of_tick(course, &next);
                let tick = next.step(course, button);
                if tick.finished || next.tick > self.last_tick {
                    return Some(false);
                }
                // A tap that did nothing at once is covered by a later one.
                if !tick.crashed && (next.flying || next.unspent_press.is_none()) {
                    self.keep(next);
                }
            }
        }
        if self.players.is_empty() {
            if self.survivors.first().is_some_and(|player| !player.flying) {
                self.work += 4 * self.survivors.len() as u64;
                self.survivors.sort_unstable();
                self.survivors.dedup();
            } else {
                self.taken.fill(false);
            }
            std::mem::swap(&mut self.players, &mut self.survivors);
        }
        self.players.is_empty().then_some(true)
    }

    fn keep(&mut self, player: Player) {
        if player.flying {
            let index = player.height / GRAVITY * RISES + (player.rise + FASTEST_FLIGHT) / GRAVITY;
            if std::mem::replace(&mut self.taken[index as usize], true) {
                return;
            }
            self.survivors.push(Player { next_orb: 0, ..player });
        } else {
            self.survivors.push(player);
        }
    }
}
