//! The scene and its clock. A step only names a time to get to, since the integrator chooses its own.

use freefall_model::camera::{Camera, Pose};
use freefall_model::checkpoint::Capture;
use freefall_model::engine::{Engine, Readout, Save};
use freefall_model::scenes::orbits::edit::Edit;
use freefall_model::scenes::orbits::hand::forecast::Forecast;
use freefall_model::scenes::orbits::hand::history::History;
use freefall_model::scenes::orbits::hand::{Grip, Tool};
use freefall_model::scenes::orbits::run::{Rules, Run, Unwatched};
use freefall_model::scenes::orbits::sight::Sight;
use freefall_model::scenes::orbits::system::System;
use freefall_model::scenes::orbits::watch::Watch;
use freefall_model::scenes::orbits::{Label, STEPS_PER_SECOND, calendar, params, presets, saved};
use freefall_model::settings::{Settings, common};

use super::lag::Lag;
use super::picture::Backdrop;
use crate::host::Host;
use crate::scene::Scene;

/// The integrator may take half of each frame, within these bounds. Seconds.
const FRAME_BUDGET: [f64; 2] = [0.009, 0.035];
/// How far one slice of the way to a date goes. Days.
const APPROACH_SLICE: f64 = 150.0;
/// Past this, the user is told.
const MOST_DRIFT: f64 = 1e-6;

/// What letting go would make of the system.
pub struct Draft {
    pub edit: Edit,
    pub system: System,
    pub id: u32,
    pub forecast: Forecast,
}

pub struct Orbits {
    pub run: Run,
    pub watch: Watch,
    pub camera: Camera,
    /// With the `date` and the `system` that the run began from.
    pub(super) settings: Settings,
    /// The date that the Solar System is on its way to from J2000, before it can start.
    pub(super) approach: Option<f64>,
    /// Where the steps so far end. The run may lag behind it, or lie within the next.
    pub(super) target: f64,
    /// No step goes past it.
    stop: Option<f64>,
    clock: Option<fn() -> f64>,
    polled: f64,
    deadline: f64,
    pub(super) lag: Lag,
    pub(super) unix_time: fn() -> f64,
    pub(super) history: History,
    pub(super) tool: Tool,
    pub(super) grip: Option<Grip>,
    /// Those that are down, and are the camera's.
    pub(super) camera_pointers: Vec<i32>,
    pub(super) draft: Option<Draft>,
    pub(super) refusal: Option<String>,
    pub(super) notices: Vec<String>,
    /// The halt or the drift that the user was last told of.
    pub(super) told: Option<String>,
    pub(super) labels: Vec<Label>,
    /// Turns the globes. Seconds.
    pub(super) spin: f64,
    /// Bodies that have just merged, and the seconds since.
    pub(super) flashes: Vec<(u32, f32)>,
    pub(super) backdrop: Backdrop,
    #[cfg(target_arch = "wasm32")]
    pub(super) orrery: Option<crate::render::orrery::gl::Orrery>,
}

impl Orbits {
    /// Goes on with `saved`, or else starts from the settings.
    pub(super) fn new(host: &Host, settings: &Settings, saved: Option<Run>) -> Self {
        let rules = Rules::of(settings);
        let mut orbits = Self {
            run: Run::new(System::default(), rules),
            watch: Watch::new(rules.units.big_g(), presets::plane(settings)),
            camera: Camera::new(Pose::facing(90.0, 1.0), 1e-13..=1e14),
            settings: settings.clone(),
            approach: None,
            target: 0.0,
            stop: None,
            clock: host.clock,
            polled: 0.0,
            deadline: f64::MAX,
            lag: Lag::default(),
            unix_time: host.unix_time,
            history: History::default(),
            tool: Tool::Move,
            grip: None,
            camera_pointers: Vec::new(),
            draft: None,
            refusal: None,
            notices: Vec::new(),
            told: None,
            labels: Vec::new(),
            spin: 0.0,
            flashes: Vec::new(),
            backdrop: Backdrop::default(),
            #[cfg(target_arch = "wasm32")]
            orrery: None,
        };
        orbits.open_start(saved);
        orbits.open_view(settings);
        orbits
    }

    pub(super) fn begin(&mut self, run: Run) {
        (self.target, self.run, self.told, self.grip, self.draft) = (run.system.time, run, None, None, None);
        self.watch.restart(&self.run.system);
        self.watch.trails = Default::default();
        self.lag = Lag::default();
        self.review();
    }

    pub(super) fn review(&mut self) {
        self.watch.review(&self.run, self.step_length().abs());
    }

    /// Negative when time runs backwards.
    pub fn step_length(&self) -> f64 {
        let direction = if self.settings.get(params::BACKWARDS) { -1.0 } else { 1.0 };
        direction * self.settings.get(params::PACE) / STEPS_PER_SECOND
    }

    /// The date at time 0, in days from J2000.
    pub fn epoch(&self) -> Option<f64> {
        params::epoch(&self.settings)
    }

    /// Makes the steps lead to `time`, forwards or backwards, and end exactly there.
    pub fn stop_at(&mut self, time: f64) {
        self.stop = Some(time);
        self.settings.set(params::BACKWARDS, time < self.time());
    }

    pub(super) fn now(&self) -> f64 {
        self.clock.map_or(0.0, |clock| clock())
    }

    pub(super) fn is_late(&self) -> impl Fn() -> bool + use<> {
        let (clock, deadline) = (self.clock, self.deadline);
        move || clock.is_some_and(|clock| clock() > deadline)
    }

