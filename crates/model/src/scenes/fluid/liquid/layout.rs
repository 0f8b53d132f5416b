//! The records that kernels work on, in cells and steps. shaders/fluid/liquid/tank.wgsl explains their fields.

use glam::{UVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::shared_struct;

shared_struct! {
    #[derive(Serialize, Deserialize)]
    pub struct LiquidStep {
        pub size: UVec2,
        pub gravity: Vec2,
        pub densities: Vec3,
        pub particle_volume: f32,
        pub viscosities: Vec3,
        pub top_speed: f32,
        pub dye_offset: Vec2,
        pub slots: u32,
        pub brushes: u32,
        pub newcomers: u32,
        pub number: u32,
        pub seed: u32,
        pub flip: f32,
        pub dye_mixing: f32,
        pub foam_speed: f32,
        pub longest_shift: f32,
        pub compliance: f32,
        pub restoration: f32,
        pub drag: f32,
        pub is_measuring: u32,
        pub floaters: u32,
    }
}

shared_struct! {
    pub struct LiquidParticle {
        pub position: Vec2,
        pub velocity: Vec2,
        pub dye: Vec3,
        pub traits: u32,
    }
}

impl LiquidParticle {
    /// `None` in a vacant slot.
    #[inline]
    pub fn liquid(&self) -> Option<u32> {
        (self.traits & 0xff).checked_sub(1)
    }
}

shared_struct! {
    pub struct LiquidCell {
        pub level: f32,
        pub volume: f32,
        pub density: f32,
        pub viscosity: f32,
    }
}

shared_struct! {
    #[derive(Serialize, Deserialize)]
    pub struct WallPiece {
        pub start: Vec2,
        pub end: Vec2,
        pub radius: f32,
        pub _padding: u32,
    }
}

/// The entries that a grid takes with its border, and the row above, which the border's cells read.
pub fn padded_len(size: UVec2) -> u32 {
    (size.x + 2) * (size.y + 3)
}

/// Where a cell lies among those entries.
#[inline]
pub fn cell_index(size: UVec2, cell: UVec2) -> usize {
    ((cell.y + 1) * (size.x + 2) + cell.x + 1) as usize
}

/// A list as a uniform's array, which ends in zeros.
pub fn padded<T: Copy + Default, const LEN: usize>(list: &[T]) -> [T; LEN] {
    std::array::from_fn(|index| list.get(index).copied().unwrap_or_default())
}
