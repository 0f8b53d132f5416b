//! The game as the HUD sees it.

use freefall_model::scenes::dash::Status;
use freefall_model::scenes::dash::game::{Purpose, State};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Score,
    Practice,
    Trial,
    Demo,
}

/// What the HUD shows that seldom changes.
#[derive(Clone, Default, PartialEq)]
pub struct Play {
    pub title: String,
    pub built_in: Option<usize>,
    pub mode: Mode,
    pub state: State,
    pub paused: bool,
    pub is_guarded: bool,
    pub is_editing: bool,
    pub attempt: u64,
    /// Whole per cent.
    pub best: u32,
    pub is_new_best: bool,
    /// Whole per cent, after a crash.
    pub crashed_at: u32,
    /// Whole per cent, in a trial run.
    pub tried_from: u32,
    /// The `speed` setting that keeps this run from setting a best.
    pub slowed_to: Option<f64>,
}

impl Play {
    pub fn of(dash: &Status) -> Self {
        let Status { game, is_editing, .. } = *dash;
        Self {
            title: game.course.level.title().into(),
            built_in: dash.built_in,
            mode: match game.purpose {
                Purpose::Score => Mode::Score,
                Purpose::Practice(_) => Mode::Practice,
                Purpose::Trial(_) => Mode::Trial,
                Purpose::Demo(_) => Mode::Demo,
            },
            state: game.state,
            paused: game.paused,
            is_guarded: game.is_guarded(),
            is_editing,
            attempt: game.attempt,
            best: game.record.best as u32,
            is_new_best: game.record.best as u32 > game.best_before as u32,
            crashed_at: if game.state == State::Dead { game.progress() as u32 } else { 0 },
            tried_from: match game.purpose {
                Purpose::Trial(from) => game.course.progress(from.x) as u32,
                _ => 0,
            },
            slowed_to: (game.slowest < 1.0 && matches!(game.purpose, Purpose::Score)).then_some(game.slowest),
        }
    }

    /// Whether a touch is likely meant as a jump or a retry, so that menus should keep away.
    pub fn is_busy(&self) -> bool {
        self.is_guarded || self.state == State::Dead || (self.state == State::Playing && !self.paused)
    }
}
