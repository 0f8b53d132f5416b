//! How the galaxy is looked at, on any engine: the camera, the style, and the [`Look`] that they make.

mod look;
mod sight;

use freefall_model::camera::Camera;
use freefall_model::scenes::galaxy::models::Framing;
use freefall_model::settings::Settings;
use glam::UVec2;
pub use look::{Anchor, Look, MOST_SPRITES, Moment, Style};
#[cfg(not(target_arch = "wasm32"))]
pub use sight::Sight;

/// Must match shaders/galaxy/view/dress.wgsl. Frames.
pub const TRAIL_LENGTH: u32 = 256;
/// No more bodies than this leave trails.
const MOST_TRAILS: u32 = 16;
/// Keeps the light's sums within one binding.
const MOST_CELLS: f32 = 3e6;
/// The pyramid of diffuse light ends when its shorter side has no more cells than this.
const COARSEST: u32 = 8;

pub struct View {
    pub camera: Camera,
    pub style: Style,
    pub framing: Framing,
    trail_head: u32,
    /// The whole steps that the last frame showed.
    drawn_step: u64,
}

impl View {
    pub fn new(settings: &Settings, framing: Framing) -> Self {
        Self {
            camera: Camera::new(framing.pose, framing.spans()),
            style: Style::of(settings),
            trail_head: 0,
            drawn_step: 0,
            framing,
        }
    }
}

/// How many marks the trails of `count` bodies have in all.
pub fn trail_marks(count: u32) -> u32 {
    if count <= MOST_TRAILS { count * TRAIL_LENGTH } else { 0 }
}

/// A cell of diffuse light is two or three pixels wide, as fine as the count has detail to fill it. Where
/// effects are off it is a pixel wider.
pub fn grid_for(size: UVec2, effects: bool, count: u32) -> UVec2 {
    let size = size.as_vec2();
    let finest = (size.min_element() / (9.0 * (count as f32).cbrt())).clamp(2.0, 3.0) + f32::from(!effects);
    let cell = (size.element_product() / MOST_CELLS).sqrt().max(finest);
    (size / cell).ceil().as_uvec2()
}

/// The sizes of `grid` and of its ever coarser copies. There are at least two.
pub fn pyramid(grid: UVec2) -> Vec<UVec2> {
    let mut sizes = vec![grid];
    while sizes.len() < 2 || sizes[sizes.len() - 1].min_element() > COARSEST {
        sizes.push((sizes[sizes.len() - 1] + 1) / 2);
    }
    sizes
}