    pub(super) fn sight(&self) -> Sight {
        let (system, big_g) = (&self.run.system, self.run.rules.units.big_g());
        Sight::new(self.camera.lens(), self.watch.anchor().frame(system), system, big_g)
    }

    fn is_held(&self) -> bool {
        self.approach.is_some() || self.grip.as_ref().is_some_and(Grip::holds_time)
    }

    fn is_short_of(&self, time: f64) -> bool {
        (time - self.run.system.time) * self.step_length() > 0.0
    }

    fn run_to(&mut self, time: f64) {
        if self.is_short_of(time) && !self.is_held() {
            self.run.advance(time, &self.is_late(), &mut self.watch);
        }
    }

    /// Shows the moment `blend` of a step after the last one, so that any speed looks smooth.
    pub(super) fn run_ahead(&mut self, blend: f32) {
        if self.clock.is_some() && !self.settings.get(common::PAUSED) {
            self.run_to(self.target + f64::from(blend) * self.step_length());
        }
    }

    /// Returns the fraction of the way that is done, or `None` once it is there.
    fn approach_date(&mut self) -> Option<f32> {
        let (date, time) = (self.approach?, self.run.system.time);
        self.run.advance(date.clamp(time - APPROACH_SLICE, time + APPROACH_SLICE), &|| false, &mut Unwatched);
        if self.run.system.time != date {
            return Some((self.run.system.time / date) as f32);
        }
        self.approach = None;
        self.begin(Run::new(System { time: 0.0, ..self.run.exact() }, Rules::of(&self.settings)));
        None
    }

    pub(super) fn arrive(&mut self) {
        while self.approach_date().is_some() {}
    }

    /// Why the run has stopped, or cannot be trusted.
    pub(super) fn trouble(&self) -> Option<String> {
        let drift = || {
            "The energy has drifted by over a millionth in a very close pass, so trust these orbits less."
                .into()
        };
        self.run
            .halt()
            .or_else(|| (self.run.drift().abs() > MOST_DRIFT && self.run.ledger.scale > 0.0).then(drift))
    }
}

impl Scene for Orbits {
    fn saver(&mut self) -> Option<&mut dyn Save> {
        Some(self)
    }
}

impl Engine for Orbits {
    fn prepare(&mut self) -> Option<f32> {
        self.approach_date()
    }

    fn configure(&mut self, settings: &Settings) {
        let before = self.step_length();
        let is_start = |key: &str| [params::DATE.name, params::SYSTEM.name].contains(&key);
        self.settings = settings.taking_from(&self.settings, |param| is_start(param.key));
        if self.step_length() != before {
            self.target = self.time();
        }
        if self.step_length() * before < 0.0 {
            self.watch.restart(&self.run.system);
        }
        if self.approach.is_none() {
            self.run.set_rules(Rules::of(settings));
        }
    }

    fn step(&mut self) {
        if !self.is_held() {
            let (step, end) = (self.step_length(), self.target + self.step_length());
            // A stop that rounding puts just past a step is reached by that step.
            self.target = self.stop.filter(|stop| (stop - end) / step < 1e-3).unwrap_or(end);
            self.spin += 1.0 / STEPS_PER_SECOND;
            self.run_to(self.target);
        }
    }

    fn room(&self) -> u32 {
        if self.is_held() || self.is_short_of(self.target) { 0 } else { u32::MAX }
    }

    fn is_behind(&self) -> bool {
        self.run.halt().is_none() && self.is_short_of(self.target)
    }

    fn time(&self) -> f64 {
        if self.approach.is_some() { 0.0 } else { self.run.system.time }
    }

    fn poll(&mut self) {
        let now = self.now();
        let frame = now - std::mem::replace(&mut self.polled, now);
        self.deadline = now + (frame / 2.0).clamp(FRAME_BUDGET[0], FRAME_BUDGET[1]);
        self.lag.follow(self.is_behind() && !self.is_held(), now, self.time());
        while !self.is_late()() && self.approach_date().is_some() {}
        self.follow_grip();
        self.run_to(self.target);
        self.review();
    }

    fn refresh(&mut self) {
        self.target = self.time();
    }

    fn readouts(&self) -> Vec<(&'static str, Readout)> {
        let Run { system, ledger, rules, .. } = &self.run;
        let [kinetic, potential] = system.energies(rules.units.big_g());
        let mut readouts = vec![
            ("bodies", Readout::Count(system.bodies.len() as u64)),
            ("mergers", Readout::Count(ledger.merger_count)),
            ("integrator-steps", Readout::Count(ledger.integrator_steps)),
            ("kinetic", Readout::Number(kinetic)),
            ("potential", Readout::Number(potential)),
            ("energy", Readout::Number(self.run.energy())),
        ];
        // Bodies without mass, around one at rest, have no energy to measure against.
        let shares = [("energy-mergers", ledger.mergers / ledger.scale), ("energy-drift", self.run.drift())];
        readouts.extend(
            shares
                .into_iter()
                .filter(|_| ledger.scale > 0.0)
                .map(|(key, share)| (key, Readout::Number(share))),
        );
        let date = self.epoch().map(|epoch| calendar::JULIAN_DATE_OF_J2000 + epoch + self.time());
        readouts.extend(date.map(|date| ("julian-date", Readout::Number(date))));
        readouts
    }
}

impl Save for Orbits {
    fn checkpoint(&mut self, capture: &mut Capture) {
        self.arrive();
        saved::sections(&self.run).into_iter().for_each(|(tag, bytes)| capture.add(tag, &bytes));
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        out.write_all(self.run.table().as_bytes())
    }
}
