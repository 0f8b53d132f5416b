//! MARIN's dam break against a box (Kleefsman et al. 2005, J. Comput. Phys. 206, 363). Lengths are metres.

use glam::{DVec2, Vec2, Vec3, dvec2};

pub const TANK: Vec3 = Vec3::new(3.22, 1.0, 1.0);
/// The water stands from here to the far wall, and this deep.
pub const GATE: f32 = 1.992;
pub const DEPTH: f32 = 0.55;
/// The box stands in the middle of the width.
pub const BOX: Vec3 = Vec3::new(0.161, 0.161, 0.403);
pub const BOX_START: f32 = 0.6635;
/// Along the centre line: the paper's H2, before the box, and H4, in the reservoir.
pub const GAUGES: Vec2 = Vec2::new(0.992, 2.638);
/// The gauges are followed for this many steps, which is as long as the measurements last.
pub const FOLLOWED_STEPS: usize = 481;

/// Millimetres, every 0.1 s.
const HEIGHTS: [[u16; 41]; 2] = [
    [
        1, 1, 1, 1, 46, 99, 119, 131, 147, 166, 179, 186, 195, 208, 202, 236, 256, 320, 333, 288, 287, 297,
        292, 292, 309, 281, 261, 242, 226, 213, 203, 198, 196, 201, 204, 202, 198, 186, 169, 154, 135,
    ],
    [
        547, 534, 511, 486, 460, 426, 395, 363, 332, 303, 279, 254, 232, 214, 197, 182, 170, 159, 147, 138,
        130, 125, 118, 113, 108, 104, 108, 131, 210, 199, 202, 211, 207, 205, 204, 197, 225, 296, 393, 383,
        332,
    ],
];

/// Seconds and metres, at gauge 0 or 1.
pub fn measurements(gauge: usize) -> Vec<DVec2> {
    (0..)
        .zip(HEIGHTS[gauge])
        .map(|(tenths, height)| dvec2(f64::from(tenths) / 10.0, f64::from(height) / 1000.0))
        .collect()
}
