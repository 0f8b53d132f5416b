//! Gauss-Radau steps, with the compensated sums of Rein & Spiegel (2015).
//!
//! A step is a fixed share of the quickest pair's timescale. An error estimate from the polynomial's last term was
//! rejected: rounding swamps it for a moon far from the origin, and it lets two light bodies pass through each other.
//! Steps never depend on the times at which the bodies are looked at.

use std::array::from_fn;

use glam::DVec3;

use crate::gravity::{Gravity, Point};
use crate::radau::{NODES, TABLES, TERMS, Tables, Weights, terms_at};
use crate::sum::Sum;
use crate::track::{Track, VECTORS};
use crate::{Event, Laws, Motion, Particle};

/// Of the timescale. It gives 30 steps to a circular orbit, and leaves less error than rounding does.
const STEP_SHARE: f64 = 0.3;
/// Where nothing pulls.
const LONGEST_STEP: f64 = 1e12;
/// Two points have met at this share of the closest gap at the start. A closer pass would cost half of the energy's digits.
const LEAST_GAP_SHARE: f64 = 1e-9;
const LEAST_GAP: f64 = 1e-30;
/// Two or three are usual, and five on a first step.
const MOST_SWEEPS: u32 = 12;

#[derive(Clone)]
pub struct Integrator {
    gravity: Gravity,
    /// For each of the gravity's points, the index of its particle.
    indices: Vec<usize>,
    tracks: Vec<Track>,
    accelerations: Vec<DVec3>,
    start: Sum<f64>,
    /// Negative when time runs backwards, and at first a zero of that sign.
    step: f64,
    /// A pair that touches within the step, and after what fraction of it.
    contact: Option<(f64, [usize; 2])>,
}

impl Integrator {
    /// `direction` is 1 or −1.
    pub fn new(particles: &[Particle], laws: Laws, time: f64, direction: f64) -> Self {
        let mut indices: Vec<usize> = Vec::new();
        for (index, particle) in particles.iter().enumerate() {
            indices.insert(indices.partition_point(|other| particles[*other].gm >= particle.gm), index);
        }
        let sorted = || indices.iter().map(|index| particles[*index]);
        let points = sorted().map(|Particle { gm, radius, .. }| Point { gm, radius, ..Point::default() });
        let mut integrator = Self {
            gravity: Gravity::new(laws, points.collect()),
            tracks: sorted().map(|particle| Track::new(particle.motion)).collect(),
            accelerations: vec![DVec3::ZERO; particles.len()],
            indices,
            start: Sum::new(time),
            step: 0.0 * direction,
            contact: None,
        };
        integrator.place_at_start();
        integrator.gravity.least_gap =
            (LEAST_GAP_SHARE * integrator.gravity.closest_gap()).clamp(LEAST_GAP, 1.0);
        integrator
    }

    /// The length of the present step.
    pub fn step(&self) -> f64 {
        self.step
    }

    pub fn direction(&self) -> f64 {
        self.step.signum()
    }

    fn last_fraction(&self) -> f64 {
        self.contact.map_or(1.0, |(fraction, _)| fraction)
    }

    /// The time up to which the motion is known.
    pub fn reach(&self) -> f64 {
        self.start.plus(self.last_fraction() * self.step)
    }

    /// Times G, at the start of the present step.
    pub fn energy(&self) -> f64 {
        self.gravity.energy()
    }

    /// Goes on to the next step, unless an event at [`Self::reach`] is in the way.
    pub fn advance(&mut self) -> Result<(), Event> {
        if let Some((_, pair)) = self.contact {
            return Err(self.with_indices(Event::Contact(pair)));
        }
        let (tables, last_step) = (&*TABLES, self.step);
        self.tracks.iter_mut().for_each(|track| track.finish(&tables.at_end, last_step));
        self.start.add(last_step);
        self.step *= 0.0;
        self.place_at_start();
        let survey = self.gravity.survey().map_err(|event| self.with_indices(event))?;

        self.step = (STEP_SHARE * survey.timescale).min(LONGEST_STEP).copysign(last_step);
        self.gravity.accelerate(&mut self.accelerations);
        self.tracks.iter_mut().zip(&self.accelerations).for_each(|(track, new)| track.acceleration = *new);
        self.predict(tables, 1.0, if last_step == 0.0 { 0.0 } else { self.step / last_step });
        self.correct(tables);
        self.find_contact(&survey.near);
        Ok(())
    }

    fn with_indices(&self, event: Event) -> Event {
        match event {
            Event::Contact(pair) => Event::Contact(pair.map(|point| self.indices[point])),
            Event::Relativistic(pair) => Event::Relativistic(pair.map(|point| self.indices[point])),
        }
    }

    fn place_at_start(&mut self) {
        for (point, Track { position, velocity, .. }) in self.gravity.points.iter_mut().zip(&self.tracks) {
            (point.base, point.shift, point.velocity) =
                (position.rounded, position.remainder, velocity.rounded);
        }
    }

    /// Carries each polynomial over to a step that begins at the fraction `from` of the old one, and is `ratio` times as long.
    fn predict(&mut self, tables: &Tables, from: f64, ratio: f64) {
        let at_start = terms_at(from);
        let changes: [Weights; TERMS] = from_fn(|node| {
            let at_node = terms_at(from + ratio * NODES[node + 1]);
            from_fn(|term| at_node[term] - at_start[term])
        });
        for track in &mut self.tracks {
            let old = *track;
            for (node, change) in changes.iter().enumerate() {
                track.fit(tables, node, old.weighted(change));
            }
        }
    }

