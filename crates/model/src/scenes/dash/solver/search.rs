//! A depth-first search for presses that win however each falls within its window.
//!
//! A route carries every player that the timings so far could have led to, and ends when any of
//! them crashes. Landing makes them one again. Judging each press with the others held fixed
//! would be cheaper, but would pass plans whose errors add up.

use std::ops::Range;

use crate::scenes::dash::presses::{Press, Presses};
use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::rules::{Button, FASTEST_FLIGHT, GRAVITY, PRESS_KEPT_TICKS, Player, length};

/// A route that spreads into more players than this is given up.
const MOST_PLAYERS: usize = 1500;
const MOST_FLYING_PLAYERS: usize = 300;
/// The work that remembering a route counts for, so that the budget bounds memory too.
const COST_OF_MEMORY: u64 = 64;
/// Unless the search is exact, flights this close count as the same, and turn only this often.
const SAME_HEIGHT: i32 = length(0.1);
const SAME_RISE: i32 = 4 * GRAVITY;
const TICKS_PER_TURN: u32 = 4;

/// Height, rise, next orb and button.
type State = (i32, i32, u16, u8);

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Tap,
    Hold,
    Release,
}

#[derive(Clone)]
struct Route {
    /// All on the same tick, and so at the same `x` and under the same portals.
    players: Vec<Player>,
    held: bool,
    /// How much of [`Search::acts`] leads here.
    acts: usize,
}

pub enum Ending {
    Won(Presses),
    Exhausted,
}

pub struct Search {
    /// Ticks.
    pub window: u32,
    /// Whether every flight is tried.
    pub exact: bool,
    /// The player who got furthest, and the `work` done by then.
    pub furthest: (Player, u64),
    /// Roughly, ticks simulated.
    pub work: u64,
    /// The tick that the search starts on, and one that it is enough to reach.
    ticks: Range<u32>,
    route: Option<Route>,
    /// Routes that waited, and have yet to try acting.
    forks: Vec<Route>,
    /// Each with the first tick of its window.
    acts: Vec<(u32, Act)>,
    /// For each tick, the states that routes have forked in, sorted, with the least spread of each.
    seen: Vec<Vec<(State, i32)>>,
    finished: bool,
}

impl Search {
    pub fn new(course: &Course, window: u32, exact: bool) -> Self {
        let start = Player::start(course);
        let mut search = Self { window, exact, route: None, ..Self::onwards(start, u32::MAX) };
        // The press that starts the run has no window: it is what the others are timed from.
        let mut players = vec![start];
        if search.step(course, &mut players, Button::TAP) {
            search.route = Some(Route { players, held: false, acts: 0 });
        }
        search
    }

    /// A search from mid-run for any way to the finish, or to `last_tick`.
    pub fn onwards(player: Player, last_tick: u32) -> Self {
        Self {
            window: 1,
            exact: false,
            furthest: (player, 0),
            work: 0,
            ticks: player.tick..last_tick,
            route: Some(Route { players: vec![player], held: false, acts: 0 }),
            forks: Vec::new(),
            acts: Vec::new(),
            seen: Vec::new(),
            finished: false,
        }
    }

    /// How many ticks the search has retreated from the furthest it got.
    pub fn retreat(&self) -> u32 {
        self.forks.last().map_or(0, |fork| self.furthest.0.tick.saturating_sub(fork.players[0].tick))
    }

    /// Follows the present route for a tick, or turns back to the last fork.
    pub fn advance(&mut self, course: &Course) -> Option<Ending> {
        self.route = match self.route.take() {
            Some(route) if self.finished => return Some(Ending::Won(self.plan(&route))),
            Some(route) => self.wait(course, route),
            None => match self.forks.pop() {
                Some(fork) => self.act(course, fork),
                None => return Some(Ending::Exhausted),
            },
        };
        self.finished &= self.route.is_some();
        None
    }

    fn wait(&mut self, course: &Course, mut route: Route) -> Option<Route> {
        if route.held && !route.players[0].flying {
            return self.act(course, route);
        }
        if self.is_fork(course, &route.players) {
            self.work += COST_OF_MEMORY;
            if !self.is_new(&route) {
                return None;
            }
            self.forks.push(route.clone());
        }
        let alive = self.step(course, &mut route.players, Button { pressed: false, held: route.held });
        alive.then(|| merged(route))
    }

