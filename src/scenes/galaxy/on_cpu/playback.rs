//! Moves the picture smoothly, although the solver's states come seldom and at uneven times.
//!
//! When a state arrives, every body sets out from where it is shown towards where it now is, on the cubic
//! that has the right velocity at both ends. The way is timed to last two of the usual waits, so the next
//! state normally takes over half way, and one that is late causes no halt.

use freefall_cpu::galaxy::Galaxy;
use glam::Vec4;

use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::{Moment, trail_marks};

const WAITS_PER_WAY: f32 = 2.0;
/// The latest wait's share in the usual one.
const LEARNING_RATE: f32 = 0.3;
/// The wait that is assumed at first. Seconds, as is the next.
const FIRST_WAIT: f32 = 0.05;
/// Once the clock has stopped, the picture stops within this.
const STOPPING_TIME: f32 = 0.15;

/// One end of the way. The haloes follow the bodies in each array.
#[derive(Clone, Default)]
struct Keyframe {
    positions: Vec<Vec4>,
    velocities: Vec<Vec4>,
    steps: f64,
    time: f64,
}

impl Keyframe {
    fn of(Galaxy { bodies, haloes, run, .. }: &Galaxy) -> Self {
        let (mut positions, mut velocities) = (bodies.positions.clone(), bodies.velocities.clone());
        for halo in haloes {
            positions.push(halo.centre.extend(0.0));
            velocities.push(halo.velocity.extend(0.0));
        }
        Self { positions, velocities, steps: run.steps as f64, time: run.time }
    }
}

#[derive(Default)]
pub struct Playback {
    pub sky: Sky,
    from: Keyframe,
    to: Keyframe,
    /// Simulated time from one to the other, in length / speed.
    span: f32,
    /// How much of the way the sky has come, and how much it adds each second.
    share: f32,
    speed: f32,
    /// Seconds of drawing since the last state came, and how many that usually is.
    waited: f32,
    usual_wait: f32,
}

impl Playback {
    pub fn new(state: &Galaxy) -> Self {
        let Galaxy { bodies, haloes, run, .. } = state;
        let sky = Sky {
            positions: bodies.positions.clone(),
            velocities: bodies.velocities.clone(),
            lives: bodies.lives.clone(),
            lives_step: run.steps,
            haloes: haloes.clone(),
            trails: vec![Vec4::ZERO; trail_marks(run.count) as usize],
        };
        Self { sky, to: Keyframe::of(state), share: 1.0, usual_wait: FIRST_WAIT, ..Self::default() }
    }

    /// Sets out towards `state`, if that is a later one.
    pub fn head_for(&mut self, state: &Galaxy) {
        if state.run.steps == self.sky.lives_step {
            return;
        }
        self.from = if self.is_moving() { self.present() } else { std::mem::take(&mut self.to) };
        self.to = Keyframe::of(state);
        self.sky.lives.clone_from(&state.bodies.lives);
        self.sky.lives_step = state.run.steps;
        self.span = ((self.to.time - self.from.time) * state.run.rules.units.time_in_crossings()) as f32;
        self.skip_leaps();

        self.usual_wait += LEARNING_RATE * (std::mem::take(&mut self.waited) - self.usual_wait);
        (self.share, self.speed) = (0.0, 1.0 / (WAITS_PER_WAY * self.usual_wait).max(1e-3));
    }

    /// Where the way has come to, with the cubic's own velocities, so that the next one joins it without a kink.
    fn present(&self) -> Keyframe {
        let (Self { sky, from, to, span, share, .. }, Moment { steps, time, .. }) = (self, self.moment());
        let mut positions = sky.positions.clone();
        positions.extend(sky.haloes.iter().map(|halo| halo.centre.extend(0.0)));
        let left = 1.0 - share;
        let (chord, before, after) =
            (6.0 * share * left / span, left * (1.0 - 3.0 * share), share * (3.0 * share - 2.0));
        let velocity = |index: usize| {
            let way = to.positions[index] - from.positions[index];
            (way * chord + from.velocities[index] * before + to.velocities[index] * after).with_w(0.0)
        };
        Keyframe { velocities: (0..positions.len()).map(velocity).collect(), positions, steps, time }
    }

    /// Infall puts gas in a new place at once, and it must not be seen to fly there.
    fn skip_leaps(&mut self) {
        let Self { from, to, span, .. } = self;
        let squared = |vector: Vec4| vector.truncate().length_squared();
        for id in 0..self.sky.lives.len() {
            let reach = 2.0 * *span * *span * (squared(from.velocities[id]) + squared(to.velocities[id]));
            if squared(to.positions[id] - from.positions[id]) > reach {
                from.positions[id] = to.positions[id] - *span * to.velocities[id].with_w(0.0);
                from.velocities[id] = to.velocities[id];
            }
        }
    }

    /// For a stopped clock.
    pub fn hurry(&mut self) {
        self.speed = self.speed.max(1.0 / STOPPING_TIME);
    }

    pub fn is_moving(&self) -> bool {
        self.share < 1.0
    }

    pub fn advance(&mut self, elapsed: f32) {
        self.waited += elapsed;
        self.show((self.share + self.speed * elapsed).min(1.0));
    }

    pub fn skip_to_end(&mut self) {
        self.show(1.0);
    }

    pub fn moment(&self) -> Moment {
        let left = f64::from(1.0 - self.share);
        let between = |from: f64, to: f64| to - left * (to - from);
        let (from, to) = (&self.from, &self.to);
        Moment { steps: between(from.steps, to.steps), time: between(from.time, to.time), rewind: 0.0 }
    }

    fn show(&mut self, share: f32) {
        if std::mem::replace(&mut self.share, share) == share {
            return;
        }
        let Self { sky, from, to, span, .. } = self;
        // Hermite's weights, measured from the end so that the way ends there exactly.
        let left = 1.0 - share;
        let back = left * left * (1.0 + 2.0 * share);
        let (setting_out, arriving) = (*span * share * left * left, -*span * share * share * left);
        let motion = |index: usize| {
            let (end, before, after) = (to.positions[index], from.velocities[index], to.velocities[index]);
            let place = end + (from.positions[index] - end) * back + before * setting_out + after * arriving;
            (place.with_w(end.w), after + (before - after) * left)
        };
        let count = sky.lives.len();
        for id in 0..count {
            (sky.positions[id], sky.velocities[id]) = motion(id);
        }
        for (index, halo) in (count..).zip(&mut sky.haloes) {
            let (centre, velocity) = motion(index);
            (halo.centre, halo.velocity) = (centre.truncate(), velocity.truncate());
        }
    }
}