    /// Sweeps the nodes until the next sweep would change nothing.
    fn correct(&mut self, tables: &Tables) {
        let mean_changes = |track: &Track| track.weighted(&tables.at_end.velocity);
        let mut means: Vec<_> = self.tracks.iter().map(mean_changes).collect();
        let mut last_error = 0.0;
        for sweep in 0..MOST_SWEEPS {
            self.sweep(tables);
            // Squared, and relative to each body's own acceleration.
            let mut error = 0.0f64;
            for (track, mean) in self.tracks.iter().zip(&mut means) {
                let before = std::mem::replace(mean, mean_changes(track));
                let scale = track.acceleration.length_squared() + mean.length_squared() + f64::MIN_POSITIVE;
                error = error.max(before.distance_squared(*mean) / scale);
            }
            let next_error = if sweep == 0 { error } else { error * error / last_error };
            if next_error < (f64::EPSILON / 8.0).powi(2) || (sweep > 1 && error >= last_error) {
                break;
            }
            last_error = error;
        }
        self.place_at_start();
    }

    fn sweep(&mut self, tables: &Tables) {
        let needs_velocities = self.gravity.laws.light_speed.is_some();
        for (node, at) in tables.at_nodes.iter().enumerate() {
            for (point, track) in self.gravity.points.iter_mut().zip(&self.tracks) {
                point.shift = track.shift(at, self.step);
                if needs_velocities {
                    point.velocity = track.velocity.plus(track.velocity_change(at, self.step));
                }
            }
            self.gravity.accelerate(&mut self.accelerations);
            for (track, acceleration) in self.tracks.iter_mut().zip(&self.accelerations) {
                track.fit(tables, node, acceleration - track.acceleration);
            }
        }
    }

    /// A step is so short that a pair's gap has at most one minimum in it.
    fn find_contact(&mut self, near: &[[usize; 2]]) {
        for &pair in near {
            let (reach, [a, b]) = (self.gravity.reach(pair), pair.map(|point| &self.tracks[point]));
            let relative = |fraction: f64| {
                let at = TABLES.at(fraction);
                let shift = b.shift(&at, self.step) - a.shift(&at, self.step);
                let velocity = b.motion(&at, self.step).velocity - a.motion(&at, self.step).velocity;
                (b.position.rounded - a.position.rounded + shift, velocity * self.step)
            };
            let is_parting = |fraction| {
                let (offset, velocity) = relative(fraction);
                offset.dot(velocity) > 0.0
            };
            let is_touching = |fraction| relative(fraction).0.length() <= reach;
            let closest = if is_parting(1.0) { first_fraction(1.0, is_parting) } else { 1.0 };
            if is_touching(closest) {
                let fraction = first_fraction(closest, is_touching);
                if fraction <= self.last_fraction() {
                    self.contact = Some((fraction, pair));
                }
            }
        }
    }

    fn fraction_at(&self, time: f64) -> f64 {
        if time == self.reach() || self.step == 0.0 {
            return self.last_fraction();
        }
        ((time - self.start.rounded) - self.start.remainder) / self.step
    }

    /// Gives each particle's index and motion at a time within the present step, to about 11 digits.
    pub fn interpolate(&self, time: f64, take: &mut dyn FnMut(usize, Motion)) {
        let at = TABLES.at(self.fraction_at(time));
        self.indices
            .iter()
            .zip(&self.tracks)
            .for_each(|(index, track)| take(*index, track.motion(&at, self.step)));
    }

    /// The same to full precision, at the cost of a step.
    pub fn solve(&self, time: f64, take: &mut dyn FnMut(usize, Motion)) {
        let (mut shorter, fraction, tables) = (self.clone(), self.fraction_at(time), &*TABLES);
        shorter.step *= fraction;
        if shorter.step != 0.0 {
            shorter.predict(tables, 0.0, fraction);
            shorter.correct(tables);
        }
        for (index, track) in self.indices.iter().zip(&shorter.tracks) {
            take(*index, track.motion(&tables.at_end, shorter.step));
        }
    }

    /// All that it takes to go on bit for bit, besides the particles' masses and radii.
    pub fn state(&self) -> Vec<DVec3> {
        let clock = DVec3::new(self.start.rounded, self.start.remainder, self.step);
        [clock, DVec3::X * self.gravity.least_gap]
            .into_iter()
            .chain(self.tracks.iter().flat_map(Track::vectors))
            .collect()
    }

    /// `None` if `state` does not suit the particles and their `time`.
    pub fn restore(particles: &[Particle], laws: Laws, time: f64, state: &[DVec3]) -> Option<Self> {
        let ([clock, gap], tracks) = state.split_first_chunk()?;
        let is_sound = tracks.len() == VECTORS * particles.len()
            && state.iter().all(|vector| vector.is_finite() && vector.abs().max_element() < 1e90)
            && gap.x >= LEAST_GAP
            && (time - clock.x).abs() <= 1.001 * clock.z.abs() + 1e-15 * time.abs();
        let mut integrator = is_sound.then(|| Self::new(particles, laws, clock.x, 1.0))?;
        (integrator.start.remainder, integrator.step, integrator.gravity.least_gap) =
            (clock.y, clock.z, gap.x);
        integrator.tracks = tracks.as_chunks().0.iter().map(Track::from_vectors).collect();
        integrator.place_at_start();
        if let Ok(survey) = integrator.gravity.survey() {
            integrator.find_contact(&survey.near);
        }
        Some(integrator)
    }
}

/// By bisection, between 0 and `last`, where `holds` must be true.
fn first_fraction(last: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0f64, last);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        (low, high) = if holds(middle) { (low, middle) } else { (middle, high) };
    }
    high
}
