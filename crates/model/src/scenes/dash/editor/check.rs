//! The solver at work in the editor, and its verdict in words and on the map.

use glam::Vec2;

use super::{Editor, Opening};
use crate::scenes::dash::TICKS_PER_SECOND;
use crate::scenes::dash::game::Body;
use crate::scenes::dash::rules::Player;
use crate::scenes::dash::rules::course::Course;
use crate::scenes::dash::solver::{BUDGET, Solver, Verdict};

/// The solver's work in one frame: several milliseconds.
const SLICE: u64 = 300_000;
/// How far left of a mark the view is put. Units.
const LEAD_IN: f32 = 4.0;

pub enum Check {
    NotRun,
    Running(Box<Solver>),
    Done(Finding),
}

pub struct Finding {
    pub verdict: Verdict,
    /// The solution's centre after each number of ticks.
    pub path: Vec<Vec2>,
    /// The tightest jump, or where the search got no further.
    pub mark: Option<Vec2>,
    pub summary: String,
}

impl Finding {
    fn new(course: &Course, opening: &Opening, verdict: Verdict) -> Self {
        let mut player = Player::start(course);
        let mut path = Vec::new();
        let per_cent = |player: &Player| course.progress(player.x) as u32;
        let (mark, summary) = match &verdict {
            Verdict::Winnable(solution) => {
                let mut tightest = None;
                while player.x < course.finish {
                    path.push(Body::centre_of(&player));
                    tightest = tightest.or((solution.tightest == Some(player.tick)).then_some(player));
                    player.step(course, solution.presses.button(player.tick));
                }
                let ms = solution.window * 1000 / TICKS_PER_SECOND;
                let timing = match &tightest {
                    Some(player) => {
                        format!("The tightest press, at {}%, allows at least {ms}\u{a0}ms.", per_cent(player))
                    }
                    None => format!("Every press allows at least {ms}\u{a0}ms."),
                };
                (tightest, format!("Can be won. {timing}"))
            }
            Verdict::Impossible(player) if opening.is_fatal => {
                (Some(*player), format!("Cannot be won. {}", Opening::ADVICE))
            }
            Verdict::Impossible(player) => (
                Some(*player),
                format!("Cannot be won. Nothing gets past the mark at {}%.", per_cent(player)),
            ),
            Verdict::OutOfBudget(player) => (
                Some(*player),
                format!("Not known. The solver ran out of budget at the mark, at {}%.", per_cent(player)),
            ),
        };
        Self { verdict, path, mark: mark.as_ref().map(Body::centre_of), summary }
    }
}

impl Editor {
    /// Starts the solver, or stops it.
    pub fn toggle_check(&mut self) {
        self.check = match self.check {
            Check::Running(_) => Check::NotRun,
            _ => Check::Running(Box::new(Solver::new(self.course.clone(), BUDGET))),
        };
    }

    /// Gives the solver its share of a frame.
    pub fn poll(&mut self) {
        if let Check::Running(solver) = &mut self.check
            && let Some(verdict) = solver.work(SLICE)
        {
            self.check = Check::Done(Finding::new(&self.course, &self.opening, verdict.clone()));
            if self.gesture.is_none() {
                self.show_mark();
            }
        }
    }

    pub fn finding(&self) -> Option<&Finding> {
        if let Check::Done(finding) = &self.check { Some(finding) } else { None }
    }

    pub fn show_mark(&mut self) {
        if let Some(mark) = self.finding().and_then(|finding| finding.mark) {
            self.scroll_to(mark.x - LEAD_IN);
        }
    }
}
