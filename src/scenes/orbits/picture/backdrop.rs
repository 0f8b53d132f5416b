//! Faint, invented stars at infinity, which show how the view is turned.

use glam::{DVec2, DVec3, Vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::pen::{Pen, Stroke};

/// A wide screen sees a twentieth of them.
const STARS: usize = 4000;
/// With a shorter focal length they would crowd together, so fewer are shown. Pixels.
const FULL_FOCAL: f64 = 1200.0;

/// Directions, each with a brightness from 0 to 1.
pub struct Backdrop(Vec<(DVec3, f32)>);

impl Default for Backdrop {
    fn default() -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let star = |_| {
            let [height, turn, rank] = [(); 3].map(|()| f64::from(random.next_u32()) / f64::from(u32::MAX));
            let z = 2.0 * height - 1.0;
            (
                (DVec2::from_angle(std::f64::consts::TAU * turn) * (1.0 - z * z).sqrt()).extend(z),
                rank.powi(5) as f32,
            )
        };
        Self((0..STARS).map(star).collect())
    }
}

impl Backdrop {
    pub fn draw(&self, pen: &mut Pen) {
        let lens = pen.sight.lens;
        let count = (STARS as f64 * (lens.focal / FULL_FOCAL).powi(2)) as usize;
        for (direction, brightness) in
            self.0.iter().take(count).filter(|(direction, _)| direction.dot(lens.axes.z_axis) > 0.4)
        {
            let seen = lens.axes.transpose() * *direction;
            let colour = Vec3::new(0.75, 0.82, 1.0).extend(0.14 + 0.36 * brightness);
            pen.dot(
                lens.centre + seen.truncate() * lens.focal / seen.z,
                Stroke(1.0 + 0.5 * f64::from(*brightness), colour),
            );
        }
    }
}
