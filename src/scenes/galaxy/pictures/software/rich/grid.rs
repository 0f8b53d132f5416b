//! A level of the pyramid. Places run from (0, 0) at its top left to (1, 1), whatever its size.

use freefall_cpu::pictures::Plane;
use glam::{UVec2, Vec2, Vec4};

pub struct Grid(Plane<Vec4>);

impl Grid {
    pub fn new(size: UVec2) -> Self {
        Self(Plane::new(size))
    }

    /// `cell` is given the middle of each.
    pub fn from_fn(size: UVec2, cell: impl Fn(Vec2) -> Vec4 + Sync) -> Self {
        Self(Plane::from_fn(size, |middle| cell(middle / size.as_vec2())))
    }

    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// To the one cell that holds the place.
    pub fn add(&mut self, uv: Vec2, amounts: Vec4) {
        let Plane { size, texels } = &mut self.0;
        let cell = (uv * size.as_vec2()).as_uvec2().min(*size - 1);
        texels[(cell.y * size.x + cell.x) as usize] += amounts;
    }

    pub fn sample(&self, uv: Vec2) -> Vec4 {
        self.0.sample(uv * self.size().as_vec2())
    }

    /// Four samples, `reach` cells out along each diagonal.
    pub fn blurred(&self, uv: Vec2, reach: f32) -> Vec4 {
        let middle = uv * self.size().as_vec2();
        let sample = |x, y| self.0.sample(middle + reach * Vec2::new(x, y));
        0.25 * (sample(1.0, 1.0) + sample(-1.0, -1.0) + sample(1.0, -1.0) + sample(-1.0, 1.0))
    }
}
