//! Decides, on each refresh of the screen, how many steps to take and whether and how finely to draw.
//! It is told the time, so it is the same in the page and in tests.

use freefall_model::engine::{Processor, Readout};
use freefall_model::governor::Governor;
use freefall_model::input::{Input, Viewport};
use freefall_model::settings::{Computation, Pacing};
use glam::{UVec2, Vec2};

use crate::runner::Runner;

/// Start-up work gets this much of each frame. Seconds, as are the others.
const PREPARE_BUDGET: f64 = 0.010;
const POLISH_AFTER: f64 = 0.3;
/// A longer gap between refreshes means that the tab was hidden.
const HIDDEN_GAP: f64 = 3.0;
/// The most that a scene in real time catches up on.
const LONGEST_BACKLOG: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    pub pixels: UVec2,
    pub effects: bool,
}

pub trait Screen {
    /// For a viewport of `size`, at `scale` of the best density.
    fn pixels_for(&self, size: Vec2, scale: f32) -> UVec2;

    fn is_compiling(&self) -> bool;

    /// Has the scene make what it needs to draw. Returns whether the pipelines for that are ready.
    fn fit(&self, runner: &mut Runner, quality: Quality) -> bool;

    /// `elapsed` is the seconds since the last frame.
    fn draw(&mut self, runner: &mut Runner, viewport: &Viewport, quality: Quality, elapsed: f32);

    /// How many frames have been reported finished since this was last asked.
    fn take_finished(&mut self) -> u32;
}

/// What is known of the present run.
#[derive(Default)]
struct Run {
    is_ready: bool,
    /// Single steps that were asked for, and wait for room.
    owed_steps: u32,
    /// Since the last frame.
    steps: u32,
    needs_drawing: bool,
    is_still: bool,
    is_polished: bool,
    /// When the last frame was drawn, and on how many pixels.
    drawn: Option<(f64, UVec2)>,
    is_pictured: bool,
}

pub struct Pacer {
    pub governor: Governor,
    viewport: Viewport,
    last_refresh: f64,
    run: Run,
}

impl Pacer {
    pub fn new(viewport: Viewport, report_delay: f64) -> Self {
        Self { governor: Governor::new(report_delay), viewport, last_refresh: 0.0, run: Run::default() }
    }

    /// For each new run, before anything else.
    pub fn begin(&mut self, runner: &mut Runner, screen: &impl Screen) {
        self.run = Run { needs_drawing: true, ..Run::default() };
        self.governor.restart((runner.settings().scene.steps_per_second / 60.0).ceil() as u32);
        runner.scene.resize(&self.viewport);
        // The picture's pipelines then compile beside the simulation's.
        screen.fit(runner, self.quality(screen));
    }

    pub fn resize(&mut self, runner: &mut Runner, viewport: Viewport) {
        if viewport != self.viewport && viewport.size.min_element() > 0.0 {
            self.viewport = viewport;
            runner.scene.resize(&viewport);
            self.redraw();
        }
    }

    pub fn input(&mut self, runner: &mut Runner, time: f64, input: Input) {
        self.run.needs_drawing |= runner.input(time, input);
    }

    pub fn redraw(&mut self) {
        self.run.needs_drawing = true;
    }

    /// Does a frame's share of the start-up work. Returns the fraction done, or `None` once the scene is ready.
    pub fn prepare(&mut self, runner: &mut Runner, clock: impl Fn() -> f64) -> Option<f32> {
        if self.run.is_ready {
            return None;
        }
        let deadline = clock() + PREPARE_BUDGET;
        let mut done = runner.scene.prepare();
        while done.is_some() && clock() < deadline {
            // No progress means that the scene is waiting for something else.
            let before = std::mem::replace(&mut done, runner.scene.prepare());
            if before == done {
                break;
            }
        }
        self.run.is_ready = done.is_none();
        done
    }

    /// Steps and draws a scene that is ready, with `single_steps` besides those that are due. Returns whether it drew.
    pub fn refresh(
        &mut self,
        runner: &mut Runner,
        screen: &mut impl Screen,
        now: f64,
        single_steps: u32,
    ) -> bool {
        self.run.owed_steps += single_steps;
        self.run.needs_drawing |=
            self.run.owed_steps > 0 || runner.rate() > 0.0 || runner.scene.is_animating();
        self.run.is_still = !self.run.needs_drawing;
        // Steps in a worker, or within a budget of their own, cannot hold up a frame. The scene's room limits them.
        let steps_apart = runner.processor() == Some(Processor::Cpu)
            || runner.settings().scene.computation == Computation::Exact;
        self.inform_governor(screen, now, if steps_apart { 0.0 } else { runner.rate() });

        let can_draw = self.governor.has_room() && self.viewport.size.min_element() > 0.0;
        let most_steps = match runner.settings().scene.pacing {
            _ if screen.is_compiling() => return false,
            Pacing::RealTime => (LONGEST_BACKLOG * runner.rate()).ceil() as u32,
            Pacing::Adaptive if steps_apart => u32::MAX,
            Pacing::Adaptive if can_draw => self.governor.most_steps(),
            Pacing::Adaptive => return false,
        };
        for _ in 0..std::mem::take(&mut self.run.owed_steps) {
            runner.step();
        }
        self.run.steps += runner.advance(now, most_steps);

        let (last_drawn, last_pixels) = self.run.drawn.unwrap_or_default();
        // A picture that stands still is worth one frame at full quality, unless that would wipe its trails.
        self.run.is_polished = self.run.is_still
            && !runner.scene.has_trails()
            && (self.run.is_polished || now - last_drawn > POLISH_AFTER);
        let quality = self.quality(screen);
        if !can_draw || (self.run.is_still && quality.pixels == last_pixels) {
            return false;
        }
        self.run.needs_drawing = !screen.fit(runner, quality);
        if self.run.needs_drawing {
            return false;
        }
        screen.draw(runner, &self.viewport, quality, (now - last_drawn).min(0.1) as f32);
        self.run.drawn = Some((now, quality.pixels));
        self.governor.frame_sent(std::mem::take(&mut self.run.steps));
        true
    }

    fn inform_governor(&mut self, screen: &mut impl Screen, now: f64, rate: f64) {
        let finished = screen.take_finished();
        self.governor.frames_finished(finished);
        self.run.is_pictured |= finished > 0 && self.has_drawn();
        if self.run.is_still || screen.is_compiling() || now - self.last_refresh > HIDDEN_GAP {
            self.governor.rest();
        }
        self.last_refresh = now;
        self.governor.refresh(now, rate);
    }

    fn quality(&self, screen: &impl Screen) -> Quality {
        let scale = if self.run.is_polished { 1.0 } else { self.governor.pixel_scale() };
        Quality {
            pixels: screen.pixels_for(self.viewport.size, scale),
            effects: self.governor.effects() || self.run.is_polished,
        }
    }

    /// Whether a frame of this run has been sent.
    pub fn has_drawn(&self) -> bool {
        self.run.drawn.is_some()
    }

    /// Whether one has been finished too.
    pub fn is_pictured(&self) -> bool {
        self.run.is_pictured
    }

    /// The runner's, with the frame rate and the speed achieved.
    pub fn readouts(&self, runner: &Runner) -> Vec<(&'static str, Readout)> {
        let measured = |figure: f64| Readout::Number(if self.run.is_still { 0.0 } else { figure });
        let speed = self.governor.steps_per_second() / runner.settings().scene.steps_per_second;
        let mut readouts = runner.readouts();
        readouts.extend([("fps", measured(self.governor.fps())), ("speed", measured(speed))]);
        readouts
    }
}
