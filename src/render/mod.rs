//! What scenes share to make a picture.

mod offscreen;
pub mod orrery;
pub mod pixels;
#[cfg(not(target_arch = "wasm32"))]
pub mod raster;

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

/// A [`Canvas`] that WebGL 2 draws on.
#[cfg(target_arch = "wasm32")]
#[derive(Clone, PartialEq)]
pub struct GlCanvas {
    /// Another one, once the context has been lost.
    pub gl: crate::gl::Gl,
    pub size: UVec2,
    pub effects: bool,
}

/// A [`Frame`] that WebGL 2 draws.
#[cfg(target_arch = "wasm32")]
pub struct GlFrame {
    pub canvas: GlCanvas,
    pub blend: f32,
    pub elapsed: f32,
}

/// A [`Frame`] that is drawn in software.
pub struct PixelFrame<'a> {
    pub size: UVec2,
    /// Rows of sRGB and alpha from the top. A scene writes all of them.
    pub pixels: &'a mut [[u8; 4]],
    /// True for a still picture, which may take its time. A page needs one on every refresh.
    pub effects: bool,
    pub blend: f32,
    pub elapsed: f32,
}
