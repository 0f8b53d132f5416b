//! Attempts at one level: starting, crashing, retrying, pausing, practising and keeping score.

mod body;
mod practice;
mod record;

use std::rc::Rc;

pub use body::Body;
pub use practice::Checkpoints;
pub use record::Record;

use super::level::Object;
use super::presses::Presses;
use super::rules::course::Course;
use super::rules::{Button, Player};

/// A press this soon after a crash was meant as a jump. Ticks.
pub const CRASH_GUARD: u32 = 30;
/// The same after the finish, which deserves a look.
pub const FINISH_GUARD: u32 = 90;
/// No flash lasts longer. Ticks.
const FLASH_TICKS: u64 = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Ready,
    Playing,
    Dead,
    Complete,
}

impl State {
    pub fn word(self) -> &'static str {
        ["ready", "playing", "dead", "complete"][self as usize]
    }
}

/// For the page to turn into sound, and to know when to save.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// This game is new, and has yet to be given its [`Record`].
    Opened,
    Started,
    Jumped,
    Touched(Object),
    Checkpoint,
    Crashed,
    Finished,
    RecordChanged,
}

/// What the attempts are for.
pub enum Purpose {
    Score,
    Practice(Checkpoints),
    /// Trying out a draft, perhaps from its middle.
    Trial(Player),
    /// Watching a solution.
    Demo(Presses),
}

pub struct Game {
    pub course: Rc<Course>,
    pub purpose: Purpose,
    pub state: State,
    pub paused: bool,
    /// Since the level was opened, from 1.
    pub attempt: u64,
    pub body: Body,
    /// The best run so far, replayed beside this one.
    pub ghost: Option<(Body, Presses)>,
    pub record: Record,
    /// The record's best progress when this attempt began.
    pub best_before: f64,
    /// The lowest `speed` setting that this attempt has run at. Below 1 it counts as practice.
    pub slowest: f64,
    /// Ticks in every state, which the scenery moves by.
    pub clock: u64,
    /// What was touched lately, with the `clock` of then.
    pub flashes: Vec<(u64, Object)>,
    speed: f64,
    /// The last `attempt` that `record` counts.
    counted: u64,
    /// How many of the record's attempts were in storage when it was last seen.
    stored_attempts: u64,
    state_began: u64,
    presses: Presses,
    /// The button is down only because it resumed the run, so it must not jump.
    resuming: bool,
    events: Vec<Event>,
}

impl Game {
    pub fn new(course: Rc<Course>, purpose: Purpose) -> Self {
        let mut game = Self {
            body: Body::new(Player::start(&course)),
            course,
            purpose,
            state: State::Ready,
            paused: false,
            attempt: 1,
            ghost: None,
            record: Record::default(),
            best_before: 0.0,
            slowest: 1.0,
            speed: 1.0,
            counted: 0,
            stored_attempts: 0,
            clock: 0,
            flashes: Vec::new(),
            state_began: 0,
            presses: Presses::default(),
            resuming: false,
            events: vec![Event::Opened],
        };
        game.return_to_start();
        game
    }

    pub fn step(&mut self, button: Button) {
        self.clock += 1;
        self.flashes.retain(|(then, _)| self.clock - then < FLASH_TICKS);
        self.resuming &= button.held && !button.pressed;
        match self.state {
            State::Playing if !self.paused => self.play(button),
            State::Playing if button.pressed => {
                (self.paused, self.resuming) = (false, true);
                self.play(button);
            }
            State::Ready if button.pressed || matches!(self.purpose, Purpose::Demo(_)) => self.start(button),
            State::Dead | State::Complete if button.pressed && !self.is_guarded() => {
                self.restart();
                self.start(button);
            }
            _ => {}
        }
    }

    /// Gives up this attempt, and waits for the next.
    pub fn restart(&mut self) {
        self.pause();
        if let (State::Complete, Purpose::Practice(checkpoints)) = (self.state, &mut self.purpose) {
            *checkpoints = Checkpoints::default();
        }
        self.attempt += 1;
        self.count_attempts();
        self.return_to_start();
    }

    pub fn pause(&mut self) {
        if self.is_running() {
            self.paused = true;
            self.keep_score();
        }
    }

    /// Pauses a run or carries on with it, or leaves one that has crashed.
    pub fn toggle_pause(&mut self) {
        match self.state {
            State::Dead => self.restart(),
            _ if self.paused => self.paused = false,
            _ => self.pause(),
        }
    }

    pub fn set_practice(&mut self, on: bool) {
        self.pause();
        if self.state != State::Ready {
            self.attempt += 1;
            self.count_attempts();
        }
        self.purpose = if on { Purpose::Practice(Checkpoints::default()) } else { Purpose::Score };
        self.return_to_start();
    }

