//! One run of the galaxy on the GPU: getting it ready, stepping it and keeping its accounts.

use freefall_model::scenes::galaxy::halo::Halo;
use freefall_model::scenes::galaxy::ledger::Entry;
use freefall_model::scenes::galaxy::method::Method;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::physics::Physics;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::scenes::galaxy::saved::Saved;

use super::bodies::Bodies;
use super::energy::EnergyMonitor;
use super::features;
use super::gas::Gas;
use super::gravity::{Solver, Wanted};
use super::infall::Infall;
use super::orbits::Orbits;
use super::seeding::Seeding;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::host::Host;
use crate::shaders::galaxy::leapfrog;
use freefall_model::settings::Settings;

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
    pub run: Run,
    pub gpu: Gpu,
    readiness: Readiness,
    drift: Kernel,
    kick_and_drift: Kernel,
    /// Only the tree needs it.
    remember_field: Option<Kernel>,
    pub(super) orbits: Option<Orbits>,
    pub(super) gas: Option<Gas>,
    infall: Option<Infall>,
    /// Whether the fields and the ledger describe the bodies as they are now.
    is_measured: bool,
}

impl Simulation {
    pub fn new(host: &Host, rules: &Rules, initial: InitialConditions) -> Self {
        let gpu = host.gpu();
        let run = Run::new(rules, &initial);
        let physics = Uniform::new(gpu, "physics", run.physics());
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
            orbits: (physics.get().moving_haloes > 0)
                .then(|| Orbits::new(gpu, &physics, &bodies, &haloes, &energy.ledger)),
            gas: initial.gas.map(|initial_gas| Gas::new(gpu, initial_gas, &physics, &bodies, &energy.ledger)),
            gpu: gpu.clone(),
            readiness: Readiness::Seeding(Seeding::new(initial.body)),
            infall: None,
            is_measured: false,
            bodies,
            haloes,
            physics,
            energy,
            run,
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
                let done = seeding
                    .advance(self.run.count, &mut |first, words| self.bodies.write_packed(first, words));
                if done == self.bodies.count() {
                    self.readiness = Readiness::AwaitingShape;
                }
                Some(0.95 * done as f32 / self.bodies.count() as f32)
            }
            Readiness::AwaitingShape | Readiness::Restored { .. } if self.gpu.is_compiling() => Some(0.96),
            Readiness::AwaitingShape => {
                self.submit(Self::update_shape);
                if self.has_shape() {
                    self.submit(Self::measure_initial_state);
                    self.readiness = Readiness::Ready;
                    return None;
                }
                Some(0.97)
            }
            &mut Readiness::Restored { wanted } => {
                // A run from the CPU comes without one.
                if !self.has_shape() {
                    self.submit(Self::update_shape);
                    return Some(0.97);
                }
                self.readiness = Readiness::Ready;
                self.set_physics(wanted);
                self.refresh();
                None
            }
            Readiness::Ready => None,
        }
    }

    fn has_shape(&mut self) -> bool {
        self.solver.tree().is_none_or(|tree| tree.has_shape())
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
        self.energy.enter(recorder, entry, self.run.time);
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
        self.run.advance();
        self.is_measured = false;
        let mut recorder = self.gpu.record();
        self.update_shape(&mut recorder);
        for _ in 0..self.run.rules.substeps {
            self.leapfrog(&mut recorder);
        }
        if let Some((gas, medium)) = self.gas.as_mut().zip(self.run.medium()) {
            gas.step(&mut recorder, medium);
        }
        if self.run.is_measurement_due() {
            self.measure(&mut recorder, Entry::Routine);
        }
        recorder.submit();
        if self.run.is_delivery_due() {
            self.take_delivery();
        }
        if self.run.is_report_due() {
            self.submit(|this, recorder| this.energy.report(recorder));
        }
    }

    /// Adds the gas that has fallen in since the last delivery. The ledger must be up to date.
    pub(super) fn take_delivery(&mut self) {
        let Some((infall, delivery)) = self.infall.as_mut().zip(self.run.deliver()) else { return };
        self.physics.set(self.run.physics());
        infall.delivery.set(delivery);
        let mut recorder = self.gpu.record();
        recorder.stage("gas");
        recorder.dispatch(&infall.find_axis, 1);
        recorder.run(&infall.place, self.bodies.count());
        self.solver.evaluate(&mut recorder, Wanted::WithPotential);
        recorder.stage("gas");
        recorder.run(&infall.launch, self.bodies.count());
        self.energy.enter(&mut recorder, Entry::Infall, self.run.time);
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
        self.run.rules = *rules;
        if rules.supply.is_some() && self.infall.is_none() {
            self.infall =
                Some(Infall::new(&self.gpu, &self.physics, &self.bodies, &self.haloes, &self.energy.ledger));
        }
        self.set_physics(self.run.physics());
    }

    fn set_physics(&mut self, new: Physics) {
        if let Readiness::Restored { wanted } = &mut self.readiness {
            *wanted = new;
            return;
        }
        let old = *self.physics.get();
        if !new.does_work(&old) || !self.is_ready() {
            return self.physics.set(new);
        }
        // A submission sees one value of a uniform, so before and after need one each.
        self.submit(|this, recorder| this.measure(recorder, Entry::Routine));
        self.physics.set(new);
        self.is_measured = new.softening_squared == old.softening_squared;
        self.submit(|this, recorder| this.measure(recorder, Entry::Knob));
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.readiness, Readiness::Ready)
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
        (self.run.steps, self.run.time) = (saved.steps, saved.time);
        self.readiness = Readiness::Restored { wanted: *self.physics.get() };
    }
}
