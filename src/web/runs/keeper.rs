//! Takes checkpoints as the run goes, rewinds to them, and saves the run against a reload.

use std::rc::Rc;

use freefall_model::checkpoint::{Checkpoint, Timeline};
use freefall_model::settings::Settings;
use leptos::prelude::*;
use leptos::task::spawn_local;
use send_wrapper::SendWrapper;

use super::{describe, files, pause, store};
use crate::web::dom;
use crate::web::stage::{Stage, TimelineRequest};

/// Bytes, on a device of full quality.
const BUDGET: f64 = 256e6;
/// Checkpoints lie at least this far apart, and a shorter run is not worth a save.
const STEPS_APART: u64 = 120;
/// Seconds between checkpoints and between saves, and the bytes for which those double.
const CHECKPOINT_EVERY: f64 = 2.0;
const SAVE_EVERY: f64 = 15.0;
const LARGE: f64 = 25e6;
/// A clock that has stood for this long is paused, and not being stepped by hand. Seconds.
const AT_REST: f64 = 0.7;
/// After this long, a save makes do with an older picture. Seconds.
const PICTURE_WAIT: f64 = 5.0;

#[derive(Default)]
struct State {
    /// [`Stage::runs_started`], when the timeline was begun.
    run: u32,
    captures_under_way: u32,
    captured_at: f64,
    saved_at: f64,
    is_saving: bool,
    has_warned: bool,
    /// The run's steps, and since when they have stood so.
    steps: (u64, f64),
    /// Whether the present pause has been recorded, which a checkpoint of the same step does not do.
    has_recorded_rest: bool,
    /// The checkpoint that the run stands at, with the later ones still there to go to.
    rewound_to: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Keeper {
    pub stage: Stage,
    pub timeline: RwSignal<Timeline, LocalStorage>,
    /// The step that the user has asked to go to.
    pub sought: RwSignal<Option<u64>>,
    state: StoredValue<State>,
    /// While a save waits for a frame to be drawn.
    photographer: StoredValue<Option<store::Module>, LocalStorage>,
}

fn scenario_of(settings: &Settings) -> String {
    format!("{} {}", settings.scene.key, settings.preset_key())
}

impl Keeper {
    pub fn start(stage: Stage) -> Self {
        let keeper = Self {
            stage,
            timeline: RwSignal::new_local(Timeline::new((BUDGET * stage.fitness.get_value().scale) as usize)),
            sought: RwSignal::default(),
            photographer: StoredValue::new_local(None),
            state: StoredValue::new(State { saved_at: dom::now(), ..State::default() }),
        };
        stage.on_frame(move || keeper.follow());
        dom::listen(&document(), "visibilitychange", move |_: web_sys::Event| {
            if document().hidden() {
                spawn_local(keeper.record(true));
            }
        });
        if stage.incoming_run.read_untracked().is_none() {
            spawn_local(offer_left_behind(stage));
        }
        keeper
    }

    /// The steps of a run that is ready, and can be saved.
    fn steps(self) -> Option<u64> {
        let is_ready =
            self.stage.pictured.get_untracked().is_some() && !self.stage.requests.read_value().restart;
        let mut slot = self.stage.runner.write_value();
        let runner = slot.as_mut().filter(|_| is_ready)?;
        runner.scene.saver()?;
        Some(runner.steps())
    }

    fn follow(self) {
        let Some(steps) = self.steps() else { return };
        if let Some(photographer) =
            self.photographer.write_value().take_if(|_| self.stage.has_just_drawn.get_value())
        {
            photographer.take_picture();
        }
        self.follow_run(steps);
        let (now, mut state) = (dom::now(), self.state.write_value());
        if state.steps.0 != steps {
            (state.steps, state.has_recorded_rest) = ((steps, now), false);
        }
        if state.captures_under_way > 0 {
            return;
        }
        if let Some(request) = self.stage.timeline_request.write_value().take() {
            state.captures_under_way += 1;
            return spawn_local(async move {
                self.obey(request).await;
                self.state.write_value().captures_under_way -= 1;
            });
        }
        let latest =
            self.timeline.read_untracked().checkpoints().last().map(|last| (last.steps, last.bytes()));
        let is_new = state.rewound_to.is_none() && latest.map_or(steps > 0, |(last, _)| steps > last);
        let is_due = latest.is_none_or(|(last, bytes)| {
            steps >= last + STEPS_APART
                && now > state.captured_at + CHECKPOINT_EVERY * (1.0 + bytes as f64 / LARGE)
        });
        let is_at_rest = untrack(|| self.stage.is_paused()) && now > state.steps.1 + AT_REST;
        let is_new_rest = is_at_rest && steps > 0 && state.rewound_to.is_none() && !state.has_recorded_rest;
        state.has_recorded_rest = is_at_rest;
        drop(state);
        match self.sought.get_untracked() {
            // The present goes on the timeline first, so that there is a way forward again.
            sought if is_new_rest || (is_new && (is_due || sought.is_some())) => {
                spawn_local(self.record(is_at_rest))
            }
            Some(sought) => self.rewind(sought, steps),
            None => {}
        }
    }

    /// Notices another run, and one that goes on from the past.
    fn follow_run(self, steps: u64) {
        let (run, mut state) = (self.stage.runs_started.get_value(), self.state.write_value());
        if std::mem::replace(&mut state.run, run) != run {
            let latest = self.timeline.read_untracked().checkpoints().last().cloned();
            if let Some(latest) =
                latest.filter(|latest| latest.steps >= STEPS_APART && self.stage.was_cut_short.get_value())
            {
                offer(self.stage, latest);
            }
            self.stage.was_cut_short.set_value(false);
            self.stage.timeline_request.set_value(None);
            state.rewound_to = None;
            self.sought.set(None);
            self.timeline.update(Timeline::restart);
        }
        if let Some(past) = state.rewound_to.take_if(|past| *past != steps) {
            self.timeline.update(|timeline| timeline.forget_after(past));
        }
    }

