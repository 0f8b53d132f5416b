//! What a texture is to a shader.

use std::ops::{Add, Mul};

use glam::{UVec2, Vec2, vec2};

pub trait Texel: Copy + Default + Send + Sync + Add<Output = Self> + Mul<f32, Output = Self> {}

impl<T: Copy + Default + Send + Sync + Add<Output = T> + Mul<f32, Output = T>> Texel for T {}

/// Rows of texels. Places count texels from its corner, so that centres lie at halves, and are clamped at its edges.
#[derive(Default)]
pub struct Plane<T> {
    pub size: UVec2,
    pub texels: Vec<T>,
}

impl<T: Texel> Plane<T> {
    pub fn new(size: UVec2) -> Self {
        Self { size, texels: vec![T::default(); size.element_product() as usize] }
    }

    /// `texel` is given each centre.
    pub fn from_fn(size: UVec2, texel: impl Fn(Vec2) -> T + Sync) -> Self {
        let mut plane = Self::new(size);
        super::fill_rows(&mut plane.texels, size.x, |_| &texel);
        plane
    }

    #[inline]
    pub fn nearest(&self, place: Vec2) -> T {
        let texel = place.as_uvec2().min(self.size - 1);
        self.texels[(texel.y * self.size.x + texel.x) as usize]
    }

    /// The indices of the four texels around a place, and how far it lies from the first towards the last.
    #[inline]
    fn footprint(&self, place: Vec2) -> ([usize; 4], Vec2) {
        let last = self.size - 1;
        let inside = (place - 0.5).max(Vec2::ZERO).min(last.as_vec2());
        let low = inside.as_uvec2();
        let high = (low + 1).min(last);
        let index = |x: u32, y: u32| (y * self.size.x + x) as usize;
        let indices =
            [index(low.x, low.y), index(high.x, low.y), index(low.x, high.y), index(high.x, high.y)];
        (indices, inside - low.as_vec2())
    }

    #[inline]
    pub fn around(&self, place: Vec2) -> Patch<T> {
        let ([a, b, c, d], share) = self.footprint(place);
        Patch { corners: [self.texels[a], self.texels[b], self.texels[c], self.texels[d]], share }
    }

    /// Bilinear.
    #[inline]
    pub fn sample(&self, place: Vec2) -> T {
        self.around(place).value()
    }

    /// Shares `value` among the four texels around a place.
    #[inline]
    pub fn add(&mut self, place: Vec2, value: T) {
        let (indices, share) = self.footprint(place);
        for (index, weight) in indices.into_iter().zip(weights(share)) {
            self.texels[index] = self.texels[index] + value * weight;
        }
    }

    /// By a 5 × 5 binomial.
    pub fn blurred(&self) -> Self {
        self.blurred_along(Vec2::X).blurred_along(Vec2::Y)
    }

    fn blurred_along(&self, axis: Vec2) -> Self {
        Self::from_fn(self.size, |centre| {
            let pair = |distance: f32| {
                self.nearest(centre - distance * axis) + self.nearest(centre + distance * axis)
            };
            (self.nearest(centre) * 6.0 + pair(1.0) * 4.0 + pair(2.0)) * (1.0 / 16.0)
        })
    }
}

#[inline]
fn weights(high: Vec2) -> [f32; 4] {
    let low = 1.0 - high;
    [low.x * low.y, high.x * low.y, low.x * high.y, high.x * high.y]
}

/// The four texels around a place.
pub struct Patch<T> {
    pub corners: [T; 4],
    share: Vec2,
}

impl<T: Texel> Patch<T> {
    #[inline]
    pub fn value(&self) -> T {
        let ([a, b, c, d], weights) = (self.corners, weights(self.share));
        a * weights[0] + b * weights[1] + c * weights[2] + d * weights[3]
    }
}

impl Patch<f32> {
    /// For each texel.
    #[inline]
    pub fn gradient(&self) -> Vec2 {
        let [a, b, c, d] = self.corners;
        vec2(b - a, c - a) + (a - b - c + d) * vec2(self.share.y, self.share.x)
    }
}
