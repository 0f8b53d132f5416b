//! A soft point for each body: shaders/galaxy/view/point.wgsl.

use freefall_model::scenes::galaxy::body::{Kind, Life};
use glam::{Vec2, Vec3, Vec4, vec3};

use super::tint::{age_of, false_colour, starlight, youth};
use crate::render::PixelFrame;
use crate::render::pixels::pixels_within;
use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::Look;

const MOST_POINTS: u32 = 65_536;
const VIOLET: Vec3 = vec3(0.55, 0.3, 1.0);
const AMBER: Vec3 = vec3(1.0, 0.58, 0.22);
/// A point's least and greatest radius. CSS pixels.
const RADII: [f32; 2] = [1.6, 5.0];
/// Where speed matters, the points shrink until they cover no more pixels than this in all.
const PIXELS_IN_A_HURRY: f32 = 4e5;

fn colour_of(look: &Look, life: Life, velocity: Vec4) -> Vec3 {
    let natural = || starlight(if life.kind() == Kind::Gas { 0.9 } else { 1.4 * youth(age_of(look, life)) });
    if life.kind() == Kind::Dark {
        VIOLET
    } else {
        false_colour(look, life, velocity).unwrap_or_else(natural)
    }
}

pub fn draw(frame: &mut PixelFrame, sky: &Sky, look: &Look) {
    frame.pixels.fill([0, 0, 0, 255]);
    let stride = (look.count / MOST_POINTS) | 1;
    let affordable = 0.5 * (PIXELS_IN_A_HURRY * stride as f32 / look.count as f32).sqrt();
    let largest = if frame.effects { f32::MAX } else { affordable };
    for id in (0..look.count).step_by(stride as usize) {
        let life = sky.lives[id as usize];
        let share = if life.kind() == Kind::Dark { 0.3 * look.dark } else { 1.0 };
        let is_hidden = share == 0.0 || (id == look.followed && look.followed_light <= 0.5);
        let Some(seen) = look.sight(sky.place_of(id), 0.0).filter(|_| !is_hidden) else { continue };
        let flux = look.exposure * look.flux * stride as f32 * look.nearness(seen);
        let radius = (1.1 * flux.sqrt()).clamp(RADII[0] * look.density, RADII[1] * look.density).min(largest);
        let opacity = (share * (0.55 * flux / (radius * radius)).min(1.0)).min(1.0);
        let colour = colour_of(look, life, sky.velocities[id as usize]);
        // A square root is near enough to sRGB for colours this bright.
        paint_point(frame, seen.pixel, radius, (colour / colour.max_element()).map(f32::sqrt), opacity);
    }
    for id in (0..look.count).filter(|id| sky.lives[*id as usize].is_black_hole()) {
        if let Some(seen) = look.sight(sky.place_of(id), 0.0) {
            paint_point(frame, seen.pixel, 8.0 * look.density, AMBER, 1.0);
        }
    }
}

/// It blends in integers, with red and blue side by side in one word, since a page does this on every frame.
fn paint_point(frame: &mut PixelFrame, middle: Vec2, radius: f32, colour: Vec3, opacity: f32) {
    const RED_AND_BLUE: u32 = 0x00ff_00ff;
    const GREEN: u32 = 0x0000_ff00;
    const OPAQUE: u32 = 0xff00_0000;
    let level = |channel: f32| (255.0 * channel) as u32;
    let (red_and_blue, green) = (level(colour.x) | level(colour.z) << 16, level(colour.y) << 8);
    let [columns, rows] = pixels_within(frame.size, middle - radius, middle + radius);
    let inverse_square = (radius * radius).recip();
    for y in rows {
        let down = y as f32 + 0.5 - middle.y;
        for x in columns.start..columns.end {
            let right = x as f32 + 0.5 - middle.x;
            let inside = 1.0 - (right * right + down * down) * inverse_square;
            if inside > 0.0 {
                let cover = (256.0 * opacity * inside * inside) as u32;
                let pixel = &mut frame.pixels[(y * frame.size.x + x) as usize];
                let under = u32::from_le_bytes(*pixel);
                let mix =
                    |over: u32, mask: u32| ((over * cover + (under & mask) * (256 - cover)) >> 8) & mask;
                *pixel = (mix(red_and_blue, RED_AND_BLUE) | mix(green, GREEN) | OPAQUE).to_le_bytes();
            }
        }
    }
}