    /// Taps, starts a hold or ends one, on each tick of the window in turn.
    fn act(&mut self, course: &Course, Route { players: mut waiting, held, acts }: Route) -> Option<Route> {
        let Player { tick, flying, .. } = waiting[0];
        let act = if held {
            Act::Release
        } else if flying {
            Act::Hold
        } else {
            Act::Tap
        };
        self.acts.truncate(acts);
        self.acts.push((tick, act));
        let mut route = Route { players: Vec::new(), held: act == Act::Hold, acts: acts + 1 };
        if self.window == 1 && held && !flying {
            // Letting go takes no time, so that a tap can follow on this very tick.
            return Some(Route { players: waiting, ..route });
        }
        for left in (0..self.window).rev() {
            let mut acting = waiting.clone();
            let alive = self.step(course, &mut acting, Button { pressed: !held, held: route.held })
                && self.step(course, &mut route.players, Button { pressed: false, held: route.held })
                && (left == 0 || self.step(course, &mut waiting, Button { pressed: false, held }));
            route.players.extend(acting);
            route = merged(route);
            if !alive || route.players.len() > if flying { MOST_FLYING_PLAYERS } else { MOST_PLAYERS } {
                return None;
            }
        }
        Some(route)
    }

    /// Returns whether all survive.
    fn step(&mut self, course: &Course, players: &mut [Player], button: Button) -> bool {
        for player in players.iter_mut().filter(|player| player.x < course.finish) {
            self.work += super::cost_of_tick(course, player);
            let tick = player.step(course, button);
            if player.tick > self.furthest.0.tick {
                self.furthest = (*player, self.work);
            }
            if tick.crashed {
                return false;
            }
            self.finished |= tick.finished || player.tick >= self.ticks.end;
        }
        true
    }

    /// Whether acting now could make any difference.
    fn is_fork(&mut self, course: &Course, players: &[Player]) -> bool {
        let mut player = players[0];
        if player.flying {
            // Turning before the last turn has played out would spread the players ever further.
            let is_settled = |other: &Player| other.rise == 0 || other.rise.abs() == FASTEST_FLIGHT;
            let is_due = self.exact || player.tick.is_multiple_of(TICKS_PER_TURN);
            return is_due && (self.window == 1 || players.iter().all(is_settled));
        }
        // With no window to fill, an early press adds nothing to one made on time.
        let patience = if self.window == 1 { 0 } else { PRESS_KEPT_TICKS };
        (0..=patience).any(|age| {
            self.work += super::cost_of_tick(course, &player);
            player.step(course, if age == 0 { Button::TAP } else { Button::UP });
            player.unspent_press.is_none()
        })
    }

    /// Whether no route has forked here with the same lowest player and as little spread. With a
    /// window of one there is no spread, so nothing that could win is passed over.
    fn is_new(&mut self, route: &Route) -> bool {
        let (lowest, highest) = (route.players[0], route.players[route.players.len() - 1]);
        let (state, spread) = if lowest.flying && !self.exact {
            let state =
                (lowest.height / SAME_HEIGHT, lowest.rise.div_euclid(SAME_RISE), 0, route.held.into());
            (state, (highest.height - lowest.height) / SAME_HEIGHT)
        } else {
            let button = lowest.unspent_press.map_or(route.held.into(), |age| age.saturating_add(2));
            ((lowest.height, lowest.rise, lowest.next_orb, button), route.players.len() as i32)
        };
        let tick = (lowest.tick - self.ticks.start) as usize;
        self.seen.resize_with(self.seen.len().max(tick + 1), Vec::new);
        let seen = &mut self.seen[tick];
        match seen.binary_search_by_key(&state, |(state, _)| *state) {
            Ok(index) if seen[index].1 <= spread => return false,
            Ok(index) => seen[index].1 = spread,
            Err(index) => seen.insert(index, (state, spread)),
        }
        true
    }

    /// The route's presses, each in the middle of its window.
    fn plan(&self, route: &Route) -> Presses {
        let mut presses = vec![Press { down: 0, up: 0 }];
        for &(first, act) in &self.acts[..route.acts] {
            let tick = first + (self.window - 1) / 2;
            match (act, presses.last_mut()) {
                (Act::Release, Some(hold)) => hold.up = tick,
                (Act::Hold, _) => presses.push(Press { down: tick, up: route.players[0].tick + self.window }),
                _ => presses.push(Press { down: tick, up: tick }),
            }
        }
        Presses(presses)
    }
}

fn merged(mut route: Route) -> Route {
    route.players.sort_unstable();
    route.players.dedup();
    route
}
