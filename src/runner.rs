//! One scene with its clock and its settings.

use std::collections::VecDeque;

use freefall_model::checkpoint::{Capture, Checkpoint};
use freefall_model::clock::Clock;
use freefall_model::engine::{Processor, Readout};
use freefall_model::input::Input;
use freefall_model::settings::{Pacing, Settings, common};

use crate::fallback::{Features, Fitted, Unusable};
use crate::host::Host;
use crate::scene::{Code, Create, Scene};

pub struct Runner {
    pub scene: Box<dyn Scene>,
    /// It is being stepped by hand, so its pictures show the last step exactly.
    pub is_held: bool,
    /// As asked for. The scene may run a smaller count, or a simpler method.
    settings: Settings,
    fitting: Option<Fitting>,
    clock: Clock,
    steps: u64,
    /// Host time of the last frame, in seconds.
    last_frame: Option<f64>,
    /// Inputs in real time, with their host times, waiting for the step in which they happened.
    waiting: VecDeque<(f64, Input)>,
    notices: Vec<String>,
}

/// How the scene is fitted to its device.
struct Fitting {
    host: Host,
    features: Features,
    fitted: Fitted,
    known_defects: usize,
    needs_restart: bool,
}

impl Runner {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn start(host: &Host, settings: &Settings) -> Self {
        let code = crate::scenes::code_of(settings, host.processor());
        Self::start_with(&code.create, code.features, host, settings).expect("the device has no known defect")
    }

    /// Starts the best version of `settings` that the device can run.
    pub fn start_with(
        create: &Create,
        features: Features,
        host: &Host,
        settings: &Settings,
    ) -> Result<Self, Unusable> {
        let (known_defects, fitted) = (defects_of(host), Fitted::new(features, host, settings)?);
        let runner = Self::with_scene(create(host, &fitted.settings), settings);
        Ok(Self {
            notices: fitted.missing_notice().into_iter().chain(fitted.count_notice(settings)).collect(),
            fitting: Some(Fitting {
                host: host.clone(),
                features,
                fitted,
                known_defects,
                needs_restart: false,
            }),
            ..runner
        })
    }

    /// Goes on from a checkpoint that has passed [`Code::check`] and [`Fitted::carries`].
    pub fn resume(code: &Code, host: &Host, checkpoint: &Checkpoint) -> Result<Self, Unusable> {
        let create = code.resume.expect("the checkpoint was checked").create;
        let runner =
            Self::start_with(&|host, _| create(host, checkpoint), code.features, host, &checkpoint.settings)?;
        Ok(Self { steps: checkpoint.steps, ..runner })
    }

    /// Starts a checkpoint of the present state, unless the scene has none. It must be prepared.
    pub fn capture(&mut self) -> Option<Capture> {
        let mut settings = self.running_settings().clone();
        settings.set_documents(self.scene.documents());
        // Either engine can go on with it.
        settings.set(common::ENGINE, common::EngineChoice::Auto);
        let (steps, time) = (self.steps, self.scene.time());
        let mut capture = Capture::new(Checkpoint { settings, steps, time, sections: Vec::new() });
        self.scene.saver()?.checkpoint(&mut capture);
        Some(capture)
    }

