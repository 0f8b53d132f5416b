//! What scenes share to make a picture.

pub mod camera;
mod offscreen;

use glam::{UVec2, Vec2};
pub use offscreen::Offscreen;

/// Where and how to draw one frame.
pub struct Frame<'a> {
    /// Never an sRGB format: the last shader encodes.
    pub format: wgpu::TextureFormat,
    pub target: &'a wgpu::TextureView,
    /// The target's pixels. They cover the viewport, at whatever density the device can afford.
    pub size: UVec2,
    /// How far the present moment lies past the last step, from 0 to 1.
    pub blend: f32,
    /// Seconds since the last frame.
    pub elapsed: f32,
    /// False on a struggling device, which should be spared whatever is only decoration.
    pub effects: bool,
}

/// A corner of a flat, coloured triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    /// CSS pixels from the canvas's top left corner.
    pub position: Vec2,
    /// sRGB with straight alpha.
    pub colour: [u8; 4],
}
