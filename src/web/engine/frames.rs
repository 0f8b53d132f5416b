//! One frame: follow the settings, pass on input, step, draw, and tell the components.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use freefall::fallback::{Features, Fitted};
use freefall::runner::Runner;
use freefall::scene::Host;
use freefall_model::engine::Readout;
use freefall_model::governor::Governor;
use freefall_model::input::{Input, Viewport};
use freefall_model::settings::{Settings, Value};
use glam::UVec2;
use leptos::prelude::*;

use super::checker::Checker;
use super::count_offer::offer_count;
use super::screen::Screen;
use super::start;
use crate::web::outage::Outage;
use crate::web::scenes::code_of;
use crate::web::stage::{Requests, Stage};
use crate::web::ui::parts::set_if_new;
use crate::web::{dom, shell};

/// Start-up work gets this much of each frame. Seconds.
const PREPARE_BUDGET: f64 = 0.010;
const PUBLISH_EVERY: f64 = 0.25;
const POLISH_AFTER: f64 = 0.3;
/// A longer gap between refreshes means that the tab was hidden. Seconds.
const HIDDEN_GAP: f64 = 3.0;
/// A game catches up on at most this many seconds.
const GAME_BACKLOG: f64 = 0.25;

/// What is known of the present run.
#[derive(Default)]
struct Run {
    features: Features,
    /// The settings, if the device can run nothing like them.
    refused: Option<Settings>,
    is_ready: bool,
    needs_drawing: bool,
    is_still: bool,
    is_polished: bool,
    has_offered_count: bool,
    last_drawn: f64,
    last_published: f64,
}

pub struct Frames {
    stage: Stage,
    host: Host,
    screen: Screen,
    viewport: Viewport,
    governor: Governor,
    checker: Rc<Checker>,
    /// Frames that the GPU has finished since the last refresh.
    finished: Arc<AtomicU32>,
    last_refresh: f64,
    has_settled: bool,
    missing_notice: Option<String>,
    run: Run,
}

impl Frames {
    pub fn new(stage: Stage, host: Host, screen: Screen, report_delay: f64) -> Self {
        stage.host.set_value(Some(host.clone()));
        Self {
            stage,
            host,
            viewport: screen.viewport(),
            screen,
            governor: Governor::new(report_delay),
            checker: Rc::default(),
            finished: Arc::default(),
            last_refresh: 0.0,
            has_settled: false,
            missing_notice: None,
            run: Run::default(),
        }
    }

    pub fn frame(&mut self, now: f64, inputs: Vec<(f64, Input)>) {
        let requests = std::mem::take(&mut *self.stage.requests.write_value());
        let mut slot = self.stage.runner.write_value();
        let must_step_down = slot.as_mut().is_some_and(|runner| !runner.follow_defects());
        self.follow_settings(&mut slot, requests.restart || must_step_down);
        if let Some(runner) = slot.as_mut() {
            // Now and then too, because a notch can change sides and a preference can change.
            let is_due = now - self.run.last_published >= PUBLISH_EVERY;
            if self.screen.was_resized() || is_due {
                self.follow_viewport(runner);
            }
            for (time, input) in inputs {
                self.run.needs_drawing |= runner.input(time, input);
            }
            // A scene that needs no GPU draws without one, sooner than go without a shader.
            let is_whole = runner.fitted().is_none_or(|fitted| fitted.missing.is_empty());
            self.run.needs_drawing |= self.screen.use_gpu(runner.settings().scene.needs_gpu || is_whole);
            if self.prepare(runner) {
                self.advance(runner, now, &requests);
                self.check(runner);
                self.publish(runner, now, is_due);
            }
        }
        drop(slot);
        self.stage.has_just_drawn.set_value(self.run.last_drawn == now);
        self.stage.run_frame_hooks();
    }

    fn follow_settings(&mut self, slot: &mut Option<Runner>, restart: bool) {
        let current = slot.as_ref().map(Runner::settings).or(self.run.refused.as_ref());
        if !restart && self.stage.settings.with_untracked(|wanted| current == Some(wanted)) {
            return;
        }
        if let Some(runner) = slot.as_mut().filter(|_| !restart) {
            self.collect_documents(runner);
        }
        let wanted = self.stage.settings.get_untracked();
        match slot {
            Some(runner) if !restart && !runner.settings().needs_restart_for(&wanted) => {
                let wanted = start::carry_on(self.stage, runner.settings(), wanted);
                runner.configure(&wanted);
                if !runner.follow_defects() {
                    self.start(slot, &wanted);
                }
            }
            None if self.lacks_gpu_for(&wanted) => self.settle(),
            None if untrack(|| code_of(wanted.scene.key)).is_none() => {}
            _ => self.start(slot, &start::rebalance(self.stage, wanted)),
        }
        self.run.needs_drawing = true;
    }

