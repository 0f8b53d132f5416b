//! One run of the galaxy on the GPU: getting it ready, stepping it and keeping its accounts.

use freefall_model::scenes::galaxy::halo::Halo;
use freefall_model::scenes::galaxy::method::Method;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::saved::Saved;
use freefall_model::scenes::galaxy::units::Units;

use super::bodies::Bodies;
use super::energy::{EnergyMonitor, Entry};
use super::features;
use super::gas::Gas;
use super::gravity::{Solver, Wanted};
use super::infall::{Delivery, Infall};
use super::orbits::Orbits;
use super::physics::{Invariants, Physics};
use super::seeding::Seeding;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::host::Host;
use crate::shaders::galaxy::leapfrog;
use freefall_model::settings::Settings;

/// Each measurement costs one more evaluation of gravity.
const STEPS_PER_MEASUREMENT: u64 = 30;
/// The ledger's counts change on every step, and reading it costs next to nothing.
const STEPS_PER_REPORT: u64 = 6;
/// Booking a delivery of gas takes a second measurement.
const STEPS_PER_DELIVERY: u64 = 2 * STEPS_PER_MEASUREMENT;

enum Readiness {
    Seeding(Seeding),
    AwaitingShape,
    /// A change of settings must wait, so that the ledger can book it.
    Restored {
        wanted: Physics,
    },
    Ready,
}

pub struct Simulation {
    pub bodies: Bodies,
    pub haloes: Buffer<Halo>,
    pub physics: Uniform<Physics>,
    pub solver: Solver,
    pub energy: EnergyMonitor,
    pub units: Units,
    /// In the scene's unit.
    pub time: f64,
    pub gpu: Gpu,
    /// Of each body that gas turns into. Solar masses.
    pub star_mass: f64,
    invariants: Invariants,
    readiness: Readiness,
    drift: Kernel,
    kick_and_drift: Kernel,
    /// Only the tree needs it.
    remember_field: Option<Kernel>,
    pub(super) orbits: Option<Orbits>,
    pub(super) gas: Option<Gas>,
    infall: Option<Infall>,
    pub rules: Rules,
    /// How many of the bodies are stars or gas.
    visible: u32,
    steps: u64,
    /// Whether the fields and the ledger describe the bodies as they are now.
    is_measured: bool,
}

impl Simulation {
    pub fn new(host: &Host, rules: &Rules, initial: InitialConditions) -> Self {
        let gpu = host.gpu();
        let invariants = Invariants {
            count: initial.count,
            total_mass: initial.total_mass,
            haloes: initial.haloes.len() as u32,
        };
        let physics = Uniform::new(gpu, "physics", Physics::new(rules, invariants));
        let bodies = Bodies::new(gpu, initial.count);
        let haloes = Buffer::from_slice(gpu, "haloes", &initial.haloes);
        let energy = EnergyMonitor::new(gpu, &physics, &bodies, &haloes);

        let Bodies { positions, velocities, fields, .. } = &bodies;
        let leapfrog =
            leapfrog::Bindings { physics: &physics, positions, velocities, fields, haloes: &haloes };
        let mut simulation = Self {
            drift: leapfrog.drift(gpu),
            kick_and_drift: leapfrog.kick_and_drift(gpu),
            remember_field: (rules.method == Method::Tree).then(|| leapfrog.remember_field(gpu)),
            solver: Solver::new(host, rules, &physics, &bodies),
            orbits: (haloes.len() > 1).then(|| Orbits::new(gpu, &physics, &bodies, &haloes, &energy.ledger)),
            gas: initial
                .gas
                .map(|initial_gas| Gas::new(gpu, rules, initial_gas, &physics, &bodies, &energy.ledger)),
            units: rules.units,
            time: 0.0,
            star_mass: initial.gas.map_or(0.0, |initial_gas| initial_gas.body_mass),
            gpu: gpu.clone(),
            readiness: Readiness::Seeding(Seeding::new(initial.body)),
            infall: None,
            rules: *rules,
            visible: initial.framing.visible,
            steps: 0,
            is_measured: false,
            bodies,
            haloes,
            physics,
            energy,
            invariants,
        };
        simulation.configure(rules);
        simulation
    }

