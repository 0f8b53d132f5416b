//! A texture in memory.

use glam::{UVec2, Vec2, Vec4};

use crate::scenes::galaxy::pictures::software::surface::middle_of;

pub struct Grid {
    pub size: UVec2,
    cells: Vec<Vec4>,
}

impl Grid {
    pub fn new(size: UVec2) -> Self {
        Self { size, cells: vec![Vec4::ZERO; size.element_product() as usize] }
    }

    /// `cell` is given the middle of each, from (0, 0) at the top left to (1, 1).
    pub fn from_fn(size: UVec2, cell: impl Fn(Vec2) -> Vec4 + Sync) -> Self {
        let row = |y| (0..size.x).map(|x| cell(middle_of(x, y) / size.as_vec2())).collect::<Vec<_>>();
        Self { size, cells: freefall_cpu::parallel::map(0..size.y, row).concat() }
    }

    fn index(&self, cell: UVec2) -> usize {
        let cell = cell.min(self.size - 1);
        (cell.y * self.size.x + cell.x) as usize
    }

    pub fn add(&mut self, uv: Vec2, amounts: Vec4) {
        let index = self.index((uv * self.size.as_vec2()).as_uvec2());
        self.cells[index] += amounts;
    }

    /// Bilinear, and clamped at the edges.
    pub fn sample(&self, uv: Vec2) -> Vec4 {
        let place = (uv * self.size.as_vec2() - 0.5).max(Vec2::ZERO);
        let corner = place.as_uvec2();
        let along = place - corner.as_vec2();
        let cell = |x, y| self.cells[self.index(corner.saturating_add(UVec2::new(x, y)))];
        cell(0, 0).lerp(cell(1, 0), along.x).lerp(cell(0, 1).lerp(cell(1, 1), along.x), along.y)
    }

    /// Four samples, `reach` cells out along each diagonal.
    pub fn blurred(&self, uv: Vec2, reach: f32) -> Vec4 {
        let step = reach / self.size.as_vec2();
        let across = Vec2::new(step.x, -step.y);
        0.25 * (self.sample(uv + step)
            + self.sample(uv - step)
            + self.sample(uv + across)
            + self.sample(uv - across))
    }
}
