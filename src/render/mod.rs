//! What scenes share to make a picture.

mod offscreen;

use glam::UVec2;
pub use offscreen::Offscreen;

/// What pictures are drawn on.
#[derive(Clone, Copy, PartialEq)]
pub struct Canvas {
    /// Never an sRGB format: the last shader encodes.
    pub format: wgpu::TextureFormat,
    /// Its pixels. They cover the viewport, at whatever density the device can afford.
    pub size: UVec2,
    /// False on a struggling device, which should be spared whatever is only decoration.
    pub effects: bool,
}

/// Where and how to draw one frame.
pub struct Frame<'a> {
    pub canvas: Canvas,
    pub target: &'a wgpu::TextureView,
    /// How far the present moment lies past the last step, from 0 to 1.
    pub blend: f32,
    /// Seconds since the last frame.
    pub elapsed: f32,
}
