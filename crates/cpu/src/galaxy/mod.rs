//! The galaxy on the CPU. Each module follows the shader of its name in shaders/galaxy, which describes the
//! physics. Only gravity has a method of its own.

mod bodies;
pub mod energy;
pub mod gas;
mod gravity;
mod halo_field;
pub mod infall;
pub mod leapfrog;
mod orbits;

use std::ops::Range;

use freefall_model::scenes::galaxy::body::Body;
use freefall_model::scenes::galaxy::files::Snapshot;
use freefall_model::scenes::galaxy::halo::Halo;
use freefall_model::scenes::galaxy::ledger::{Entry, Ledger, remember};
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::scenes::galaxy::saved::Saved;
use serde::{Deserialize, Serialize};

pub use self::bodies::Bodies;
use self::gravity::Wanted;
use crate::{Solver, raw};

#[derive(Serialize, Deserialize)]
pub struct Galaxy {
    pub run: Run,
    pub bodies: Bodies,
    #[serde(with = "raw")]
    pub haloes: Vec<Halo>,
    pub ledger: Ledger,
    /// Copies of the ledger with their times, from the start of the run.
    pub history: Vec<(f64, Ledger)>,
    /// Whether the fields and the ledger describe the bodies as they are now.
    is_measured: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Opens the ledger, once the bodies are seeded.
    Open,
    Step,
    /// Follows new rules. Whatever that does to the energy is booked as work.
    Configure(Rules),
    /// Brings the fields and the ledger up to the present moment.
    Refresh,
}

impl Solver for Galaxy {
    type Order = Order;

    fn obey(&mut self, order: &Order) {
        match order {
            Order::Open => self.open(),
            Order::Step => self.step(),
            Order::Configure(rules) => self.configure(rules),
            Order::Refresh if self.is_measured => {}
            Order::Refresh => self.measure(Entry::Routine),
        }
    }
}

impl Galaxy {
    /// The bodies are still to be seeded or restored.
    pub fn new(rules: &Rules, initial: &InitialConditions) -> Self {
        Self {
            run: Run::new(rules, initial),
            bodies: Bodies::new(initial.count),
            haloes: initial.haloes.clone(),
            ledger: Ledger::default(),
            history: Vec::new(),
            is_measured: false,
        }
    }

    /// Takes the place of seeding and opening, in a galaxy made with the checkpoint's settings and haloes.
    pub fn restore(&mut self, saved: &Saved) {
        self.bodies.write_bytes(0, [saved.positions, saved.velocities, saved.lives]);
        (self.ledger, self.history) = (saved.ledger, saved.history.clone());
        (self.run.steps, self.run.time) = (saved.steps, saved.time);
    }

    /// Of the bodies with these ids. The fields are those of the last [`Order::Refresh`], if no step has followed it.
    pub fn snapshot(&self, ids: &[Range<u32>]) -> Snapshot {
        let (Bodies { positions, velocities, fields, lives }, physics) = (&self.bodies, self.run.physics());
        let (mut bodies, mut own_fields) = (Vec::new(), Vec::new());
        for id in ids.iter().cloned().flatten().map(|id| id as usize) {
            bodies.push(Body::unpack(positions[id], velocities[id], lives[id]));
            own_fields.push(fields[id]);
        }
        Snapshot {
            bodies,
            fields: own_fields,
            haloes: self.haloes.clone(),
            big_g: physics.big_g,
            softening: physics.softening(),
            units: self.run.rules.units,
            time: self.run.time,
        }
    }

    fn open(&mut self) {
        self.evaluate(Wanted::Acceleration);
        self.remember_field();
        self.measure(Entry::Opening);
    }

    fn step(&mut self) {
        self.run.advance();
        self.is_measured = false;
        for _ in 0..self.run.rules.substeps {
            self.leapfrog();
        }
        if let Some(medium) = self.run.medium() {
            self.collide_gas(&medium);
        }
        if self.run.is_measurement_due() {
            self.measure(Entry::Routine);
        }
        if self.run.is_delivery_due()
            && let Some(delivery) = self.run.deliver()
        {
            self.take_delivery(&delivery);
        }
    }

    fn configure(&mut self, rules: &Rules) {
        let (old, new) = (self.run.physics(), Run { rules: *rules, ..self.run }.physics());
        if !new.does_work(&old) {
            self.run.rules = *rules;
            return;
        }
        self.measure(Entry::Routine);
        self.run.rules = *rules;
        self.is_measured = new.softening_squared == old.softening_squared;
        self.measure(Entry::Knob);
    }

    fn measure(&mut self, entry: Entry) {
        if !std::mem::replace(&mut self.is_measured, true) {
            self.evaluate(Wanted::WithPotential);
        }
        self.enter(entry);
        remember(&mut self.history, self.run.time, self.ledger);
    }

    fn evaluate(&mut self, wanted: Wanted) {
        gravity::evaluate(&mut self.bodies, &self.run.physics(), self.run.rules.method, wanted);
    }
}
