//! Between the screen and a tank. The camera has z up and looks at the tank's middle. Lengths are metres.

use glam::{DVec3, Mat3, Quat, Vec2, Vec3, vec3};

use crate::camera::{Lens, Pose};
use crate::input::Viewport;

/// The share of the uncovered area that the tank reaches across.
const FILL: f64 = 0.94;

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + distance * self.direction
    }

    /// How far along it a box begins, if they meet.
    pub fn entry(&self, centre: Vec3, half_size: Vec3, rotation: Quat) -> Option<f32> {
        let [origin, direction] =
            [self.origin - centre, self.direction].map(|vector| rotation.inverse() * vector);
        let [one, other] = [-half_size, half_size].map(|corner| (corner - origin) / direction);
        let entry = one.min(other).max_element().max(0.0);
        (entry <= one.max(other).min_element()).then_some(entry)
    }

    /// Where it passes a height, or the nearest place to that in a tank of this size.
    pub fn at_height(&self, height: f32, tank: Vec3) -> Vec3 {
        let to_middle = (tank / 2.0 - self.origin).dot(self.direction);
        let distance = (height - self.origin.y) / self.direction.y;
        // A level view would meet the height far away, or never.
        let is_steep = distance > 0.0 && self.direction.y.abs() > 0.15;
        self.at(if is_steep { distance } else { to_middle }).clamp(Vec3::ZERO, tank).with_y(height)
    }
}

pub struct Sight {
    pub eye: Vec3,
    /// Columns point right, down and into the screen.
    pub axes: Mat3,
    /// CSS pixels for each metre, at a depth of one.
    pub focal: f32,
    pub centre: Vec2,
}

fn upright(vector: DVec3) -> Vec3 {
    vec3(vector.x as f32, vector.z as f32, -vector.y as f32)
}

impl Sight {
    pub fn new(lens: &Lens, tank: Vec3) -> Self {
        let axes =
            Mat3::from_cols(upright(lens.axes.x_axis), upright(lens.axes.y_axis), upright(lens.axes.z_axis));
        let eye = tank / 2.0 + upright(lens.target) - axes.z_axis * lens.distance as f32;
        // Under the floor there is nothing to see.
        Self {
            eye: eye.with_y(eye.y.max(0.01)),
            axes,
            focal: lens.focal as f32,
            centre: lens.centre.as_vec2(),
        }
    }

    /// Through a point of the screen.
    pub fn ray(&self, point: Vec2) -> Ray {
        Ray {
            origin: self.eye,
            direction: (self.axes * (point - self.centre).extend(self.focal)).normalize(),
        }
    }

    /// The point of the screen that shows a place.
    pub fn point(&self, place: Vec3) -> Vec2 {
        let seen = self.axes.transpose() * (place - self.eye);
        self.centre + seen.truncate() * self.focal / seen.z
    }
}

/// The view that a tank opens with. An upright screen looks more along it, and from higher up.
pub fn home(tank: Vec3, turn: f64, viewport: &Viewport) -> Pose {
    let room = viewport.clear_size() / 2.0;
    let (turn, elevation) = if room.y > room.x { (52f64.copysign(turn), 40.0) } else { (turn, 27.0) };
    let target = DVec3::NEG_Z * 0.12 * f64::from(tank.y);
    let mut pose = Pose { turn, elevation, span: tank.length().into(), target };
    for _ in 0..8 {
        let sight = Sight::new(&Lens::new(&pose, viewport), tank);
        let corner = |number: u32| tank * Vec3::from([1, 2, 4].map(|bit| f32::from(number & bit != 0)));
        let reach = |number| ((sight.point(corner(number)) - sight.centre).abs() / room).max_element();
        pose.span *= (f64::from((0..8).map(reach).fold(0.0, f32::max)) / FILL).powf(0.7);
    }
    pose
}