    /// For a run that starts from the bodies of `settings`.
    pub fn share_seeding(&mut self, host: &Host, settings: &Settings) {
        if let Readiness::Seeding(seeding) = &mut self.readiness {
            seeding.share(host, settings, self.bodies.count());
        }
    }

    fn submit(&mut self, work: impl FnOnce(&mut Self, &mut Recorder)) {
        let mut recorder = self.gpu.record();
        work(self, &mut recorder);
        recorder.submit();
    }

    /// See [`Engine::prepare`](freefall_model::engine::Engine::prepare).
    pub fn prepare(&mut self) -> Option<f32> {
        match &mut self.readiness {
            Readiness::Seeding(seeding) => {
                let done = seeding.advance(&self.bodies);
                if done == self.bodies.count() {
                    self.readiness = Readiness::AwaitingShape;
                }
                Some(0.95 * done as f32 / self.bodies.count() as f32)
            }
            Readiness::AwaitingShape | Readiness::Restored { .. } if self.gpu.is_compiling() => Some(0.96),
            Readiness::AwaitingShape => {
                self.submit(Self::update_shape);
                if self.solver.tree().is_none_or(|tree| tree.has_shape()) {
                    self.submit(Self::measure_initial_state);
                    self.readiness = Readiness::Ready;
                    return None;
                }
                Some(0.97)
            }
            &mut Readiness::Restored { wanted } => {
                self.readiness = Readiness::Ready;
                self.set_physics(wanted);
                self.refresh();
                None
            }
            Readiness::Ready => None,
        }
    }

    fn update_shape(&mut self, recorder: &mut Recorder) {
        if let Some(tree) = self.solver.tree() {
            tree.update_shape(recorder);
        }
    }

    fn measure_initial_state(&mut self, recorder: &mut Recorder) {
        if let Some(remember_field) = &self.remember_field {
            self.solver.evaluate(recorder, Wanted::Acceleration);
            recorder.run(remember_field, self.bodies.count());
        }
        self.measure(recorder, Entry::Opening);
        self.energy.report(recorder);
    }

    fn measure(&mut self, recorder: &mut Recorder, entry: Entry) {
        if !std::mem::replace(&mut self.is_measured, true) {
            self.solver.evaluate(recorder, Wanted::WithPotential);
        }
        self.energy.enter(recorder, entry, self.time);
    }

    fn leapfrog(&mut self, recorder: &mut Recorder) {
        recorder.stage("integrate");
        recorder.run(&self.drift, self.bodies.count());
        self.solver.evaluate(recorder, Wanted::Acceleration);
        recorder.stage("integrate");
        if let Some(orbits) = &self.orbits {
            orbits.feel_bodies(recorder);
        }
        recorder.run(&self.kick_and_drift, self.bodies.count());
        if let Some(orbits) = &self.orbits {
            orbits.advance(recorder);
        }
    }

    pub fn step(&mut self) {
        self.time += self.rules.dt;
        self.steps += 1;
        self.is_measured = false;
        let mut recorder = self.gpu.record();
        self.update_shape(&mut recorder);
        for _ in 0..self.rules.substeps {
            self.leapfrog(&mut recorder);
        }
        if let Some(gas) = &mut self.gas {
            let myr = self.units.time_in_myr();
            gas.step(
                &mut recorder,
                self.rules.random_key(self.steps),
                self.time * myr,
                self.rules.dt * myr,
                self.rules.cooling,
            );
        }
        if self.steps.is_multiple_of(STEPS_PER_MEASUREMENT) {
            self.measure(&mut recorder, Entry::Routine);
        }
        recorder.submit();
        if self.steps.is_multiple_of(STEPS_PER_DELIVERY) {
            self.take_delivery();
        }
        if self.steps.is_multiple_of(STEPS_PER_REPORT) {
            self.submit(|this, recorder| this.energy.report(recorder));
        }
    }

