//! Conjugate gradients around the V-cycle, for both unknowns at once.

use bytemuck::{cast_slice, cast_slice_mut};
use freefall_model::scenes::fluid::liquid::cell_index;
use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use super::float::coupling::Coupling;
use super::multigrid::{self, BLACK, Equation, RED, Values};

/// One for each unknown, in both halves.
fn dot(one: &[Values], other: &[Values]) -> Vec4 {
    let terms = one.iter().zip(other).map(|(one, other)| one[RED] * other[RED] + one[BLACK] * other[BLACK]);
    let sum: Vec4 = terms.sum();
    sum + sum.zwxy()
}

/// Zero once there is nothing left to solve.
fn ratio(above: Vec4, below: Vec4) -> Vec4 {
    Vec4::select(below.cmpgt(Vec4::splat(1e-20)), above / below, Vec4::ZERO)
}

#[inline]
fn combine(into: &mut [Values], from: &[Values], combine: impl Fn(Vec4, Vec4) -> Vec4) {
    for (into, from) in into.as_flattened_mut().iter_mut().zip(from.as_flattened()) {
        *into = combine(*into, *from);
    }
}

/// Adds to `solution` whatever cancels the equations' residuals.
pub fn solve(
    size: UVec2,
    equations: &[Equation],
    couplings: &[Coupling],
    iterations: u32,
    solution: &mut [Vec2],
) {
    let mut levels = multigrid::ladder(size, equations);
    let [mut change, mut direction, mut image] = [(); 3].map(|()| levels[0].corrections.clone());
    let mut last_progress = Vec4::ZERO;
    for _ in 0..iterations {
        multigrid::cycle(&mut levels);
        let finest = &mut levels[0];
        let progress = dot(&finest.corrections, &finest.residuals);
        let persistence = ratio(progress, std::mem::replace(&mut last_progress, progress));
        combine(&mut direction, &finest.corrections, |direction, correction| {
            correction + persistence * direction
        });
        for (number, image) in image.iter_mut().enumerate().skip(1) {
            *image = [finest.image::<RED>(&direction, number), finest.image::<BLACK>(&direction, number)];
        }
        let (pressures, images): (&[Vec2], &mut [Vec2]) =
            (cast_slice(&direction), cast_slice_mut(&mut image));
        for coupling in couplings {
            let response = coupling.response(|equation| pressures[finest.slots[equation]].x);
            for (equation, thrust) in &coupling.thrusts {
                images[finest.slots[*equation]].x += thrust.dot(response);
            }
        }
        let stride = ratio(progress, dot(&direction, &image));
        combine(&mut change, &direction, |change, direction| change + stride * direction);
        combine(&mut finest.residuals, &image, |residual, image| residual - stride * image);
    }
    let change: &[Vec2] = cast_slice(&change);
    for (equation, slot) in equations.iter().zip(&levels[0].slots) {
        solution[cell_index(size, equation.place)] += change[*slot];
    }
}
