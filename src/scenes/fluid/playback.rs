//! Moves the CPU's particles smoothly. When a state arrives, each sets out in a straight line from where it
//! is shown to where it now is.

use glam::Vec2;

use crate::cpu::Cadence;

/// A picture that has fallen further behind than this leaps ahead. Steps.
const MOST_LAG: f32 = 64.0;
/// How far a particle may move in a step besides its velocity, in cells or CSS pixels.
const SLACK: f32 = 1.0;
/// Seconds. Once the clock has stopped, the picture stops within this.
const LONGEST_WAY: f32 = 0.4;

/// A particle is shown at its position less `lag` times its drift.
#[derive(Default)]
pub struct Playback {
    pub drifts: Vec<Vec2>,
    /// Steps.
    pub lag: f32,
    /// Of the latest state: each particle's position and its speed for a step, and the steps taken.
    ends: Vec<(Vec2, f32)>,
    steps: u64,
    /// Steps a second.
    pace: f32,
    cadence: Cadence,
}

impl Playback {
    /// `ends` are each slot's position and its speed for a step, after `steps` steps.
    pub fn head_for(&mut self, steps: u64, ends: Vec<(Vec2, f32)>) {
        let lag_before = self.lag;
        if steps > self.steps && !self.ends.is_empty() {
            self.lag += (steps - self.steps) as f32;
            self.pace = self.lag / self.cadence.arrive().min(LONGEST_WAY);
        }
        self.drifts.resize(ends.len(), Vec2::ZERO);
        for ((drift, (before, speed_before)), (end, speed)) in
            self.drifts.iter_mut().zip(&self.ends).zip(&ends)
        {
            let way = end - (before - lag_before * *drift);
            // What is poured or undone comes to its place at once, and must not be seen to fly there.
            let reach = self.lag * (speed_before + speed + SLACK);
            *drift = if way.length_squared() < reach * reach { way / self.lag } else { Vec2::ZERO };
        }
        (self.steps, self.ends) = (steps, ends);
    }

    /// By a frame of `elapsed` seconds. A `blend` of 1 is that of a still picture, which goes all the way.
    pub fn advance(&mut self, blend: f32, elapsed: f32) {
        if blend == 1.0 || self.lag > MOST_LAG {
            self.lag = 0.0;
        } else {
            self.cadence.pass(elapsed);
            self.lag = (self.lag - self.pace * elapsed).max(0.0);
        }
    }

    /// The moment that is shown.
    pub fn steps(&self) -> f64 {
        self.steps as f64 - f64::from(self.lag)
    }
}
