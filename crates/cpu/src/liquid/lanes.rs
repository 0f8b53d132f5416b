//! Arithmetic on four particles at once, with one in each lane.

use std::ops::{Add, Mul, Sub};

use glam::{Vec2, Vec4};
use wide::f32x4;

#[derive(Clone, Copy)]
pub struct Vec2x4 {
    pub x: f32x4,
    pub y: f32x4,
}

impl Vec2x4 {
    #[inline]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: vector.x.into(), y: vector.y.into() }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
    }

    #[inline]
    pub fn set_lane(&mut self, lane: usize, vector: Vec2) {
        (self.x.as_mut_array()[lane], self.y.as_mut_array()[lane]) = vector.into();
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn length(self) -> f32x4 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn lerp(self, other: Self, share: impl Into<f32x4>) -> Self {
        self + (other - self) * share
    }

    #[inline]
    pub fn limited(self, longest: f32) -> Self {
        self * (longest / at_least(self.length(), 1e-12)).fast_min(f32x4::ONE)
    }

    #[inline]
    pub fn clamp(self, low: f32, high: Vec2) -> Self {
        Self { x: clamp(self.x, low, high.x), y: clamp(self.y, low, high.y) }
    }
}

impl Add for Vec2x4 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<T: Into<f32x4>> Mul<T> for Vec2x4 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: T) -> Self {
        let factor = factor.into();
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[inline]
pub fn at_least(value: f32x4, low: f32) -> f32x4 {
    value.fast_max(low.into())
}

#[inline]
pub fn clamp(value: f32x4, low: f32, high: f32) -> f32x4 {
    at_least(value, low).fast_min(high.into())
}

#[inline]
pub fn saturate(value: f32x4) -> f32x4 {
    clamp(value, 0.0, 1.0)
}

#[inline]
pub fn smoothstep(low: f32, high: f32, value: f32x4) -> f32x4 {
    let share = saturate((value - low) * (high - low).recip());
    share * share * (3.0 - 2.0 * share)
}

/// From a vector for each particle to a set of lanes for each component.
#[inline]
pub fn transpose(vectors: [Vec4; 4]) -> [f32x4; 4] {
    f32x4::transpose(bytemuck::cast(vectors))
}

/// The lanes in which a comparison holds, for the cases that are too rare to be worth doing in all four.
#[inline]
pub fn lanes_where(mask: f32x4) -> impl Iterator<Item = usize> {
    let mut left = mask.to_bitmask();
    std::iter::from_fn(move || {
        let lane = (left != 0).then(|| left.trailing_zeros() as usize % 4)?;
        left &= left - 1;
        Some(lane)
    })
}
