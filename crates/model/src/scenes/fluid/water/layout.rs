//! What the water's shaders see. shaders/fluid/water/ explains the fields, which are in cells and steps.

use glam::{UVec2, UVec3, Vec2, Vec3, Vec4};

use crate::shared_struct;

pub const MOST_SOLIDS: usize = 16;
pub const MOST_BRUSHES: usize = 16;

/// The cells of a grid and its border.
pub fn padded_len(size: UVec3) -> u32 {
    (size + 2).element_product()
}

pub fn cell_index(size: UVec3, cell: UVec3) -> u32 {
    (cell + 1).dot(UVec3::new(1, size.x + 2, (size.x + 2) * (size.y + 2)))
}

shared_struct! {
    pub struct WaterStep {
        pub size: UVec3,
        pub slots: u32,
        pub gravity: Vec3,
        pub particle_volume: f32,
        pub hand: Vec3,
        pub held: u32,
        pub solids: u32,
        pub brushes: u32,
        pub newcomers: u32,
        pub number: u32,
        pub seed: u32,
        pub top_speed: f32,
        pub flip: f32,
        pub foam_speed: f32,
        pub gauges: Vec2,
        pub compliance: f32,
        pub restoration: f32,
    }
}

shared_struct! {
    pub struct WaterParticle {
        pub position: Vec3,
        pub foam: f32,
        pub velocity: Vec3,
        pub is_present: u32,
    }
}

shared_struct! {
    pub struct Solid {
        pub centre: Vec3,
        pub shape: u32,
        pub half_size: Vec3,
        pub inverse_mass: f32,
        pub rotation: Vec4,
        pub velocity: Vec3,
        pub _after_velocity: u32,
        pub spin: Vec3,
        pub _after_spin: u32,
        pub support: Vec3,
        pub _after_support: u32,
        pub support_spin: Vec3,
        pub _after_support_spin: u32,
    }
}

impl Solid {
    pub const BALL: u32 = 0;
    pub const BOX: u32 = 1;
}

shared_struct! {
    pub struct WaterBrush {
        pub origin: Vec3,
        pub radius: f32,
        pub direction: Vec3,
        pub action: u32,
        pub swing: Vec3,
        pub count: u32,
    }
}

impl WaterBrush {
    pub const STIR: u32 = 0;
    pub const POUR: u32 = 1;
    pub const DRAIN: u32 = 2;
}

shared_struct! {
    pub struct WaterLook {
        pub eye: Vec3,
        pub metre: f32,
        pub right: Vec3,
        pub mode: u32,
        pub down: Vec3,
        pub time: f32,
        pub forward: Vec3,
        pub focal: f32,
        pub ring: Vec4,
        pub centre: Vec2,
        pub pixels: UVec2,
        pub texels: UVec2,
        pub full_scale: f32,
        pub bounces: u32,
    }
}
