//! Kepler's orbit of two bodies, from their relative motion and back.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3};

/// Below this, an orbit has no pericentre or no node to measure an angle from.
const NEGLIGIBLE: f64 = 1e-11;

/// Angles are in radians, from the xy plane and the x axis.
#[derive(Clone, Copy, Debug, Default)]
pub struct Elements {
    /// The distance at the closest point. Unlike the semi-major axis, it is finite on any orbit.
    pub pericentre: f64,
    pub eccentricity: f64,
    pub inclination: f64,
    pub node: f64,
    /// Of the pericentre, from the node.
    pub argument: f64,
    /// The true one.
    pub anomaly: f64,
}

impl Elements {
    pub fn ellipse(axis: f64, eccentricity: f64) -> Self {
        Self { pericentre: axis * (1.0 - eccentricity), eccentricity, ..Self::default() }
    }

    /// `gm` is for both bodies. `None` for a straight fall.
    pub fn of(gm: f64, offset: DVec3, velocity: DVec3) -> Option<Self> {
        let spin = offset.cross(velocity);
        let semi_latus = spin.length_squared() / gm;
        let normal = spin.try_normalize().filter(|_| semi_latus > NEGLIGIBLE * offset.length())?;
        let towards = velocity.cross(spin) / gm - offset.normalize();
        let eccentricity = if towards.length() > NEGLIGIBLE { towards.length() } else { 0.0 };
        let lean = normal.truncate().length();
        let node = if lean > NEGLIGIBLE { DVec3::Z.cross(normal) } else { DVec3::X };
        let towards = if eccentricity > 0.0 { towards } else { node };
        let angle = |from: DVec3, to: DVec3| from.cross(to).dot(normal).atan2(from.dot(to));
        Some(Self {
            pericentre: semi_latus / (1.0 + eccentricity),
            eccentricity,
            inclination: lean.atan2(normal.z),
            node: node.y.atan2(node.x),
            argument: angle(node, towards),
            anomaly: angle(towards, offset),
        })
    }

    /// Negative if it is not bound.
    pub fn axis(&self) -> f64 {
        self.pericentre / (1.0 - self.eccentricity)
    }

    pub fn period(&self, gm: f64) -> Option<f64> {
        (self.eccentricity < 1.0).then(|| TAU * (self.axis().powi(3) / gm).sqrt())
    }

    /// Its columns point to the pericentre, along the motion there, and along the orbit's axis.
    pub fn attitude(&self) -> DMat3 {
        DMat3::from_rotation_z(self.node)
            * DMat3::from_rotation_x(self.inclination)
            * DMat3::from_rotation_z(self.argument)
    }

    /// The offset and the velocity. `None` past the asymptotes of a hyperbola.
    pub fn motion(&self, gm: f64) -> Option<[DVec3; 2]> {
        let (outward, semi_latus) =
            (DVec2::from_angle(self.anomaly), self.pericentre * (1.0 + self.eccentricity));
        let nearness = 1.0 + self.eccentricity * outward.x;
        let velocity = (outward.perp() + DVec2::Y * self.eccentricity) * (gm / semi_latus).sqrt();
        (nearness > 0.0).then(|| {
            [outward * semi_latus / nearness, velocity].map(|flat| self.attitude() * flat.extend(0.0))
        })
    }
}