    fn lacks_gpu_for(&self, settings: &Settings) -> bool {
        settings.scene.needs_gpu && self.host.gpu.is_none()
    }

    fn settle(&mut self) {
        if !std::mem::replace(&mut self.has_settled, true) {
            shell::settled();
        }
    }

    fn start(&mut self, slot: &mut Option<Runner>, settings: &Settings) {
        // The old scene's memory is freed before the new one asks for its own.
        *slot = None;
        self.run = Run::default();
        self.stage.readouts.set(Vec::new());
        set_if_new(self.stage.refusal, None);
        set_if_new(self.stage.pictured, None);
        set_if_new(self.stage.carried_count, None);
        let Some(code) = untrack(|| code_of(settings.scene.key)) else { return };
        self.governor.restart((settings.scene.steps_per_second / 60.0).ceil() as u32);
        self.stage.notices.withdraw_offers();
        self.stage.progress.set(None);
        if self.lacks_gpu_for(settings) {
            return;
        }
        self.run.features = code.scene.features;
        match start::start(self.stage, code.scene, &self.host, settings) {
            Ok(runner) => {
                let runner = slot.insert(runner);
                set_if_new(
                    self.stage.carried_count,
                    runner.fitted().and_then(|fitted| fitted.fewer_than(settings)),
                );
                runner.scene.resize(&self.viewport);
                // The picture's pipelines then compile beside the simulation's.
                let pixels = self.screen.pixels_for(self.viewport.size, self.governor.pixel_scale());
                self.screen.fit_scene(runner, pixels, self.governor.effects());
            }
            Err(unusable) => {
                self.run.refused = Some(settings.clone());
                self.stage.refusal.set(Some(Outage::of_scene(
                    &unusable,
                    self.run.features,
                    &self.host,
                    settings,
                )));
                self.settle();
            }
        }
    }

    /// Puts what the user changed inside the scene, such as the camera, into the settings.
    fn collect_documents(&self, runner: &mut Runner) {
        for (key, text) in runner.scene.documents() {
            let (known, latest) = (runner.settings().value(key), Value::Text(text));
            let is_untouched = |wanted: &Settings| {
                (wanted.scene.key, wanted.preset_key())
                    == (runner.settings().scene.key, runner.settings().preset_key())
                    && wanted.value(key) == known
            };
            if *known != latest && self.stage.settings.with_untracked(is_untouched) {
                self.stage.set_value(key, latest.clone());
                let mut settings = runner.settings().clone();
                settings.set_value(key, latest);
                runner.configure(&settings);
            }
        }
    }

    fn follow_viewport(&mut self, runner: &mut Runner) {
        let viewport = self.screen.viewport();
        if viewport != self.viewport && viewport.size.min_element() > 0.0 {
            self.viewport = viewport;
            runner.scene.resize(&viewport);
            self.run.needs_drawing = true;
        }
    }

    /// Returns whether the scene is ready.
    fn prepare(&mut self, runner: &mut Runner) -> bool {
        if self.run.is_ready {
            return true;
        }
        let deadline = dom::now() + PREPARE_BUDGET;
        let mut done = runner.scene.prepare();
        while done.is_some() && dom::now() < deadline {
            // No progress means that the scene is waiting for something else.
            let before = std::mem::replace(&mut done, runner.scene.prepare());
            if before == done {
                break;
            }
        }
        self.stage.progress.set(done);
        self.run.is_ready = done.is_none();
        self.run.is_ready
    }

