//! A frame of reference through a lens: from positions to CSS pixels and back.

use glam::{DVec2, DVec3};

use super::frame::Frame;
use super::system::System;
use crate::camera::Lens;

/// The length of the arrow for a circular orbit across the middle of the view, unless that is small. Pixels.
const USUAL_ARROW: f64 = 60.0;
/// Below this sine of the elevation, the level is too nearly edge-on to point at.
const GRAZING: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct Sight {
    pub lens: Lens,
    pub frame: Frame,
    /// The radius of an orbit across the middle of the view, and the speed on it.
    pub usual_radius: f64,
    pub usual_speed: f64,
}

impl Sight {
    pub fn new(lens: Lens, frame: Frame, system: &System, big_g: f64) -> Self {
        let (usual_radius, middle) = (0.2 * lens.distance, frame.position(lens.target));
        // A mass beyond the view counts by its tide, so that a moon's arrows suit its planet and not the Sun.
        let share = |position: DVec3| (lens.distance / position.distance(middle)).min(1.0).powi(3);
        let mass: f64 = system.with_mass().map(|body| body.mass * share(body.position)).sum();
        Self {
            lens,
            frame,
            usual_radius,
            usual_speed: (big_g * if mass > 0.0 { mass } else { 1.0 } / usual_radius).sqrt(),
        }
    }

    /// The pixel and the depth, unless it is behind the eye.
    pub fn project(&self, position: DVec3) -> Option<(DVec2, f64)> {
        self.lens.project(self.frame.place(position))
    }

    /// The position under `pixel` that is level with `beside`, or as far away where the level is seen edge-on.
    pub fn position_at(&self, pixel: DVec2, beside: DVec3) -> DVec3 {
        let Lens { axes, target, distance, focal, centre } = self.lens;
        let (eye, ray) = (target - axes.z_axis * distance, axes * ((pixel - centre) / focal).extend(1.0));
        let level = self.frame.place(beside);
        let depth = (level.z - eye.z) / ray.z;
        let is_level = axes.z_axis.z.abs() > GRAZING && (0.0..10.0 * distance).contains(&depth);
        let place = if is_level {
            (eye + ray * depth).with_z(level.z)
        } else {
            eye + ray * (level - eye).dot(axes.z_axis)
        };
        self.frame.position(place)
    }

    /// An arrow shows the way that a body would go in this time.
    pub fn arrow_time(&self) -> f64 {
        (USUAL_ARROW * self.lens.pixel_length()).min(0.6 * self.usual_radius) / self.usual_speed
    }

    /// `way` as it looks at `position`. Pixels.
    pub fn arrow(&self, position: DVec3, way: DVec3) -> DVec2 {
        let (seen, depth) = (self.lens.axes.transpose() * self.frame.direction(way), self.project(position));
        depth.map_or(DVec2::ZERO, |(pixel, depth)| {
            (seen.truncate() * self.lens.focal - (pixel - self.lens.centre) * seen.z) / depth
        })
    }
}
