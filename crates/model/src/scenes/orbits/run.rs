//! A system on its way through time, with its mergers and its books of energy.

use freefall_orbits::{Event, Integrator, Laws, Motion, Particle};
use glam::DVec3;

use super::system::{Body, System};
use super::units::{LIGHT_SPEED, Units};
use super::{code, params};
use crate::settings::Settings;

/// A watcher sees the bodies this often in each of the integrator's steps: every 3° of the quickest orbit.
const LOOKS_PER_STEP: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    pub units: Units,
    pub has_relativity: bool,
    pub merges: bool,
}

impl Rules {
    pub fn of(settings: &Settings) -> Self {
        let units = params::units(settings);
        let has_relativity = settings.get(params::RELATIVITY) && units == Units::Solar;
        Self { units, has_relativity, merges: settings.get(params::MERGE) }
    }

    fn laws(self) -> Laws {
        Laws { light_speed: self.has_relativity.then_some(LIGHT_SPEED), has_contacts: self.merges }
    }

    fn particles(self, system: &System) -> Vec<Particle> {
        let particle = |&Body { mass, radius, position, velocity, .. }: &Body| Particle {
            gm: self.units.big_g() * mass,
            radius,
            motion: Motion { position, velocity },
        };
        system.bodies.iter().map(particle).collect()
    }

    fn integrator(self, system: &System, direction: f64) -> Integrator {
        Integrator::new(&self.particles(system), self.laws(), system.time, direction)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Ledger {
    pub initial: f64,
    /// K + |W| at the start.
    pub scale: f64,
    /// What mergers, and switching relativity, have added.
    pub mergers: f64,
    pub knobs: f64,
    pub merger_count: u64,
    pub integrator_steps: u64,
}

pub trait Watcher {
    fn look(&mut self, _system: &System) {}

    fn note_merger(&mut self, _system: &System, _kept: u32, _lost: u32) {}
}

/// For a run that nobody sees.
pub struct Unwatched;

impl Watcher for Unwatched {}

pub struct Run {
    /// To about 11 digits. See [`Run::exact`].
    pub system: System,
    pub rules: Rules,
    pub ledger: Ledger,
    integrator: Integrator,
    halt: Option<Event>,
}

impl Run {
    pub fn new(system: System, rules: Rules) -> Self {
        let ([kinetic, potential], integrator) =
            (system.energies(rules.units.big_g()), rules.integrator(&system, 1.0));
        let mut run = Self { system, rules, ledger: Ledger::default(), integrator, halt: None };
        (run.ledger.initial, run.ledger.scale) = (run.energy(), kinetic - potential);
        run
    }

    /// `None` if `state` is not one that [`Run::state`] gave for the system.
    pub fn restore(system: System, rules: Rules, ledger: Ledger, state: &[DVec3]) -> Option<Self> {
        let integrator = Integrator::restore(&rules.particles(&system), rules.laws(), system.time, state)?;
        Some(Self { system, rules, ledger, integrator, halt: None })
    }

    pub fn state(&self) -> Vec<DVec3> {
        self.integrator.state()
    }

    /// The present system, in full precision.
    pub fn exact(&self) -> System {
        let mut system = self.system.clone();
        self.integrator
            .solve(system.time, &mut |index, motion| set_motion(&mut system.bodies[index], motion));
        system
    }

    /// The present system as CSV.
    pub fn table(&self) -> String {
        code::table(&self.exact(), self.rules.units == Units::Solar)
    }

    pub fn energy(&self) -> f64 {
        self.integrator.energy() / self.rules.units.big_g()
    }

    /// What the books leave unexplained, as a share of K + |W| at the start.
    pub fn drift(&self) -> f64 {
        let Ledger { initial, scale, mergers, knobs, .. } = self.ledger;
        (self.energy() - initial - mergers - knobs) / scale
    }

    /// Why time cannot go on.
    pub fn halt(&self) -> Option<String> {
        let (pair, cause) = match self.halt? {
            Event::Contact(pair) => {
                (pair, "met head-on, which points cannot do. Let them merge, or aim one to the side")
            }
            Event::Relativistic(pair) => {
                (pair, "are too close or too fast for the post-Newtonian term. Switch relativity off")
            }
        };
        let [first, second] = pair.map(|index| &self.system.bodies[index].name);
        Some(format!("{first} and {second} {cause}."))
    }

    pub fn set_rules(&mut self, rules: Rules) {
        let is_stuck = matches!(self.halt, Some(Event::Contact(_)));
        if std::mem::replace(&mut self.rules, rules) == rules {
            return;
        }
        if is_stuck {
            // Starting afresh from a gap so small would lose the energy. The next step merges them, or halts again.
            self.halt = None;
            return;
        }
        let before = self.energy();
        self.restart(self.exact(), self.integrator.direction());
        self.ledger.knobs += self.energy() - before;
    }

    fn restart(&mut self, system: System, direction: f64) {
        (self.integrator, self.halt) = (self.rules.integrator(&system, direction), None);
        self.system = system;
    }

    /// Goes forwards or backwards to `time`, unless it halts or `is_late` says so first.
    pub fn advance(&mut self, time: f64, is_late: &dyn Fn() -> bool, watcher: &mut dyn Watcher) {
        let direction = (time - self.system.time).signum();
        if time != self.system.time && direction != self.integrator.direction() && self.halt.is_none() {
            self.restart(self.exact(), direction);
        }
        let earlier = |a: f64, b: f64| if (a - b) * direction < 0.0 { a } else { b };
        while self.halt.is_none() && (time - self.system.time) * direction > 0.0 {
            let (now, reach) = (self.system.time, self.integrator.reach());
            if (reach - now) * direction > 0.0 {
                // A little over the share, so that rounding leaves no sliver of the step.
                let look = now + self.integrator.step() * 1.001 / LOOKS_PER_STEP;
                self.system.time = earlier(time, if look == now { reach } else { earlier(look, reach) });
                let bodies = &mut self.system.bodies;
                self.integrator.interpolate(self.system.time, &mut |index, motion| {
                    set_motion(&mut bodies[index], motion)
                });
                watcher.look(&self.system);
            } else if is_late() {
                return;
            } else {
                self.take_step(watcher);
            }
        }
    }

    fn take_step(&mut self, watcher: &mut dyn Watcher) {
        match self.integrator.advance() {
            Ok(()) => self.ledger.integrator_steps += 1,
            Err(Event::Contact(pair)) if self.rules.merges => {
                let (before, mut system) = (self.energy(), self.exact());
                let [kept, lost] = system.merge(pair);
                self.restart(system, self.integrator.direction());
                self.ledger.mergers += self.energy() - before;
                self.ledger.merger_count += 1;
                watcher.note_merger(&self.system, kept, lost);
            }
            Err(event) => self.halt = Some(event),
        }
    }
}

fn set_motion(body: &mut Body, motion: Motion) {
    (body.position, body.velocity) = (motion.position, motion.velocity);
}