    fn advance(&mut self, runner: &mut Runner, now: f64, requests: &Requests) {
        let scene = runner.settings().scene;
        self.run.needs_drawing |=
            requests.redraw || requests.steps > 0 || runner.rate() > 0.0 || runner.scene.is_animating();
        self.run.is_still = !self.run.needs_drawing;
        let finished = self.finished.swap(0, Ordering::Relaxed);
        self.governor.frames_finished(finished);
        if finished > 0 && self.run.last_drawn > 0.0 {
            set_if_new(self.stage.pictured, Some(scene.key));
        }
        if self.run.is_still || self.is_compiling() || now - self.last_refresh > HIDDEN_GAP {
            self.governor.rest();
        }
        self.last_refresh = now;
        self.governor.refresh(now, runner.rate());

        // A game's rules run on the CPU, and keep time even when its picture cannot.
        let can_draw = self.governor.has_room() && self.viewport.size.min_element() > 0.0;
        if (!can_draw && !scene.is_game) || self.is_compiling() {
            self.stage.requests.update_value(|later| later.steps += requests.steps);
            return;
        }
        (0..requests.steps).for_each(|_| runner.step());
        let most = if scene.is_game {
            (GAME_BACKLOG * runner.rate()).ceil() as u32
        } else {
            self.governor.most_steps()
        };
        let steps = runner.advance(now, most);
        // A picture that stands still is worth one frame at full quality, unless that would wipe its trails.
        self.run.is_polished = self.run.is_still
            && !runner.scene.has_trails()
            && (self.run.is_polished || now - self.run.last_drawn > POLISH_AFTER);
        let scale = if self.run.is_polished { 1.0 } else { self.governor.pixel_scale() };
        let pixels = self.screen.pixels_for(self.viewport.size, scale);
        if can_draw && (self.run.needs_drawing || !self.screen.has_size(pixels)) {
            self.draw(runner, now, pixels, steps);
        }
    }

    fn draw(&mut self, runner: &mut Runner, now: f64, pixels: UVec2, steps: u32) {
        let effects = self.governor.effects() || self.run.is_polished;
        if !self.screen.fit_scene(runner, pixels, effects) {
            self.run.needs_drawing = true;
            return;
        }
        let elapsed = (now - self.run.last_drawn).min(0.1) as f32;
        self.screen.draw(runner, &self.viewport, pixels, elapsed, effects);
        (self.run.last_drawn, self.run.needs_drawing) = (now, false);
        self.settle();

        self.governor.frame_sent(steps);
        let finished = self.finished.clone();
        let count_frame = move || _ = finished.fetch_add(1, Ordering::Relaxed);
        match &self.host.gpu {
            Some(gpu) => gpu.queue.on_submitted_work_done(count_frame),
            None => count_frame(),
        }
    }

    fn check(&self, runner: &Runner) {
        let running = runner.running_settings();
        let has_drawn = self.run.last_drawn > 0.0;
        let is_checking = !has_drawn || self.checker.advance(self.run.features, &self.host, running);
        set_if_new(self.stage.is_checking, is_checking);
    }

    fn is_compiling(&self) -> bool {
        self.host.gpu.as_ref().is_some_and(|gpu| gpu.is_compiling())
    }

    fn publish(&mut self, runner: &mut Runner, now: f64, is_due: bool) {
        let scene = runner.settings().scene;
        if is_due {
            self.run.last_published = now;
            self.collect_documents(runner);
            // The line on what is missing replaces any earlier one.
            let missing = runner.fitted().and_then(Fitted::missing_notice);
            let earlier = std::mem::replace(&mut self.missing_notice, missing);
            if let Some(earlier) = earlier.filter(|earlier| Some(earlier) != self.missing_notice.as_ref()) {
                self.stage.notices.dismiss(&earlier);
            }
            runner.take_notices().into_iter().for_each(|notice| self.stage.notify(notice));
        }
        // Writing to the page is a sixth of a game's frame, so only a new state is told at once.
        let is_urgent = scene.is_game && self.has_new_state(runner);
        if !is_due && !is_urgent && runner.rate() > 0.0 {
            return;
        }
        let mut readouts = runner.readouts();
        let measured = |figure: f64| Readout::Number(if self.run.is_still { 0.0 } else { figure });
        readouts.push(("fps", measured(self.governor.fps())));
        readouts.push(("speed", measured(self.governor.steps_per_second() / scene.steps_per_second)));
        if self.stage.readouts.with_untracked(|shown| *shown != readouts) {
            self.stage.readouts.set(readouts);
            let running = runner.running_settings();
            self.run.has_offered_count = self.run.has_offered_count
                || offer_count(self.stage, running, &self.governor, &self.host.fitness);
        }
    }

    fn has_new_state(&self, runner: &Runner) -> bool {
        let state = runner.scene.readouts().into_iter().find(|(key, _)| *key == "state");
        state.is_some_and(|state| !self.stage.readouts.read_untracked().contains(&state))
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        self.stage.runner.set_value(None);
        self.stage.pictured.set(None);
        self.stage.host.set_value(None);
    }
}