    /// Follows the `speed` setting.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        match self.state {
            State::Ready => self.slowest = speed,
            State::Playing => self.slowest = self.slowest.min(speed),
            State::Dead | State::Complete => {}
        }
    }

    /// Takes in the stored record, which another tab may have added to, and offers the result to
    /// `store`. Returns whether storage now holds it.
    pub fn sync_record(&mut self, stored: Record, store: impl FnOnce(&Record) -> bool) -> bool {
        let attempts = self.record.attempts + stored.attempts.saturating_sub(self.stored_attempts);
        if stored.best > self.record.best {
            self.best_before = stored.best;
        }
        self.record.merge(Record { attempts, ..stored.clone() });
        let is_stored = self.record == stored || store(&self.record);
        self.stored_attempts = if is_stored { attempts } else { stored.attempts.max(self.stored_attempts) };
        is_stored
    }

    pub fn add_checkpoint(&mut self) {
        if let (State::Playing, Purpose::Practice(checkpoints)) = (self.state, &mut self.purpose) {
            checkpoints.add(self.body.now);
            self.events.push(Event::Checkpoint);
        }
    }

    pub fn remove_checkpoint(&mut self) {
        if let Purpose::Practice(checkpoints) = &mut self.purpose {
            checkpoints.remove_last();
            if self.state == State::Ready {
                self.return_to_start();
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.state == State::Playing && !self.paused
    }

    /// Whether it is too soon after the end of a run for a press to start the next.
    pub fn is_guarded(&self) -> bool {
        match self.state {
            State::Dead => self.ticks_in_state() <= CRASH_GUARD,
            State::Complete => self.ticks_in_state() <= FINISH_GUARD,
            State::Ready | State::Playing => false,
        }
    }

    pub fn ticks_in_state(&self) -> u32 {
        (self.clock - self.state_began) as u32
    }

    pub fn progress(&self) -> f64 {
        let progress = self.course.progress(self.body.now.x);
        // A crash on the finishing tick is no win.
        if self.state == State::Complete { 100.0 } else { progress.min(99.99) }
    }

    /// Since they were last taken.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn enter(&mut self, state: State) {
        (self.state, self.state_began, self.paused) = (state, self.clock, false);
    }

    fn return_to_start(&mut self) {
        let from = match &mut self.purpose {
            Purpose::Practice(checkpoints) => checkpoints.respawn(),
            Purpose::Trial(player) => Some(*player),
            Purpose::Score | Purpose::Demo(_) => None,
        };
        self.body = Body::new(from.unwrap_or_else(|| Player::start(&self.course)));
        (self.ghost, self.slowest) = (None, self.speed);
        self.presses = Presses::default();
        self.enter(State::Ready);
    }

    fn start(&mut self, button: Button) {
        self.enter(State::Playing);
        self.best_before = self.record.best;
        self.resuming = self.body.now.tick > 0;
        self.events.push(Event::Started);
        self.count_attempts();
        if matches!(self.purpose, Purpose::Score) && self.record.best > 0.0 {
            self.ghost = Some((Body::new(self.body.now), self.record.ghost.clone()));
        }
        self.play(button);
    }

    fn play(&mut self, button: Button) {
        let button = match &self.purpose {
            Purpose::Demo(solution) => solution.button(self.body.now.tick),
            _ if self.resuming && !self.body.now.flying => Button::UP,
            _ => button,
        };
        self.presses.record(self.body.now.tick, button);
        let tick = self.body.step(&self.course, button);
        if let Some((ghost, presses)) = &mut self.ghost
            && ghost.step(&self.course, presses.button(ghost.now.tick)).crashed
        {
            self.ghost = None;
        }

        self.events.extend(tick.jumped.then_some(Event::Jumped));
        // A pad acts on two ticks in a row.
        let is_news = |object: &Object| self.flashes.last() != Some(&(self.clock - 1, *object));
        if let Some(object) = tick.touched.filter(is_news) {
            self.flashes.push((self.clock, object));
            self.events.push(Event::Touched(object));
        }
        if tick.crashed || tick.finished {
            self.enter(if tick.crashed { State::Dead } else { State::Complete });
            self.events.push(if tick.crashed { Event::Crashed } else { Event::Finished });
            self.keep_score();
        } else if let Purpose::Practice(checkpoints) = &mut self.purpose
            && checkpoints.follow(&self.course, self.body.now, tick.grounded)
        {
            self.events.push(Event::Checkpoint);
        }
    }

    /// Brings the record up to the attempt on screen.
    fn count_attempts(&mut self) {
        if matches!(self.purpose, Purpose::Score | Purpose::Practice(_)) && self.counted < self.attempt {
            self.record.attempts += self.attempt - std::mem::replace(&mut self.counted, self.attempt);
            self.events.push(Event::RecordChanged);
        }
    }

    fn keep_score(&mut self) {
        let progress = self.progress();
        let is_practice = match self.purpose {
            Purpose::Score => self.slowest < 1.0,
            Purpose::Practice(_) => true,
            Purpose::Trial(_) | Purpose::Demo(_) => return,
        };
        if is_practice && progress > self.record.practised {
            self.record.practised = progress;
        } else if !is_practice && progress > self.record.best {
            (self.record.best, self.record.ghost) = (progress, self.presses.clone());
        } else {
            return;
        }
        self.events.push(Event::RecordChanged);
    }
}
