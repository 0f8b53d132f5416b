//! Times a body's laps about its primary, as an observer would.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::scenes::orbits::primary::Primary;
use crate::scenes::orbits::system::{Body, System};

/// One whole turn against the stars.
#[derive(Clone, Copy, Debug)]
pub struct Lap {
    pub period: f64,
    pub nearest: f64,
    pub farthest: f64,
}

impl Lap {
    pub fn axis(&self) -> f64 {
        self.nearest.midpoint(self.farthest)
    }

    pub fn eccentricity(&self) -> f64 {
        (self.farthest - self.nearest) / (self.farthest + self.nearest)
    }
}

pub struct LapTimer {
    pub id: u32,
    pub primary: Primary,
    pub last_lap: Option<Lap>,
    /// Since the lap began. Radians.
    swept: f64,
    began: f64,
    nearest: f64,
    farthest: f64,
    /// At the last look: the time, and the offset and the velocity from the primary.
    seen: (f64, DVec3, DVec3),
}

fn sighting(system: &System, body: &Body, primary: Primary) -> (f64, DVec3, DVec3) {
    let centre = primary.centre(system);
    (system.time, body.position - centre.position, body.velocity - centre.velocity)
}

impl LapTimer {
    pub fn new(system: &System, body: &Body, primary: Primary) -> Self {
        let seen = sighting(system, body, primary);
        let distance = seen.1.length();
        Self {
            id: body.id,
            primary,
            last_lap: None,
            swept: 0.0,
            began: system.time,
            nearest: distance,
            farthest: distance,
            seen,
        }
    }

    /// The share of the present lap that is done.
    pub fn progress(&self) -> f64 {
        self.swept / TAU
    }

    pub fn look(&mut self, system: &System) {
        let Some(body) = system.body(self.id) else { return };
        let seen @ (time, offset, velocity) = sighting(system, body, self.primary);
        let (last_time, last_offset, last_velocity) = std::mem::replace(&mut self.seen, seen);
        let (distance, last_distance) = (offset.length(), last_offset.length());
        let [rising, last_rising] =
            [offset.dot(velocity) / distance, last_offset.dot(last_velocity) / last_distance];
        // Between two looks that straddle an apsis, the distance is a parabola.
        let apsis =
            last_distance + 0.5 * last_rising * last_rising * (time - last_time) / (last_rising - rising);
        let extreme = if rising * last_rising < 0.0 { apsis } else { distance };
        (self.nearest, self.farthest) = (self.nearest.min(extreme), self.farthest.max(extreme));

        let angle = last_offset.cross(offset).length().atan2(last_offset.dot(offset));
        self.swept += angle;
        if self.swept >= TAU {
            self.swept -= TAU;
            let ended = time - (time - last_time) * self.swept / angle;
            self.last_lap = Some(Lap {
                period: (ended - self.began).abs(),
                nearest: self.nearest,
                farthest: self.farthest,
            });
            (self.began, self.nearest, self.farthest) = (ended, distance, distance);
        }
    }
}
