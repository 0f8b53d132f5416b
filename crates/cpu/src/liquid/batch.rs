//! Four particles in lanes, and the grid points around them.

use freefall_model::scenes::fluid::liquid::{LiquidParticle, LiquidStep};
use glam::{UVec2, Vec2, Vec4};
use wide::f32x4;

use super::lanes::{Vec2x4, clamp, transpose};

#[derive(Clone, Copy)]
pub struct Motion {
    pub position: Vec2x4,
    pub velocity: Vec2x4,
}

/// Position and velocity.
#[inline]
pub fn motion_of(particle: &LiquidParticle) -> Vec4 {
    Vec4::from_slice(bytemuck::cast_ref::<_, [f32; 8]>(particle))
}

impl Motion {
    #[inline]
    pub fn of([a, b, c, d]: [&LiquidParticle; 4]) -> Self {
        let [x, y, u, v] = transpose([motion_of(a), motion_of(b), motion_of(c), motion_of(d)]);
        Self { position: Vec2x4 { x, y }, velocity: Vec2x4 { x: u, y: v } }
    }

    /// The ceiling may have come down since the last step. A position that is no number becomes zero,
    /// so that a damaged file cannot lead outside the grid.
    #[inline]
    pub fn inside(self, size: UVec2) -> Self {
        let within = |along: f32x4, side: u32| (along & along.simd_gt(0.0)).fast_min((side as f32).into());
        Self {
            position: Vec2x4 { x: within(self.position.x, size.x), y: within(self.position.y, size.y) },
            ..self
        }
    }

    #[inline]
    pub fn store(self, particles: &mut [LiquidParticle; 4]) {
        let Self { position, velocity } = self;
        for (particle, motion) in
            particles.iter_mut().zip(f32x4::transpose([position.x, position.y, velocity.x, velocity.y]))
        {
            bytemuck::cast_mut::<_, [f32; 8]>(particle)[..4].copy_from_slice(motion.as_array());
        }
    }
}

/// Does `work` on every four particles that are not all vacant, with the index of the first.
/// It may leave anything in a vacant slot but a liquid.
#[inline]
pub fn in_fours(particles: &mut [LiquidParticle], mut work: impl FnMut(usize, &mut [LiquidParticle; 4])) {
    let (fours, rest) = particles.as_chunks_mut();
    let mut last = [LiquidParticle::default(); 4];
    last[..rest.len()].copy_from_slice(rest);
    for (index, four) in fours.iter_mut().chain([&mut last]).enumerate() {
        if four.iter().any(|particle| particle.liquid().is_some()) {
            work(4 * index, four);
        }
    }
    rest.copy_from_slice(&last[..rest.len()]);
}

#[inline]
fn floor(positive: f32x4) -> f32x4 {
    f32x4::from_i32x4(positive.fast_trunc_int())
}

/// Exact, since no grid has 2²⁴ cells.
#[inline]
fn cell_indices(column: f32x4, row: f32x4, size: UVec2) -> [u32; 4] {
    bytemuck::cast(((row + 1.0) * (size.x + 2) as f32 + column + 1.0).fast_trunc_int())
}

/// The squares within which dye mixes.
#[inline]
pub fn dye_cells(position: Vec2x4, tank: &LiquidStep) -> [u32; 4] {
    let shifted = (position + Vec2x4::splat(tank.dye_offset)).clamp(0.0, tank.size.as_vec2());
    cell_indices(floor(shifted.x), floor(shifted.y), tank.size)
}

/// The four grid points around each particle, with their bilinear weights.
pub struct Footprint {
    first: [u32; 4],
    stride: usize,
    /// South-west, south-east, north-west and north-east.
    weights: [f32x4; 4],
}

impl Footprint {
    /// Points lie at `offset` from the cells' corners. Whatever would fall beyond the last folds back onto it.
    #[inline(always)]
    fn new(position: Vec2x4, offset: Vec2, size: UVec2) -> Self {
        let last = size.as_vec2() - 2.0 * offset;
        let split = |along: f32x4, offset: f32, last: f32| {
            let inside = clamp(along - offset, 0.0, last);
            let corner = floor(inside).fast_min((last - 1.0).into());
            (corner, inside - corner)
        };
        let ((column, east), (row, north)) =
            (split(position.x, offset.x, last.x), split(position.y, offset.y, last.y));
        let (west, south) = (1.0 - east, 1.0 - north);
        Self {
            first: cell_indices(column, row, size),
            stride: size.x as usize + 2,
            weights: [west * south, east * south, west * north, east * north],
        }
    }

    #[inline(always)]
    pub fn on_centres(position: Vec2x4, size: UVec2) -> Self {
        Self::new(position, Vec2::splat(0.5), size)
    }

    #[inline(always)]
    pub fn on_faces(position: Vec2x4, axis: usize, size: UVec2) -> Self {
        Self::new(position, 0.5 * Vec2::AXES[1 - axis], size)
    }

    /// The indices of one particle's two western points.
    #[inline]
    pub fn western(&self, lane: usize) -> [usize; 2] {
        [self.first[lane] as usize, self.first[lane] as usize + self.stride]
    }

    /// An array's entries at one particle's points.
    #[inline(always)]
    pub fn entries<'a, T>(&self, array: &'a [T], lane: usize) -> [&'a T; 4] {
        let [south, north] = self.western(lane);
        let (south, north) = (&array[south..south + 2], &array[north..north + 2]);
        [&south[0], &south[1], &north[0], &north[1]]
    }

    #[inline]
    pub fn weight(&self, point: usize, lane: usize) -> f32 {
        self.weights[point].as_array()[lane]
    }

    /// The components of a field, at each particle.
    #[inline(always)]
    pub fn sample<T>(&self, array: &[T], field: impl Fn(&T) -> Vec4) -> [f32x4; 4] {
        let mut samples = [Vec4::ZERO; 4];
        for (lane, sample) in samples.iter_mut().enumerate() {
            let entries = self.entries(array, lane);
            let term = |point: usize| field(entries[point]) * self.weight(point, lane);
            *sample = (term(3) + term(2)) + (term(1) + term(0));
        }
        transpose(samples)
    }
}
