//! The areas that the line from a primary to its body sweeps out in equal times.

use std::collections::VecDeque;

use glam::DVec3;

use crate::scenes::orbits::primary::Primary;
use crate::scenes::orbits::system::{Body, System};

/// As many as make up one period.
const KEPT: usize = 12;
/// A sector's rim gets a point after each such angle. Radians.
const RIM_STEP: f64 = 0.03;

pub struct Sector {
    /// Counts up from 0.
    pub number: u32,
    /// Offsets from the primary.
    pub rim: Vec<DVec3>,
    pub area: f64,
}

pub struct Sectors {
    id: u32,
    pub primary: Primary,
    pub interval: f64,
    /// Oldest first. The last is still growing.
    pub all: VecDeque<Sector>,
    /// Of the growing one's interval.
    left: f64,
    seen: (f64, DVec3),
}

impl Sectors {
    pub fn new(system: &System, body: &Body, primary: Primary, period: f64) -> Self {
        let (offset, interval) = (body.position - primary.centre(system).position, period / KEPT as f64);
        let all = [Sector { number: 0, rim: vec![offset], area: 0.0 }].into();
        Self { id: body.id, primary, interval, all, left: interval, seen: (system.time, offset) }
    }

    pub fn look(&mut self, system: &System) {
        let Some(body) = system.body(self.id) else { return };
        let offset = body.position - self.primary.centre(system).position;
        let (last_time, mut from) = std::mem::replace(&mut self.seen, (system.time, offset));
        let mut passed = (system.time - last_time).abs();
        // Older ones would be dropped anyway.
        for _ in 0..=KEPT {
            let is_complete = passed >= self.left;
            let to = if is_complete { from.lerp(offset, self.left / passed) } else { offset };
            let growing = self.all.back_mut().expect("one is always growing");
            growing.area += 0.5 * from.cross(to).length();
            if let [.., before, _] = growing.rim[..]
                && before.distance(to) < RIM_STEP * to.length()
            {
                growing.rim.pop();
            }
            growing.rim.push(to);
            if !is_complete {
                self.left -= passed;
                return;
            }
            let number = growing.number.wrapping_add(1);
            self.all.push_back(Sector { number, rim: vec![to], area: 0.0 });
            self.all.drain(..self.all.len().saturating_sub(KEPT));
            (passed, from, self.left) = (passed - self.left, to, self.interval);
        }
    }
}
