//! One scene with its clock and its settings.

use std::any::Any;
use std::collections::VecDeque;

use crate::clock::Clock;
use crate::input::Input;
use crate::scene::{Create, Host, Readout, Scene};
use crate::settings::number::grouped;
use crate::settings::{Settings, Value};

pub struct Runner {
    pub scene: Box<dyn Scene>,
    /// As asked for. The scene may run a smaller count.
    settings: Settings,
    clock: Clock,
    steps: u64,
    /// Host time of the last frame, in seconds.
    last_frame: Option<f64>,
    /// A game's inputs with their host times, waiting for the step in which they happened.
    waiting: VecDeque<(f64, Input)>,
    notices: Vec<String>,
}

impl Runner {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn start(host: &Host, settings: &Settings) -> Self {
        Self::start_with(settings.scene.create, host, settings)
    }

    /// Starts the scene of `settings`, with a smaller count if the device cannot carry theirs.
    pub fn start_with(create: Create, host: &Host, settings: &Settings) -> Self {
        let mut fitted = settings.clone();
        let mut notices = Vec::new();
        if let Some(count) = &settings.scene.count {
            let (asked, most) = (settings.number(count.key) as u32, (count.most)(settings, &host.fitness));
            if asked > most {
                fitted.set(count.key, Value::Number(most.into()));
                let [asked, most] = [asked, most].map(|count| grouped(count.into()));
                notices.push(format!("This device cannot carry {asked} {}, so it runs {most}.", count.key));
            }
        }
        Self { notices, ..Self::with_scene(create(host, &fitted), settings) }
    }

    /// Runs a scene that was made from more than settings, such as a loaded file.
    pub fn with_scene(scene: Box<dyn Scene>, settings: &Settings) -> Self {
        Self {
            scene,
            settings: settings.clone(),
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

    /// Follows a change to live settings.
    pub fn configure(&mut self, settings: &Settings) {
        self.settings = settings.clone();
        self.scene.configure(settings);
    }

    pub fn scene_as<S: Scene>(&mut self) -> Option<&mut S> {
        (self.scene.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// Steps asked for each second: zero while paused.
    pub fn rate(&self) -> f64 {
        if self.settings.is_on("paused") {
            0.0
        } else {
            self.settings.scene.steps_per_second * self.settings.number("speed") * self.scene.pace()
        }
    }

    /// Takes an input that happened at host time `time`. Returns whether the scene used it at once.
    pub fn input(&mut self, time: f64, input: Input) -> bool {
        if self.settings.scene.is_game && self.rate() > 0.0 {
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
        self.clock.advance(elapsed, rate, most);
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
        self.clock.backlog().clamp(0.0, 1.0) as f32
    }

    pub fn readouts(&self) -> Vec<(&'static str, Readout)> {
        let mut readouts =
            vec![("steps", Readout::Count(self.steps)), ("time", Readout::Number(self.scene.time()))];
        readouts.extend(self.scene.readouts());
        readouts
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).chain(self.scene.take_notices()).collect()
    }
}
