//! What is recorded of a run as it goes: trails, and the measurements behind the card and the charts.

pub mod laps;
pub mod ruler;
pub mod sectors;
pub mod trails;

use std::collections::VecDeque;

use glam::{DMat3, DVec2};

use self::laps::LapTimer;
use self::ruler::{End, Ruler};
use self::sectors::Sectors;
use self::trails::Trails;
use super::frame::{Anchor, Follow};
use super::primary::Primary;
use super::run::{Run, Watcher};
use super::system::System;

/// Up to so many bodies have trails and timers, and so has the chosen one. In a larger system only those with mass do.
const MOST_WATCHED: usize = 48;
const CHART_POINTS: usize = 400;
/// The chart of a distance has this many points for each orbit.
const POINTS_PER_ORBIT: f64 = 100.0;

pub struct Watch {
    big_g: f64,
    anchor: Anchor,
    chosen: Option<u32>,
    ruler: Option<Ruler>,
    pub trails: Trails,
    pub timers: Vec<LapTimer>,
    pub sectors: Option<Sectors>,
    /// The ruler's length against time, or else the chosen body's distance from its primary.
    pub distances: VecDeque<DVec2>,
    /// The time, and the kinetic, potential and total energy.
    pub energies: Vec<[f64; 4]>,
    /// The bodies that have swallowed another since this was last emptied.
    pub mergers: Vec<u32>,
    distance_interval: f64,
    /// Doubles whenever the chart is full.
    energy_interval: f64,
}

impl Watch {
    pub fn new(big_g: f64, plane: DMat3) -> Self {
        Self {
            big_g,
            anchor: Anchor::new(plane),
            chosen: None,
            ruler: None,
            trails: Trails::default(),
            timers: Vec::new(),
            sectors: None,
            distances: VecDeque::new(),
            energies: Vec::new(),
            mergers: Vec::new(),
            distance_interval: 0.0,
            energy_interval: 0.0,
        }
    }

    pub fn anchor(&self) -> Anchor {
        self.anchor
    }

    pub fn chosen(&self) -> Option<u32> {
        self.chosen
    }

    pub fn ruler(&self) -> Option<Ruler> {
        self.ruler
    }

    pub fn timer(&self, id: u32) -> Option<&LapTimer> {
        self.timers.iter().find(|timer| timer.id == id)
    }

    pub fn set_anchor(&mut self, anchor: Anchor) {
        if std::mem::replace(&mut self.anchor, anchor) != anchor {
            self.trails = Trails::default();
        }
    }

    pub fn choose(&mut self, chosen: Option<u32>) {
        if std::mem::replace(&mut self.chosen, chosen) != chosen {
            self.sectors = None;
            self.distances.clear();
        }
    }

    pub fn lay(&mut self, ruler: Option<Ruler>) {
        if std::mem::replace(&mut self.ruler, ruler) != ruler {
            self.distances.clear();
        }
    }

    /// After an edit or a turn of time, what was measured no longer holds.
    pub fn restart(&mut self, system: &System) {
        let exists = |id: &u32| system.body(*id).is_some();
        let ruler = self
            .ruler
            .filter(|ruler| ruler.ends.iter().all(|end| !matches!(end, End::Body(id) if !exists(id))));
        let (anchor, chosen) = (self.anchor.within(system), self.chosen.filter(exists));
        let trails = if anchor == self.anchor { std::mem::take(&mut self.trails) } else { Trails::default() };
        *self = Self { anchor, chosen, ruler, trails, ..Self::new(self.big_g, anchor.plane) };
    }

    /// Decides what is watched, and about which primary. That is too slow for every look.
    pub fn review(&mut self, run: &Run, step: f64) {
        let (system, mut earlier) = (&run.system, std::mem::take(&mut self.timers));
        let is_few = system.bodies.len() <= MOST_WATCHED;
        let mut watched: Vec<_> =
            system.bodies.iter().filter(|body| is_few || body.mass > 0.0).take(MOST_WATCHED).collect();
        let chosen = self.chosen.filter(|id| watched.iter().all(|body| body.id != *id));
        watched.extend(chosen.and_then(|id| system.body(id)));
        self.trails.keep(watched.iter().map(|body| body.id));
        for body in watched {
            let Some(primary) = Primary::of(system, body, self.big_g) else { continue };
            let kept = earlier.extract_if(.., |timer| (timer.id, timer.primary) == (body.id, primary)).next();
            self.timers.push(kept.unwrap_or_else(|| LapTimer::new(system, body, primary)));
        }

        let chosen = self.chosen.and_then(|id| Some((system.body(id)?, self.timer(id)?.primary)));
        let period = chosen.and_then(|(body, primary)| primary.orbit(system, body, self.big_g).period());
        self.distance_interval = period.map_or(2.0 * step, |period| period / POINTS_PER_ORBIT);
        self.sectors.take_if(|sectors| chosen.is_none_or(|(_, primary)| primary != sectors.primary));
        if let Some((body, primary)) = chosen.filter(|_| self.sectors.is_none()) {
            self.sectors = Some(Sectors::new(system, body, primary, period.unwrap_or(600.0 * step)));
        }
        self.chart_energy(run, step);
        self.trails.look(system, &self.anchor.frame(system));
    }

    fn chart_energy(&mut self, run: &Run, step: f64) {
        let time = run.system.time;
        if self
            .energies
            .last()
            .is_none_or(|last| (time - last[0]).abs() >= self.energy_interval.max(2.0 * step))
        {
            let [kinetic, potential] = run.system.energies(self.big_g);
            self.energies.push([time, kinetic, potential, run.energy()]);
        }
        if self.energies.len() >= CHART_POINTS {
            self.energy_interval = 2.0 * (time - self.energies[0][0]).abs() / CHART_POINTS as f64;
            self.energies = self.energies.iter().step_by(2).copied().collect();
        }
    }

    pub fn distance(&self, system: &System) -> Option<f64> {
        if let Some(ruler) = self.ruler {
            let [from, to] = ruler.positions(system, &self.anchor.frame(system))?;
            return Some(from.distance(to));
        }
        let timer = self.timer(self.chosen?)?;
        Some(system.body(timer.id)?.position.distance(timer.primary.centre(system).position))
    }
}

impl Watcher for Watch {
    fn look(&mut self, system: &System) {
        self.trails.look(system, &self.anchor.frame(system));
        self.timers.iter_mut().for_each(|timer| timer.look(system));
        self.sectors.iter_mut().for_each(|sectors| sectors.look(system));
        if self.distances.back().is_none_or(|last| (system.time - last.x).abs() >= self.distance_interval) {
            self.distances.extend(self.distance(system).map(|distance| DVec2::new(system.time, distance)));
            self.distances.drain(..self.distances.len().saturating_sub(CHART_POINTS));
        }
    }

    fn note_merger(&mut self, system: &System, kept: u32, lost: u32) {
        if self.chosen == Some(lost) {
            self.choose(Some(kept));
        }
        if self.anchor.follow == Follow::Body(lost) {
            self.anchor.follow = Follow::Body(kept);
        }
        self.set_anchor(self.anchor.within(system));
        self.lay(self.ruler.filter(|ruler| !ruler.ends.contains(&End::Body(lost))));
        self.timers.retain(|timer| timer.id != kept);
        self.mergers.push(kept);
    }
}
