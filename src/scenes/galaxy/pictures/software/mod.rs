//! Draws the CPU's bodies with no graphics at all. Each file follows the shaders that it names, and
//! tests/sim/galaxy/software.rs compares the pictures.

mod plain;
/// Too slow for a page, where only plain points are drawn.
#[cfg(not(target_arch = "wasm32"))]
mod rich;
mod tint;

use super::Shot;
use crate::render::{PixelFrame, orrery};
use crate::scenes::galaxy::sky::Sky;
use crate::scenes::galaxy::view::Look;

/// `look` is the shot's, as [`Sky::aim`] gives it.
pub fn draw(frame: &mut PixelFrame, sky: &Sky, look: &Look, shot: &Shot) {
    match frame.effects && !shot.style.is_plain {
        #[cfg(not(target_arch = "wasm32"))]
        true => rich::draw(frame, sky, look),
        _ => plain::draw(frame, sky, look),
    }
    orrery::software::paint(frame, &shot.orrery, look.density);
}
