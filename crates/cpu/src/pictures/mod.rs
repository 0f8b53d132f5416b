//! Pictures in software, for files and for pages without WebGL 2. They follow the shaders that they name,
//! and tests compare the two.

pub mod colour;
pub mod liquid;
mod plane;
pub mod sparks;

use glam::{UVec2, Vec2};
pub use plane::Plane;

use crate::parallel;

/// A page has no time for them, so it does not fetch their code.
const HAS_EFFECTS: bool = cfg!(not(target_arch = "wasm32"));

/// Gives each of `values`, which are rows of `width`, to the `shade` that `for_row` makes. Both are told
/// where they are as a fragment shader is: at the centre of a pixel.
fn fill_rows<T: Send, S: Fn(Vec2) -> T>(values: &mut [T], width: u32, for_row: impl Fn(f32) -> S + Sync) {
    parallel::map((0..).zip(values.chunks_mut(width as usize)), |(y, row)| {
        let shade = for_row(y as f32 + 0.5);
        for (x, value) in (0..).zip(row) {
            *value = shade(UVec2::new(x, y).as_vec2() + 0.5);
        }
    });
}

#[inline]
pub fn saturate(share: f32) -> f32 {
    share.clamp(0.0, 1.0)
}

#[inline]
pub fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let share = saturate((value - low) / (high - low));
    share * share * (3.0 - 2.0 * share)
}
