//! Four vectors at once, one in each SIMD lane.

use std::ops::{Add, Mul, Sub};

use glam::Vec4;
use wide::f32x4;

#[derive(Clone, Copy, Default)]
pub struct Quad {
    pub x: f32x4,
    pub y: f32x4,
    pub z: f32x4,
}

impl Quad {
    /// Leaves out `w`.
    pub fn splat(vector: Vec4) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    /// The four vectors, and their `w`.
    pub fn transpose(rows: [Vec4; 4]) -> (Self, f32x4) {
        let [x, y, z, w] = f32x4::transpose(bytemuck::cast(rows));
        (Self { x, y, z }, w)
    }

    pub fn map(self, change: impl Fn(f32x4) -> f32x4) -> Self {
        Self { x: change(self.x), y: change(self.y), z: change(self.z) }
    }

    pub fn clamp(self, low: Self, high: Self) -> Self {
        Self {
            x: self.x.fast_clamp(low.x, high.x),
            y: self.y.fast_clamp(low.y, high.y),
            z: self.z.fast_clamp(low.z, high.z),
        }
    }

    pub fn element_sum(self) -> f32x4 {
        self.x + self.y + self.z
    }

    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// One over the Plummer-softened length.
    pub fn inverse_length(self, softening_squared: f32x4) -> f32x4 {
        f32x4::ONE / (self.dot(self) + softening_squared).sqrt()
    }

    pub fn is_zero(self) -> f32x4 {
        self.map(f32x4::abs).element_sum().simd_eq(f32x4::ZERO)
    }
}

impl Add for Quad {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Quad {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32x4> for Quad {
    type Output = Self;

    fn mul(self, factor: f32x4) -> Self {
        self.map(|element| element * factor)
    }
}
