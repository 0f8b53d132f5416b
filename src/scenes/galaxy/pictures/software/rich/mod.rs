//! The rich picture, for a file: diffuse light and dust, sprites over them, and shaders/galaxy/view/develop.wgsl.

mod glow;
mod grid;
mod light;
mod sprites;

use freefall_cpu::pictures::colour::{encode_srgb, noise, to_bytes};
use glam::{Vec3, vec3};

use self::glow::Glow;
use crate::render::PixelFrame;
use crate::render::pixels::middle_of;
use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::Look;

/// The page's background, in linear light.
const SKY: Vec3 = vec3(0.0012, 0.0015, 0.003);
/// Below this brightness the response is linear, and above it logarithmic.
const KNEE: f32 = 0.34;
const ROWS_AT_ONCE: usize = 16;

pub fn draw(frame: &mut PixelFrame, sky: &Sky, look: &Look) {
    let (glow, size) = (Glow::new(sky, look), frame.size);
    let sprites = sprites::all(sky, look, &glow);
    let empty_sky = develop(Vec3::ZERO);
    let strips = frame.pixels.chunks_mut(ROWS_AT_ONCE * size.x as usize).zip((0..).step_by(ROWS_AT_ONCE));
    freefall_cpu::parallel::map(strips, |(strip, top)| {
        let mut light = vec![Vec3::ZERO; strip.len()];
        for sprite in &sprites {
            sprite.add_to(&mut light, size.x, top);
        }
        for ((pixel, resolved), index) in strip.iter_mut().zip(light).zip(0..) {
            let at = middle_of(index % size.x, top + index / size.x);
            let light = look.exposure * (glow.diffuse.sample(at / look.size).truncate() + resolved);
            let shown = if light == Vec3::ZERO { empty_sky } else { develop(light) };
            *pixel = to_bytes(shown, noise(at));
        }
    });
}

/// From brightness to sRGB.
fn develop(light: Vec3) -> Vec3 {
    let brightness = light.dot(vec3(0.3, 0.45, 0.25)).max(1e-6);
    let stretched = 0.35 * (brightness / KNEE).ln_1p();
    let exposed = light * (stretched * stretched / brightness);
    encode_srgb(SKY + exposed / (1.0 + exposed * exposed).map(f32::sqrt))
}
