//! One frame: follow the settings, pass on input, step, draw, and tell the components.

use std::rc::Rc;

use freefall::fallback::{Features, Fitted};
use freefall::host::Host;
use freefall::pacer::Pacer;
use freefall::runner::Runner;
use freefall_model::input::Input;
use freefall_model::settings::Settings;
use leptos::prelude::*;

use super::checker::Checker;
use super::count_offer::offer_count;
use super::screen::PageScreen;
use super::start;
use crate::web::kit::parts::set_if_new;
use crate::web::outage::Outage;
use crate::web::scenes::{SceneCode, code_key, code_of};
use crate::web::stage::{Requests, Stage};
use crate::web::{dom, shell, surface};

/// Seconds.
const PUBLISH_EVERY: f64 = 0.25;

/// What is known of the present run.
#[derive(Default)]
struct Run {
    features: Features,
    surface: Option<surface::Open>,
    /// The settings, if the device can run nothing like them.
    refused: Option<Settings>,
    has_offered_count: bool,
    last_published: f64,
}

pub struct Frames {
    stage: Stage,
    host: Host,
    screen: PageScreen,
    pacer: Pacer,
    checker: Rc<Checker>,
    has_settled: bool,
    missing_notice: Option<String>,
    run: Run,
}

impl Frames {
    pub fn new(stage: Stage, host: Host, screen: PageScreen, report_delay: f64) -> Self {
        stage.host.set_value(Some(host.clone()));
        Self {
            stage,
            host,
            pacer: Pacer::new(screen.viewport(), report_delay),
            screen,
            checker: Rc::default(),
            has_settled: false,
            missing_notice: None,
            run: Run::default(),
        }
    }

    pub fn frame(&mut self, now: f64, inputs: Vec<(f64, Input)>) {
        if self.stage.is_filming.get_value() {
            return;
        }
        let requests = std::mem::take(&mut *self.stage.requests.write_value());
        let mut slot = self.stage.runner.write_value();
        if let Some(runner) = slot.take_if(|_| self.stage.refusal.read_untracked().is_some()) {
            // Its worker has given up.
            self.refuse(runner.settings());
        }
        let must_step_down = slot.as_mut().is_some_and(|runner| !runner.follow_defects());
        self.follow_settings(&mut slot, requests.restart || must_step_down);
        let has_drawn = slot.as_mut().is_some_and(|runner| self.run(runner, now, inputs, &requests));
        drop(slot);
        self.stage.has_just_drawn.set_value(has_drawn);
        self.stage.run_frame_hooks();
    }

    /// Returns whether it drew.
    fn run(&mut self, runner: &mut Runner, now: f64, inputs: Vec<(f64, Input)>, requests: &Requests) -> bool {
        // Now and then too, because a notch can change sides and a preference can change.
        let is_due = now - self.run.last_published >= PUBLISH_EVERY;
        if self.screen.was_resized() || is_due {
            self.pacer.resize(runner, self.screen.viewport());
        }
        for (time, input) in inputs {
            self.pacer.input(runner, time, input);
        }
        if self.run.surface.is_some_and(|open| self.screen.suit(runner, open)) || requests.redraw {
            self.pacer.redraw();
        }
        let progress = self.pacer.prepare(runner, dom::now);
        set_if_new(self.stage.progress, progress);
        if progress.is_some() {
            return false;
        }
        let has_drawn = self.pacer.refresh(runner, &mut self.screen, now, requests.steps);
        if has_drawn {
            self.settle();
        }
        set_if_new(self.stage.pictured, self.pacer.is_pictured().then_some(runner.settings().scene.key));
        self.check(runner);
        self.publish(runner, now, is_due);
        has_drawn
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
            None if self.code_of(&wanted).is_none() => {}
            _ => self.start(slot, &start::rebalance(self.stage, wanted)),
        }
        self.pacer.redraw();
    }

    fn lacks_gpu_for(&self, settings: &Settings) -> bool {
        settings.scene.has_engines() && self.stage.outage.read_untracked().is_some()
    }

    fn code_of(&self, settings: &Settings) -> Option<SceneCode> {
        code_of(code_key(settings), self.stage.processor.get_untracked()?)
    }

    fn refuse(&mut self, settings: &Settings) {
        self.run.refused = Some(settings.clone());
        self.stage.progress.set(None);
        self.settle();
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
        let Some(code) = self.code_of(settings) else { return };
        self.stage.notices.withdraw_offers();
        self.stage.progress.set(None);
        if self.lacks_gpu_for(settings) {
            return;
        }
        (self.run.features, self.run.surface) = (code.scene.features, Some(code.surface));
        match start::start(self.stage, code.scene, &self.host, settings) {
            Ok(runner) => {
                let runner = slot.insert(runner);
                set_if_new(
                    self.stage.carried_count,
                    runner.fitted().and_then(|fitted| fitted.fewer_than(settings)),
                );
                self.screen.suit(runner, code.surface);
                self.pacer.begin(runner, &self.screen);
            }
            Err(unusable) => {
                self.stage.refusal.set(Some(Outage::of_scene(
                    &unusable,
                    self.run.features,
                    &self.host,
                    settings,
                )));
                self.refuse(settings);
            }
        }
    }

    fn collect_documents(&self, runner: &mut Runner) {
        self.stage.settings.maybe_update(|wanted| runner.collect_documents(wanted));
    }

    fn check(&self, runner: &Runner) {
        let running = runner.running_settings();
        let is_checking =
            !self.pacer.has_drawn() || self.checker.advance(self.run.features, &self.host, running);
        set_if_new(self.stage.is_checking, is_checking);
    }

    fn publish(&mut self, runner: &mut Runner, now: f64, is_due: bool) {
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
        // Writing to the page is a sixth of Dash's frame, so only a new word, such as its state, is told at once.
        let (readouts, shown) = (self.pacer.readouts(runner), self.stage.readouts.read_untracked());
        let is_urgent = readouts.iter().any(|pair| pair.1.number().is_none() && !shown.contains(pair));
        let is_news = (is_due || is_urgent || runner.rate() == 0.0) && *shown != readouts;
        drop(shown);
        if is_news {
            self.stage.readouts.set(readouts);
            self.run.has_offered_count = self.run.has_offered_count
                || offer_count(self.stage, runner, &self.pacer.governor, &self.host.fitness);
        }
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        self.stage.runner.set_value(None);
        self.stage.pictured.set(None);
        self.stage.refusal.set(None);
        self.stage.host.set_value(None);
    }
}
