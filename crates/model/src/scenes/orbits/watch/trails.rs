//! Where bodies have been, in the frame that they are seen in. A point is kept wherever the way has turned.

use std::collections::VecDeque;

use glam::DVec3;

use crate::scenes::orbits::frame::Frame;
use crate::scenes::orbits::system::System;

/// Shared among all trails. A circle takes about 100.
const MOST_POINTS: usize = 16_000;
/// The cosine of the 1.5° by which a chord may leave the way that it began in.
const STRAIGHT: f64 = 0.999_657;

pub struct Trail {
    pub id: u32,
    /// Oldest first. The last is the body's latest place.
    pub points: VecDeque<DVec3>,
    heading: DVec3,
}

#[derive(Default)]
pub struct Trails(pub Vec<Trail>);

impl Trails {
    /// Keeps or begins the trails of these bodies, and drops the rest.
    pub fn keep(&mut self, ids: impl Iterator<Item = u32>) {
        let mut earlier = std::mem::take(&mut self.0);
        for id in ids {
            let kept = earlier.extract_if(.., |trail| trail.id == id).next();
            self.0.push(kept.unwrap_or(Trail { id, points: VecDeque::new(), heading: DVec3::ZERO }));
        }
    }

    pub fn look(&mut self, system: &System, frame: &Frame) {
        let most = MOST_POINTS / self.0.len().max(3);
        for trail in &mut self.0 {
            if let Some(body) = system.body(trail.id) {
                trail.extend_to(frame.place(body.position), most);
            }
        }
    }
}

impl Trail {
    fn extend_to(&mut self, place: DVec3, most: usize) {
        let count = self.points.len();
        let latest = self.points.back().copied();
        let chord = (count >= 2).then(|| place - self.points[count - 2]);
        // A body that turns straight back keeps to its line, so the last stretch must be checked too.
        let is_onward = latest.is_some_and(|latest| (place - latest).dot(self.heading) >= 0.0);
        if is_onward && chord.is_some_and(|chord| chord.dot(self.heading) >= STRAIGHT * chord.length()) {
            self.points[count - 1] = place;
        } else if latest != Some(place) {
            self.heading = latest.map_or(DVec3::ZERO, |latest| (place - latest).normalize_or_zero());
            self.points.drain(..(count + 1).saturating_sub(most));
            self.points.push_back(place);
        }
    }
}
