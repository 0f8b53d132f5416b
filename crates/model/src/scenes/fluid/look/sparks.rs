//! The sparks' picture. shaders/fluid/sparks/look.wgsl explains the fields of its look.

use glam::{UVec2, Vec2, Vec3};

use crate::scenes::fluid::STEP;
use crate::scenes::fluid::params::Theme;
use crate::scenes::fluid::sparks::Kernels;
use crate::shared_struct;

/// Each theme's slowest and fastest colour, in sRGB.
const COLOURS: [[[f32; 3]; 2]; 5] = [
    [[0.0, 1.0, 1.0], [0.9, 0.3, 1.0]],
    [[1.0, 0.2, 0.03], [1.0, 0.9, 0.45]],
    [[0.15, 0.35, 1.0], [0.4, 1.0, 0.5]],
    [[0.2, 0.45, 1.0], [0.95, 1.0, 1.0]],
    [[0.75, 0.15, 1.0], [1.0, 0.65, 0.2]],
];

/// The share of a trail that fades in 1/60 s.
const FADE: f32 = 0.05;
/// A share alone would never reach black. Brightness a second.
const LAST_FADE: f32 = 0.02;
/// Trails are drawn on no more pixels than this, nor on more than 1.5 to a CSS pixel.
const MOST_PIXELS: f32 = 1920.0 * 1200.0;
/// The points that all the streaks of one picture may share.
const STREAK_POINTS: u32 = 1_000_000;

shared_struct! {
    pub struct SparkLook {
        pub slow: Vec3,
        pub kept: f32,
        pub fast: Vec3,
        pub lost: f32,
        pub size: UVec2,
        pub screen: Vec2,
        pub origin: Vec2,
        pub exposure: f32,
        pub gain: f32,
        pub points: u32,
        _padding: [u32; 3],
    }
}

/// What a picture shows, and how.
pub struct SparkSight<'a> {
    pub sim: &'a dyn Kernels,
    pub count: u32,
    /// Those that have been ordered since the scene was made.
    pub steps: u64,
    /// The screen's size, and the point of it that the sparks' positions start from. CSS pixels.
    pub screen: Vec2,
    pub origin: Vec2,
    pub theme: Theme,
}

impl SparkSight<'_> {
    /// The pixels that trails are drawn on, for a canvas of `pixels`.
    pub fn trails_size(&self, pixels: UVec2) -> UVec2 {
        let size = pixels.as_vec2().min(1.5 * self.screen);
        (size * (MOST_PIXELS / size.element_product()).sqrt().min(1.0)).as_uvec2().max(UVec2::ONE)
    }

    /// For a canvas of this many pixels, `steps` after the last picture. Trails age in simulated time, so
    /// neither the refresh rate nor a pause changes their length.
    pub fn look(&self, pixels: UVec2, steps: f32) -> SparkLook {
        let (size, seconds) = (self.trails_size(pixels), steps * STEP);
        let [slow, fast] = COLOURS[self.theme as usize].map(Vec3::from);
        let sparks_per_pixel = self.count as f32 / size.element_product() as f32;
        SparkLook {
            slow,
            kept: (1.0 - FADE).powf(60.0 * seconds),
            fast,
            lost: LAST_FADE * seconds,
            size,
            screen: self.screen,
            origin: self.origin,
            exposure: seconds.min(1.0 / 20.0),
            // Crowded sparks are fainter, so that millions show their density and not a wall of light.
            gain: (0.25 / sparks_per_pixel.powf(0.6)).min(4.0),
            points: (STREAK_POINTS / self.count).clamp(1, 32),
            _padding: [0; 3],
        }
    }
}
