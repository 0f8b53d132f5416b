//! Kepler orbits, in au, years and solar masses.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub semi_major_axis: f64,
    pub period: f64,
    eccentricity: f64,
    /// Turns the x axis towards the pericentre, and the z axis along the orbit's own.
    attitude: DQuat,
    /// The mean anomaly at time 0. Radians.
    phase: f64,
}

impl Orbit {
    /// `elements` are a, e, inclination, mean longitude, and the longitudes of the pericentre and of
    /// the node, with angles in degrees. `mass` is that of both bodies.
    pub fn new(elements: [f64; 6], mass: f64) -> Self {
        let [semi_major_axis, eccentricity, angles @ ..] = elements;
        let [inclination, longitude, pericentre, node] = angles.map(f64::to_radians);
        Self {
            semi_major_axis,
            period: (semi_major_axis.powi(3) / mass).sqrt(),
            eccentricity,
            attitude: DQuat::from_rotation_z(node)
                * DQuat::from_rotation_x(inclination)
                * DQuat::from_rotation_z(pericentre - node),
            phase: longitude - pericentre,
        }
    }

    /// The place at an eccentric anomaly.
    pub fn point(&self, anomaly: f64) -> DVec3 {
        let flattening = (1.0 - self.eccentricity.powi(2)).sqrt();
        self.attitude
            * DVec3::new(anomaly.cos() - self.eccentricity, flattening * anomaly.sin(), 0.0)
            * self.semi_major_axis
    }

    /// The eccentric anomaly, from Kepler's equation by Newton's method.
    pub fn anomaly_at(&self, years: f64) -> f64 {
        let (mean, e) = (self.phase + TAU * (years / self.period).fract(), self.eccentricity);
        (0..5).fold(mean, |anomaly, _| {
            anomaly - (anomaly - e * anomaly.sin() - mean) / (1.0 - e * anomaly.cos())
        })
    }

    pub fn place_at(&self, years: f64) -> DVec3 {
        self.point(self.anomaly_at(years))
    }
}