    fn rewind(self, sought: u64, steps: u64) {
        let nearest = self.timeline.read_untracked().nearest(sought).cloned();
        match nearest.filter(|nearest| nearest.steps != steps) {
            Some(checkpoint) => {
                self.state.write_value().rewound_to = Some(checkpoint.steps);
                self.stage.rewind(checkpoint);
            }
            None => self.sought.set(None),
        }
    }

    async fn obey(self, request: TimelineRequest) -> Option<()> {
        let stage = self.stage;
        let next = match request {
            TimelineRequest::Rewind(is_wanted) => {
                let timeline = self.timeline.read_untracked();
                let Some(past) =
                    timeline.checkpoints().iter().rfind(|past| is_wanted(&past.settings)).cloned()
                else {
                    stage.origin.write_value().has_upset_balance = true;
                    stage.restart();
                    return None;
                };
                past
            }
            TimelineRequest::Alter(alter) => {
                let run = stage.runs_started.get_value();
                stage.runner.write_value().as_mut()?.scene.refresh();
                let present = self.capture().await.filter(|_| run == stage.runs_started.get_value())?;
                let altered = alter(&present).map_err(|cause| stage.alert(cause)).ok()?;
                self.timeline.update(|timeline| timeline.add(present));
                stage.origin.write_value().has_upset_balance = true;
                stage.set_paused(false);
                Rc::new(altered)
            }
        };
        self.timeline.update(|timeline| timeline.forget_after(next.steps));
        self.state.write_value().rewound_to = None;
        self.sought.set(None);
        stage.rewind(next);
        Some(())
    }

    /// A checkpoint of the present, if a simulation is running.
    pub async fn capture(self) -> Option<Rc<Checkpoint>> {
        self.steps()?;
        let mut capture = self.stage.runner.write_value().as_mut()?.capture()?;
        self.state.write_value().captures_under_way += 1;
        while capture.poll() {
            pause().await;
        }
        self.state.update_value(|state| {
            (state.captures_under_way, state.captured_at) = (state.captures_under_way - 1, dom::now())
        });
        capture.finish().map(Rc::new)
    }

    /// Puts the present on the timeline, and saves it if that is due or `must_save`.
    async fn record(self, must_save: bool) {
        let run = self.stage.runs_started.get_value();
        let Some(checkpoint) = self.capture().await else { return };
        if run == self.stage.runs_started.get_value() && self.state.read_value().rewound_to.is_none() {
            self.timeline.update(|timeline| timeline.add(checkpoint.clone()));
        }
        let wait = SAVE_EVERY * (1.0 + checkpoint.bytes() as f64 / LARGE);
        if checkpoint.steps >= STEPS_APART
            && (must_save || dom::now() > self.state.read_value().saved_at + wait)
        {
            self.autosave(&checkpoint).await;
        }
    }

    /// Puts a run on the shelf, with a picture of the scene.
    pub async fn keep(self, checkpoint: &Checkpoint, name: Option<&str>) -> Result<(), String> {
        let deadline = dom::now() + PICTURE_WAIT;
        self.photographer.set_value(store::module().await);
        while self.photographer.read_value().is_some() && !document().hidden() && dom::now() < deadline {
            self.stage.requests.write_value().redraw = true;
            pause().await;
        }
        let file = files::blob_of(checkpoint).await.ok_or("there is too little memory")?;
        store::keep(name, &describe(checkpoint), &scenario_of(&checkpoint.settings), &file).await
    }

    /// One at a time, so that an earlier state never replaces a later one.
    async fn autosave(self, checkpoint: &Checkpoint) {
        while std::mem::replace(&mut self.state.write_value().is_saving, true) {
            pause().await;
        }
        let outcome = self.keep(checkpoint, None).await;
        let mut state = self.state.write_value();
        (state.is_saving, state.saved_at) = (false, dom::now());
        let had_warned = std::mem::replace(&mut state.has_warned, outcome.is_err());
        if let (Err(cause), false) = (outcome, had_warned) {
            self.stage.notify(format!(
                "A reload would lose this run, because {cause}. Saved runs can download it."
            ));
        }
    }
}

pub fn go_on(stage: Stage, checkpoint: Rc<Checkpoint>) {
    spawn_local(async move {
        if let Err(cause) = files::go_on(stage, checkpoint.clone()).await {
            stage.alert(format!("{}: {cause}.", describe(&checkpoint)));
        }
    });
}

fn offer(stage: Stage, checkpoint: Rc<Checkpoint>) {
    let (text, checkpoint) = (offer_text(&describe(&checkpoint)), SendWrapper::new(checkpoint));
    stage.offer(text, "Continue".into(), move || go_on(stage, (*checkpoint).clone()));
}

fn offer_text(detail: &str) -> String {
    format!("Your last run was kept: {detail}.")
}

async fn offer_left_behind(stage: Stage) {
    // A link made from a file runs the default scene until its file is opened.
    let settings = stage.for_file.get_value().unwrap_or_else(|| stage.settings.get_untracked());
    let Some(run) = store::left_behind(&scenario_of(&settings)).await else { return };
    let (text, run) = (offer_text(&run.detail()), SendWrapper::new(run));
    stage.offer(text, "Continue".into(), move || {
        let (detail, file) = (run.detail(), run.file());
        spawn_local(async move { files::open(stage, &detail, &file).await });
    });
}
