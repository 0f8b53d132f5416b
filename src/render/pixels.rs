//! What the software's painters share: the pixels that a shape covers, and blending.

use std::ops::Range;

use glam::{UVec2, Vec2, Vec4};

/// The columns and the rows of the pixels whose middles lie in a rectangle.
pub fn pixels_within(size: UVec2, least: Vec2, most: Vec2) -> [Range<u32>; 2] {
    let side = |least: f32, most: f32, length: u32| (least + 0.5) as u32..length.min((most + 0.5) as u32);
    [side(least.x, most.x, size.x), side(least.y, most.y, size.y)]
}

pub fn middle_of(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// `colour` is sRGB, already multiplied by its opacity.
pub fn blend(pixel: &mut [u8; 4], colour: Vec4) {
    let left = 1.0 - colour.w;
    pixel[0] = (255.0 * colour.x + left * f32::from(pixel[0]) + 0.5) as u8;
    pixel[1] = (255.0 * colour.y + left * f32::from(pixel[1]) + 0.5) as u8;
    pixel[2] = (255.0 * colour.z + left * f32::from(pixel[2]) + 0.5) as u8;
}
