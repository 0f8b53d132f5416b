//! The galaxy's picture, drawn in three ways from one [`Shot`]: by the GPU that holds the bodies, and by
//! WebGL 2 or in software where the CPU holds them.

#[cfg(target_arch = "wasm32")]
pub mod gl;
pub mod gpu;
pub mod software;

use super::view::{Look, Style};
use crate::render::orrery::Model;

/// All that one frame needs besides the bodies.
pub struct Shot {
    pub look: Look,
    pub style: Style,
    /// The followed star's planets, which lie over the galaxy.
    pub orrery: Model,
}
