//! What a picture that needs no GPU is made of.

use glam::Vec2;

/// A corner of a flat, coloured triangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    /// CSS pixels from the canvas's top left corner.
    pub position: Vec2,
    /// sRGB with straight alpha.
    pub colour: [u8; 4],
}
