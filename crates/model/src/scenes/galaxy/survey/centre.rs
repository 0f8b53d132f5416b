//! The middle of a member's densest part, by shrinking spheres (Power et al. 2003). A tail would drag a mean away.

use glam::DVec3;

use crate::scenes::galaxy::body::Body;

/// The sphere stops shrinking before it holds less than this share of the bodies, or this many.
const LEAST_SHARE: f64 = 0.1;
const FEWEST: usize = 50;

pub struct Centre {
    pub position: DVec3,
    pub velocity: DVec3,
}

impl Centre {
    fn mean(bodies: &[&Body]) -> Self {
        let mass: f64 = bodies.iter().map(|body| body.mass).sum();
        let mean =
            |of: fn(&Body) -> DVec3| bodies.iter().map(|body| body.mass * of(body)).sum::<DVec3>() / mass;
        Self { position: mean(|body| body.position), velocity: mean(|body| body.velocity) }
    }

    /// NaN if they have no mass.
    pub fn of<'a>(bodies: impl Iterator<Item = &'a Body>) -> Self {
        let mut inside: Vec<_> = bodies.filter(|body| body.mass > 0.0).collect();
        let fewest = FEWEST.max((LEAST_SHARE * inside.len() as f64) as usize);
        loop {
            let centre = Self::mean(&inside);
            let distance = |body: &Body| body.position.distance_squared(centre.position);
            let farthest = inside.iter().map(|body| distance(body)).fold(0.0, f64::max);
            inside.retain(|body| distance(body) < 0.7 * farthest);
            if inside.len() < fewest {
                return centre;
            }
        }
    }
}