    /// Adds the gas that has fallen in since the last delivery. The ledger must be up to date.
    pub(super) fn take_delivery(&mut self) {
        let (Some(supply), Some(infall), Some(gas)) = (self.rules.supply, &mut self.infall, &mut self.gas)
        else {
            return;
        };
        let (myr, suns) = (self.units.time_in_myr(), self.units.mass_in_suns());
        let fallen = supply.rate * STEPS_PER_DELIVERY as f64 * self.rules.dt * myr;
        let gain = fallen / f64::from(self.visible);
        self.star_mass += gain;
        self.invariants.total_mass += fallen / suns;
        gas.resize_cells(self.star_mass);
        self.physics.set(Physics::new(&self.rules, self.invariants));
        infall.delivery.set(Delivery {
            now: (self.time * myr) as f32,
            key: self.rules.random_key(self.steps),
            chance: (gain / self.star_mass) as f32,
            body_mass: (self.star_mass / suns) as f32,
            scale: supply.scale as f32,
        });
        let mut recorder = self.gpu.record();
        recorder.stage("gas");
        recorder.dispatch(&infall.find_axis, 1);
        recorder.run(&infall.place, self.bodies.count());
        self.solver.evaluate(&mut recorder, Wanted::WithPotential);
        recorder.stage("gas");
        recorder.run(&infall.launch, self.bodies.count());
        self.energy.enter(&mut recorder, Entry::Infall, self.time);
        recorder.submit();
    }

    /// Collects the ledger, if it has arrived and can be trusted.
    pub fn poll(&mut self) {
        self.energy.poll();
        if features::ENERGY.defect(&self.gpu).is_some() {
            (self.energy.latest, self.energy.history) = (None, Vec::new());
        }
    }

    /// Brings the fields and the ledger up to the present moment, and sends for the ledger.
    pub fn refresh(&mut self) {
        if !self.is_measured {
            self.submit(|this, recorder| this.measure(recorder, Entry::Routine));
        }
        if self.energy.has_news() {
            self.submit(|this, recorder| this.energy.report(recorder));
        }
    }

    /// Follows new rules. Whatever that does to the energy is booked as work.
    pub fn configure(&mut self, rules: &Rules) {
        self.rules = *rules;
        if rules.supply.is_some() && self.infall.is_none() {
            self.infall =
                Some(Infall::new(&self.gpu, &self.physics, &self.bodies, &self.haloes, &self.energy.ledger));
        }
        self.set_physics(Physics::new(rules, self.invariants));
    }

    fn set_physics(&mut self, new: Physics) {
        if let Readiness::Restored { wanted } = &mut self.readiness {
            *wanted = new;
            return;
        }
        let old = *self.physics.get();
        let does_work = Physics { dt: old.dt, friction: old.friction, ..new } != old;
        if !does_work || !self.is_ready() {
            return self.physics.set(new);
        }
        // A submission sees one value of a uniform, so before and after need one each.
        self.submit(|this, recorder| this.measure(recorder, Entry::Routine));
        self.physics.set(new);
        self.is_measured = new.softening_squared == old.softening_squared;
        self.submit(|this, recorder| this.measure(recorder, Entry::Knob));
    }

    pub fn has_stepped(&self) -> bool {
        self.steps > 0
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.readiness, Readiness::Ready)
    }

    pub fn total_mass(&self) -> f64 {
        self.invariants.total_mass
    }

    /// Takes the place of seeding, in a simulation that was made with the checkpoint's settings and haloes.
    pub(super) fn restore(&mut self, saved: &Saved) {
        self.bodies.positions.write_bytes(saved.positions);
        self.bodies.velocities.write_bytes(saved.velocities);
        self.bodies.lives.write_bytes(saved.lives);
        self.energy.ledger.write(0, &[saved.ledger]);
        self.energy.history = saved.history.clone();
        if let Some((tree, saved)) = self.solver.tree().zip(saved.tree.as_ref()) {
            tree.shapes.restore(saved);
        }
        (self.steps, self.time) = (saved.steps, saved.time);
        self.readiness = Readiness::Restored { wanted: *self.physics.get() };
    }
}
