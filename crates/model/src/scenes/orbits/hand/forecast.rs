//! The paths ahead of a system that is being changed.

use crate::scenes::orbits::frame::{Anchor, Frame};
use crate::scenes::orbits::primary::Primary;
use crate::scenes::orbits::run::{Rules, Run, Watcher};
use crate::scenes::orbits::sight::Sight;
use crate::scenes::orbits::system::System;
use crate::scenes::orbits::watch::trails::Trails;

/// It looks one orbit ahead, but no further than this many orbits across the middle of the view.
const MOST_USUAL_ORBITS: f64 = 6.0;
/// A body that would go round more often than this is merged with its primary, or it would set the step.
const MOST_LAPS: f64 = 20.0;
const MOST_PATHS: usize = 12;
const MOST_STEPS: u64 = 4000;

pub struct Forecast {
    run: Run,
    end: f64,
    pub paths: Paths,
}

pub struct Paths {
    /// `None` if the change has moved what the view is tied to. The frame then coasts on from `start`.
    anchor: Option<Anchor>,
    start: (f64, Frame),
    pub trails: Trails,
}

impl Watcher for Paths {
    fn look(&mut self, system: &System) {
        let (began, frame) = self.start;
        let coasting = Frame { origin: frame.origin + frame.velocity * (system.time - began), ..frame };
        self.trails.look(system, &self.anchor.map_or(coasting, |anchor| anchor.frame(system)));
    }
}

impl Forecast {
    /// For the body `id`. `direction` is that of time.
    pub fn new(draft: &System, id: u32, rules: Rules, anchor: Anchor, sight: &Sight, direction: f64) -> Self {
        let (mut system, big_g) = (draft.clone(), rules.units.big_g());
        system.bodies.retain(|body| body.mass > 0.0 || body.id == id || anchor.holds(body.id));
        let orbit_of = |system: &System, id| {
            let body = system.body(id)?;
            let primary = Primary::of(system, body, big_g)?;
            Some((primary, primary.orbit(system, body, big_g).period()?))
        };
        let usual = std::f64::consts::TAU * sight.usual_radius / sight.usual_speed;
        // A view that turns with a pair shows slow drifts, which take many orbits.
        let laps = if anchor.pair.is_some() { 12.0 } else { 1.0 };
        let horizon = laps
            * orbit_of(&system, id).map_or(2.0 * usual, |(_, period)| period.min(MOST_USUAL_ORBITS * usual));
        for other in
            draft.with_mass().map(|body| body.id).filter(|other| *other != id && !anchor.holds(*other))
        {
            if let Some((primary, period)) = orbit_of(&system, other)
                && period * MOST_LAPS < horizon
                && let [Some(a), Some(b)] = [primary.id, other].map(|id| system.index_of(id))
                && system.bodies[a].outweighs(&system.bodies[b])
            {
                system.merge([a, b]);
            }
        }

        let is_steady = anchor.frame(draft) == sight.frame;
        let mut paths = Paths {
            anchor: is_steady.then_some(anchor),
            start: (system.time, sight.frame),
            trails: Trails::default(),
        };
        let others = system.bodies.iter().map(|body| body.id).filter(|other| *other != id);
        paths.trails.keep([id].into_iter().chain(others).take(MOST_PATHS));
        paths.look(&system);
        Self { end: system.time + direction * horizon, run: Run::new(system, rules), paths }
    }

    /// Draws the paths further, until `is_late` says so.
    pub fn extend(&mut self, is_late: &dyn Fn() -> bool) {
        if self.run.ledger.integrator_steps < MOST_STEPS {
            self.run.advance(self.end, is_late, &mut self.paths);
        }
    }
}
