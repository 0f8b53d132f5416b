//! Finds out whether a level can be won, and how exactly it must be played, by running the real
//! rules. It works in slices of counted work, so it never holds up a frame and always gives the
//! same answer.

mod search;
mod sweep;

use std::rc::Rc;

use search::{Ending, Search};
use sweep::Sweep;

use super::presses::Presses;
use super::rules::Player;
use super::rules::course::Course;

/// Work is counted in simulated ticks, roughly.
pub const BUDGET: u64 = 200_000_000;
/// Ticks. Nobody would call a wider window tight.
pub const WIDEST_WINDOW: u32 = 48;
/// The window that is tried as soon as a way is known, and that every built-in level allows.
pub const FAIR_WINDOW: u32 = 8;
/// A wider window is given up after this much work without headway, or this many ticks of retreat.
const PATIENCE: u64 = 6_000_000;
const LONGEST_RETREAT: u32 = 360;
/// The work of a question that must be answered within a frame: a millisecond or two.
const QUICK_BUDGET: u64 = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// Each in the middle of its window.
    pub presses: Presses,
    /// All presses and releases but the start may fall anywhere within this many ticks, at once.
    /// That is proven, but a plan with a wider window may have been missed.
    pub window: u32,
    /// The tick of the press that kept the window from being wider.
    pub tightest: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Winnable(Solution),
    /// With the player who got furthest.
    Impossible(Player),
    /// Neither a way nor a proof was found. With the player who got furthest.
    OutOfBudget(Player),
}

enum Phase {
    Search(Search),
    Sweep(Sweep, Player),
    Done(Verdict),
}

pub struct Solver {
    course: Rc<Course>,
    phase: Phase,
    budget: u64,
    spent: u64,
    best: Option<Solution>,
    /// The narrowest window that has failed, and the tick that it got to.
    too_wide: Option<(u32, u32)>,
}

impl Solver {
    pub fn new(course: Rc<Course>, budget: u64) -> Self {
        let phase = Phase::Search(Search::new(&course, 1, false));
        Self { course, phase, budget, spent: 0, best: None, too_wide: None }
    }

    pub fn solve(course: Rc<Course>, budget: u64) -> Verdict {
        let mut solver = Self::new(course, budget);
        loop {
            if let Some(verdict) = solver.work(budget) {
                return verdict.clone();
            }
        }
    }

    /// Works for about `slice`. Returns the verdict once there is one.
    pub fn work(&mut self, slice: u64) -> Option<&Verdict> {
        let until = self.spent + slice.max(1);
        while self.spent < until && !matches!(self.phase, Phase::Done(_)) {
            if let Some(next) = self.advance() {
                self.phase = next;
            }
        }
        if let Phase::Done(verdict) = &self.phase { Some(verdict) } else { None }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether a way has been found, and only its timing is still being measured.
    pub fn has_won(&self) -> bool {
        self.best.is_some()
    }

    /// Takes the smallest step. Returns the phase to go on to, if this one is over.
    fn advance(&mut self) -> Option<Phase> {
        let course = &self.course;
        let is_spent = self.spent >= self.budget;
        match &mut self.phase {
            Phase::Done(_) => None,
            Phase::Sweep(_, furthest) if is_spent => Some(Phase::Done(Verdict::OutOfBudget(*furthest))),
            Phase::Sweep(sweep, furthest) => {
                let all_crashed = sweep.advance(course);
                self.spent += std::mem::take(&mut sweep.work);
                Some(match all_crashed? {
                    true => Phase::Done(Verdict::Impossible(*furthest)),
                    false => Phase::Search(Search::new(course, 1, true)),
                })
            }
            Phase::Search(search) if is_spent => {
                let verdict =
                    self.best.take().map_or(Verdict::OutOfBudget(search.furthest.0), Verdict::Winnable);
                Some(Phase::Done(verdict))
            }
            Phase::Search(search) => {
                let before = search.work;
                let ending = search.advance(course);
                self.spent += search.work - before;
                let (window, (furthest, work_then)) = (search.window, search.furthest);
                let is_stuck = search.work - work_then > PATIENCE || search.retreat() > LONGEST_RETREAT;
                match ending {
                    Some(Ending::Won(presses)) => {
                        self.best = Some(Solution { presses, window, tightest: None })
                    }
                    Some(Ending::Exhausted) if window == 1 => {
                        // Running is searched in full, but flight only if the search was exact.
                        return Some(match Sweep::before(course, furthest.tick).filter(|_| !search.exact) {
                            Some(sweep) => Phase::Sweep(sweep, furthest),
                            None => Phase::Done(Verdict::Impossible(furthest)),
                        });
                    }
                    None if window == 1 || !is_stuck => return None,
                    _ => self.too_wide = Some((window, furthest.tick)),
                }
                self.widen()
            }
        }
    }

    /// Doubles the window until that fails, and then halves the gap.
    fn widen(&mut self) -> Option<Phase> {
        let best = self.best.as_mut()?;
        let window = match self.too_wide {
            Some((too_wide, stuck_at)) => {
                let edges = best.presses.0.iter().flat_map(|press| [press.down, press.up]);
                best.tightest = edges.filter(|tick| *tick < stuck_at).max();
                (best.window + too_wide) / 2
            }
            None => (2 * best.window).clamp(FAIR_WINDOW, WIDEST_WINDOW),
        };
        Some(if window == best.window {
            Phase::Done(Verdict::Winnable(best.clone()))
        } else {
            Phase::Search(Search::new(&self.course, window, false))
        })
    }
}

/// Whether some presses keep `player` alive for `ticks` more, or `None` if a quick look cannot tell.
pub fn can_survive(course: &Course, player: Player, ticks: u32) -> Option<bool> {
    let mut search = Search::onwards(player, player.tick + ticks);
    while search.work < QUICK_BUDGET {
        if let Some(ending) = search.advance(course) {
            return Some(matches!(ending, Ending::Won(_)));
        }
    }
    None
}

/// A tick among many objects counts for more, so that a slice is short in any level.
fn cost_of_tick(course: &Course, player: &Player) -> u64 {
    1 + course.indices_near(player.x).len() as u64 / 4
}
