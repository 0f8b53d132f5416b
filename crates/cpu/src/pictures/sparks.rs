//! The sparks and their trails, after shaders/fluid/sparks. Colours are sRGB.

use freefall_model::scenes::fluid::look::SparkLook;
use freefall_model::scenes::fluid::sparks::Spark;
use glam::{UVec2, Vec2, Vec3, vec2, vec3};

use super::colour::{noise, to_bytes};
use super::{HAS_EFFECTS, Plane, fill_rows, saturate};
use crate::sparks::TOP_SPEED;

#[derive(Default)]
pub struct Trails {
    /// The shares of the slow and the fast colour, and the brightness.
    sheet: Plane<Vec3>,
    /// Weight, and weight × speed. Zero between pictures.
    tallies: Plane<Vec2>,
}

impl Trails {
    /// Lays the streaks of `sparks` over the fading trails. Each is shown `lag` steps of its drift back.
    pub fn extend(&mut self, look: &SparkLook, sparks: &[Spark], drifts: &[Vec2], lag: f32) {
        if self.sheet.size != look.size {
            *self = Self { sheet: Plane::new(look.size), tallies: Plane::new(look.size) };
        }
        let scale = look.size.as_vec2() / look.screen * vec2(1.0, -1.0);
        for (spark, drift) in sparks.iter().zip(drifts) {
            let head = (spark.position - lag * drift) * scale + look.origin * scale.abs();
            let span = spark.velocity * look.exposure * scale;
            let points = (span.length().ceil() as u32).clamp(1, look.points);
            let tally = vec2(1.0, saturate(spark.velocity.length() / TOP_SPEED));
            // A lone point lies anywhere on its streak.
            let first = if look.points == 1 { noise(64.0 * spark.position) } else { 0.0 };
            for point in 0..points {
                self.tallies.add(head - span * (first + point as f32 / points as f32), tally);
            }
        }
        for (trail, tally) in self.sheet.texels.iter_mut().zip(&mut self.tallies.texels) {
            *trail = (*trail * look.kept - look.lost).max(Vec3::ZERO);
            if tally.x > 0.0 {
                let (speed, cover) = (tally.y / tally.x, 1.0 - (-look.gain * tally.x).exp());
                let fresh = vec3(1.0 - speed, speed, 1.0) * (0.5 + 0.5 * speed) * cover;
                *trail = if fresh.z > trail.z { fresh } else { *trail };
                *tally = Vec2::ZERO;
            }
        }
    }

    /// Without `effects` they have no halo, and are not smoothed where the canvas is larger.
    pub fn present(&self, look: &SparkLook, size: UVec2, pixels: &mut [[u8; 4]], effects: bool) {
        let scale = look.size.as_vec2() / size.as_vec2();
        let colour = |shares: Vec3| shares.x * look.slow + shares.y * look.fast;
        let plain = |pixel: Vec2| colour(self.sheet.nearest(pixel * scale));
        let glowing = |pixel: Vec2| {
            let at = |offset: Vec2| self.sheet.sample(pixel * scale + offset);
            let (one, other) = (vec2(1.5, 0.5), vec2(-0.5, 1.5));
            let halo = colour(at(one) + at(-one) + at(other) + at(-other));
            1.0 - (1.0 - colour(at(Vec2::ZERO))) * (1.0 - 0.14 * halo)
        };
        let shade = |pixel| to_bytes(if effects && HAS_EFFECTS { glowing(pixel) } else { plain(pixel) }, 0.5);
        fill_rows(pixels, size.x, |_| shade);
    }
}