    /// Runs a scene exactly as it is.
    pub fn with_scene(scene: Box<dyn Scene>, settings: &Settings) -> Self {
        Self {
            scene,
            is_held: false,
            settings: settings.clone(),
            fitting: None,
            clock: Clock::default(),
            steps: 0,
            last_frame: None,
            waiting: VecDeque::new(),
            notices: Vec::new(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// As fitted to the device.
    pub fn running_settings(&self) -> &Settings {
        self.fitted().map_or(&self.settings, |fitted| &fitted.settings)
    }

    /// What computes the scene, if it has a choice and was started on a host.
    pub fn processor(&self) -> Option<Processor> {
        self.fitting
            .as_ref()
            .filter(|_| self.settings.scene.has_engines())
            .map(|fitting| fitting.host.processor())
    }

    pub fn fitted(&self) -> Option<&Fitted> {
        self.fitting.as_ref().map(|fitting| &fitting.fitted)
    }

    /// Follows a change to live settings.
    pub fn configure(&mut self, settings: &Settings) {
        let before = std::mem::replace(&mut self.settings, settings.clone());
        self.refit();
        // A document that the settings leave as it was may be stale, since the user can have moved on.
        let (unchanged, changed): (Vec<_>, Vec<_>) =
            self.scene.documents().into_iter().partition(|(key, _)| settings.value(key) == before.value(key));
        if changed.iter().any(|(key, own)| settings.value(key).to_string() != *own) {
            let mut documents = settings.clone();
            documents.set_documents(unchanged);
            self.scene.open_documents(&documents);
        }
    }

    fn refit(&mut self) {
        let settings = &self.settings;
        let Some(fitting) = &mut self.fitting else { return self.scene.configure(settings) };
        fitting.known_defects = defects_of(&fitting.host);
        match Fitted::new(fitting.features, &fitting.host, settings) {
            Ok(fitted) if !fitting.fitted.settings.needs_restart_for(&fitted.settings) => {
                let [old, new] = [&fitting.fitted, &fitted].map(Fitted::missing_notice);
                if new != old {
                    self.notices.retain(|notice| Some(notice) != old.as_ref());
                    self.notices.extend(new);
                }
                self.scene.configure(&fitted.settings);
                fitting.fitted = fitted;
            }
            _ => fitting.needs_restart = true,
        }
    }

    /// Puts what the user has changed inside the scene, such as the camera, into its settings and into
    /// `wanted`, unless that has changed it too. Returns whether there was any.
    pub fn collect_documents(&mut self, wanted: &mut Settings) -> bool {
        let known = &self.settings;
        if (wanted.scene.key, wanted.preset_key()) != (known.scene.key, known.preset_key()) {
            return false;
        }
        let mut news = self.scene.documents();
        news.retain(|(key, text)| {
            known.value(key).to_string() != *text && wanted.value(key) == known.value(key)
        });
        if news.is_empty() {
            return false;
        }
        let mut settings = known.clone();
        settings.set_documents(news.clone());
        wanted.set_documents(news);
        self.configure(&settings);
        true
    }

    /// Steps down for defects that have come to light since the start. Returns false if that takes a restart.
    pub fn follow_defects(&mut self) -> bool {
        if self.fitting.as_ref().is_some_and(|fitting| fitting.known_defects != defects_of(&fitting.host)) {
            self.refit();
        }
        self.fitting.as_ref().is_none_or(|fitting| !fitting.needs_restart)
    }

    /// For the command line and the tests. The page sends commands instead.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn scene_as<S: Scene>(&mut self) -> Option<&mut S> {
        (self.scene.as_mut() as &mut dyn std::any::Any).downcast_mut()
    }

    /// Steps asked for each second: zero while paused.
    pub fn rate(&self) -> f64 {
        if self.settings.get(common::PAUSED) {
            0.0
        } else {
            self.settings.scene.steps_per_second * self.settings.get(common::SPEED) * self.scene.pace()
        }
    }

    /// Takes an input that happened at host time `time`. Returns whether the scene used it at once.
    pub fn input(&mut self, time: f64, input: Input) -> bool {
        if self.settings.scene.pacing == Pacing::RealTime && self.rate() > 0.0 {
            self.waiting.push_back((time, input));
            return false;
        }
        self.deliver_before(f64::INFINITY);
        self.scene.input(&input)
    }

    fn deliver_before(&mut self, deadline: f64) {
        while let Some((_, input)) = self.waiting.pop_front_if(|(time, _)| *time < deadline) {
            self.scene.input(&input);
        }
    }

    /// Takes the steps that are due at host time `now`, but no more than `most`. Returns how many.
    pub fn advance(&mut self, now: f64, most: u32) -> u32 {
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        let rate = self.rate();
        self.scene.poll();
        if rate == 0.0 {
            self.scene.refresh();
        }
        self.clock.advance(elapsed, rate, most.min(self.scene.room()));
        let mut taken = 0;
        while self.clock.take_step() {
            // An input exactly on the boundary belongs to the next step, whichever way rounding falls.
            self.deliver_before(now - self.clock.backlog() / rate - 1e-7);
            self.step();
            taken += 1;
        }
        taken
    }

    pub fn step(&mut self) {
        self.scene.step();
        self.steps += 1;
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How far the present moment lies past the last step, from 0 to 1.
    pub fn blend(&self) -> f32 {
        if self.is_held { 1.0 } else { self.clock.backlog().clamp(0.0, 1.0) as f32 }
    }

    pub fn readouts(&self) -> Vec<(&'static str, Readout)> {
        let mut readouts =
            vec![("steps", Readout::Count(self.steps)), ("time", Readout::Number(self.scene.time()))];
        readouts.extend(self.processor().map(|processor| ("engine", Readout::Word(processor.key()))));
        readouts.extend(self.scene.readouts());
        readouts
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).chain(self.scene.take_notices()).collect()
    }
}

fn defects_of(host: &Host) -> usize {
    host.gpu.as_ref().map_or(0, |gpu| gpu.defects().len())
}
