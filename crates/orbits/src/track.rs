//! One body's path over one step.

use glam::DVec3;

use crate::Motion;
use crate::radau::{Integrals, TERMS, Tables, Weights};
use crate::sum::Sum;

/// As many vectors as a track is saved as.
pub const VECTORS: usize = 5 + TERMS;

/// All but the polynomial's coefficients `g` hold at the step's start.
#[derive(Clone, Copy, Default)]
pub struct Track {
    pub position: Sum<DVec3>,
    pub velocity: Sum<DVec3>,
    pub acceleration: DVec3,
    g: [DVec3; TERMS],
}

impl Track {
    pub fn new(motion: Motion) -> Self {
        Self { position: Sum::new(motion.position), velocity: Sum::new(motion.velocity), ..Self::default() }
    }

    /// The smallest terms come first.
    pub fn weighted(&self, weights: &Weights) -> DVec3 {
        let mut sum = DVec3::ZERO;
        for term in (0..TERMS).rev() {
            sum += self.g[term] * weights[term];
        }
        sum
    }

    /// Makes the polynomial pass through `change` from the starting acceleration, at a node after the start.
    pub fn fit(&mut self, tables: &Tables, node: usize, change: DVec3) {
        let gaps = &tables.inverse_gaps[node];
        let mut difference = change * gaps[0];
        for earlier in 0..node {
            difference = (difference - self.g[earlier]) * gaps[earlier + 1];
        }
        self.g[node] = difference;
    }

    pub fn velocity_change(&self, at: &Integrals, step: f64) -> DVec3 {
        (self.acceleration * at.h + self.weighted(&at.velocity)) * step
    }

    /// All of the way from the rounded position, but for coasting at the rounded velocity.
    fn deflection(&self, at: &Integrals, step: f64) -> DVec3 {
        let fall = (self.acceleration * (0.5 * at.h * at.h) + self.weighted(&at.position)) * step;
        (fall + self.velocity.remainder * at.h) * step
    }

    /// From the rounded position.
    pub fn shift(&self, at: &Integrals, step: f64) -> DVec3 {
        self.velocity.rounded * (at.h * step) + (self.deflection(at, step) + self.position.remainder)
    }

    pub fn motion(&self, at: &Integrals, step: f64) -> Motion {
        Motion {
            position: self.position.rounded + self.shift(at, step),
            velocity: self.velocity.plus(self.velocity_change(at, step)),
        }
    }

    /// Moves its start to the step's `end`.
    pub fn finish(&mut self, end: &Integrals, step: f64) {
        let (deflection, kick) = (self.deflection(end, step), self.weighted(&end.velocity) * step);
        self.position.add(self.velocity.rounded * step);
        self.position.add(deflection);
        self.velocity.add(self.acceleration * step);
        self.velocity.add(kick);
    }

    pub fn vectors(&self) -> impl Iterator<Item = DVec3> {
        let Self { position, velocity, acceleration, g } = *self;
        [position.rounded, position.remainder, velocity.rounded, velocity.remainder, acceleration]
            .into_iter()
            .chain(g)
    }

    pub fn from_vectors(vectors: &[DVec3; VECTORS]) -> Self {
        let [position, position_remainder, velocity, velocity_remainder, acceleration, g @ ..] = *vectors;
        Self {
            position: Sum { rounded: position, remainder: position_remainder },
            velocity: Sum { rounded: velocity, remainder: velocity_remainder },
            acceleration,
            g,
        }
    }
}

#[test]
fn the_nodes_integrate_powers_up_to_the_fourteenth_exactly() {
    use crate::radau::{NODES, TABLES};
    let error = |power: i32| {
        let mut track = Track::default();
        (0..TERMS).for_each(|node| track.fit(&TABLES, node, DVec3::X * NODES[node + 1].powi(power)));
        (track.velocity_change(&TABLES.at_end, 1.0).x - f64::from(power + 1).recip()).abs()
    };
    assert!((1..=14).all(|power| error(power) < 1e-13));
    assert!(error(15) > 1e-10);
}
