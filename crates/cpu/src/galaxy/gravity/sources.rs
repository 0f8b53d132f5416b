//! The field of bodies and of nodes at one place, four sources at a time. All are Plummer-softened.
//! Offsets point from the place to the source.

use std::ops::Add;

use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;
use wide::f32x4;

use super::Wanted;
use super::quad::Quad;
use super::tree::Node;

/// Four bodies.
pub struct Points {
    place: Quad,
    mass: f32x4,
}

impl Points {
    /// Fills up the last four with massless bodies.
    pub fn pack(bodies: &[Vec4]) -> Vec<Self> {
        let (fours, rest) = bodies.as_chunks::<4>();
        let last =
            (!rest.is_empty()).then(|| [0, 1, 2, 3].map(|lane| rest.get(lane).copied().unwrap_or_default()));
        fours
            .iter()
            .copied()
            .chain(last)
            .map(Quad::transpose)
            .map(|(place, mass)| Self { place, mass })
            .collect()
    }
}

/// Four nodes.
pub struct Quadrupoles {
    pub centre: Quad,
    pub mass: f32x4,
    /// Three times the second moments per unit mass: (xx, yy, zz) and (xy, yz, zx).
    pub spread: Quad,
    pub skew: Quad,
    half_trace: f32x4,
}

impl Quadrupoles {
    pub fn of([a, b, c, d]: [&Node; 4]) -> Self {
        let (centre, mass) = Quad::transpose([a.centre, b.centre, c.centre, d.centre]);
        let spread = Quad::transpose([a.spread, b.spread, c.spread, d.spread]).0 * f32x4::splat(3.0);
        let skew = Quad::transpose([a.skew, b.skew, c.skew, d.skew]).0 * f32x4::splat(3.0);
        Self { centre, mass, spread, skew, half_trace: 0.5 * spread.element_sum() }
    }

    fn moments_times(&self, v: Quad) -> Quad {
        let Self { spread, skew, .. } = self;
        Quad {
            x: spread.x * v.x + skew.x * v.y + skew.z * v.z,
            y: spread.y * v.y + skew.y * v.z + skew.x * v.x,
            z: spread.z * v.z + skew.z * v.x + skew.y * v.y,
        }
    }
}

/// Each lane holds a part of the sum.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pull: Quad,
    /// Minus the potential.
    depth: f32x4,
    /// The mass at exactly this place, the body's own included. Kept apart because it may be infinitely deep.
    coincident: f32x4,
}

impl Field {
    pub fn at(
        body: Vec4,
        points: &[Points],
        nodes: &[Quadrupoles],
        physics: &Physics,
        wanted: Wanted,
    ) -> Self {
        let (place, softening_squared) = (Quad::splat(body), physics.softening_squared.into());
        match wanted {
            Wanted::Acceleration => Self::sum::<false>(place, points, nodes, softening_squared),
            Wanted::WithPotential => Self::sum::<true>(place, points, nodes, softening_squared),
        }
    }

    /// Powers of the distance are paired with lengths, so that none overflows.
    fn sum<const MEASURING: bool>(
        place: Quad,
        points: &[Points],
        nodes: &[Quadrupoles],
        softening_squared: f32x4,
    ) -> Self {
        let mut field = Self::default();
        for node in nodes {
            let offset = node.centre - place;
            let inverse = offset.inverse_length(softening_squared);
            let (inverse_squared, depth) = (inverse * inverse, node.mass * inverse);
            let scaled = offset * inverse_squared;
            let sideways = node.moments_times(scaled);
            let (lengthwise, size) = (scaled.dot(sideways), node.half_trace * inverse_squared);
            let direction = offset * (2.5 * lengthwise + (1.0 - size)) - sideways;
            field.pull = field.pull + direction * (depth * inverse_squared);
            if MEASURING {
                field.add_depth(offset, node.mass, depth);
                field.depth += depth * (0.5 * lengthwise - size * (1.0 / 3.0));
            }
        }
        for point in points {
            let offset = point.place - place;
            let inverse = offset.inverse_length(softening_squared);
            let depth = point.mass * inverse;
            field.pull = field.pull + offset * (depth * (inverse * inverse));
            if MEASURING {
                field.add_depth(offset, point.mass, depth);
            }
        }
        field
    }

    fn add_depth(&mut self, offset: Quad, mass: f32x4, depth: f32x4) {
        let coincides = offset.is_zero();
        self.depth += !coincides & depth;
        self.coincident += coincides & mass;
    }

    /// The acceleration and potential of a body of `mass`.
    pub fn finish(self, mass: f32, physics: &Physics) -> Vec4 {
        let Self { pull, depth, coincident } = self;
        let [a, b, c, d] = f32x4::transpose([pull.x, pull.y, pull.z, -depth]);
        let shared_depth = (coincident.reduce_add() - mass) * physics.inverse_softening;
        bytemuck::cast::<_, Vec4>((a + b) + (c + d)) - Vec4::new(0.0, 0.0, 0.0, shared_depth)
    }
}

impl Add for Field {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pull: self.pull + other.pull,
            depth: self.depth + other.depth,
            coincident: self.coincident + other.coincident,
        }
    }
}
