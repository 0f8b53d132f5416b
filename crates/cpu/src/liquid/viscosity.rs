//! Runge–Kutta–Legendre diffusion of momentum (Meyer, Balsara & Aslam 2014), on the four faces of two cells
//! at a time.

use freefall_model::scenes::fluid::liquid::{LiquidCell, diffusion_weights};
use glam::Vec4;

use super::grid::{CLOSED, Grid};

/// Liquid sticks to a wall, which is one cell ahead of a face or half a cell aside. These are the inverse
/// distances to the west or east, and to the south or north.
const NEARNESS: [Vec4; 2] = [Vec4::new(1.0, 2.0, 1.0, 2.0), Vec4::new(2.0, 1.0, 2.0, 1.0)];

/// The faces of this cell and the next.
#[inline(always)]
fn load(array: &[[f32; 2]], cell: usize) -> Vec4 {
    Vec4::from_slice(array[cell..cell + 2].as_flattened())
}

/// Each face starts with the velocity that the particles left, and the viscosity of the fuller of its cells.
fn prepare(grid: &mut Grid, cells: &[LiquidCell]) {
    let Grid { region, tallies, openings, faces, viscosities, flows: [flow, _], .. } = grid;
    region.sweep(flow, |cell, _, flow| *flow = [faces[cell][0].before, faces[cell][1].before]);
    region.sweep(viscosities, |cell, _, viscosities| {
        for (axis, viscosity) in viscosities.iter_mut().enumerate() {
            let (low, high) = (&cells[cell - region.along(axis)], &cells[cell]);
            let fuller = if low.level > high.level { low } else { high };
            let of_liquid = if tallies[cell].weight(axis) > 0.0 { fuller.viscosity } else { 0.0 };
            *viscosity = if faces[cell][axis].aperture > 0.0 {
                of_liquid
            } else if openings[cell].is_covered || openings[cell - region.along(axis)].is_covered {
                // Liquid slides freely along a floater.
                0.0
            } else {
                CLOSED
            };
        }
    });
}

/// The velocities after a stage. `older` is from the stage before `latest`.
#[inline(always)]
fn diffused(
    cell: usize,
    stride: usize,
    viscosities: &[[f32; 2]],
    latest: &[[f32; 2]],
    older: Vec4,
    weights: [f32; 3],
) -> Vec4 {
    let (viscosity, velocity) = (load(viscosities, cell), load(latest, cell));
    // Air has no viscosity, so it drags on nothing.
    let drag = |near: usize, axis: usize| {
        let theirs = load(viscosities, near);
        let of_liquid = viscosity.min(theirs) * (load(latest, near) - velocity);
        Vec4::select(theirs.cmplt(Vec4::ZERO), -NEARNESS[axis] * viscosity * velocity, of_liquid)
    };
    let rate = (drag(cell - 1, 0) + drag(cell + 1, 0)) + (drag(cell - stride, 1) + drag(cell + stride, 1));
    let next = weights[0] * velocity + weights[1] * older + weights[2] * rate;
    Vec4::select(viscosity.cmpgt(Vec4::ZERO), next, velocity)
}

pub fn diffuse(grid: &mut Grid, cells: &[LiquidCell], stages: u32) {
    prepare(grid, cells);
    let Grid { region, viscosities, flows: [latest, older], .. } = grid;
    for stage in 0..stages {
        let (weights, stride) = (diffusion_weights(stage, stages), region.stride());
        region.sweep_rows(older, |row, first, entries| {
            // An odd span takes in the entry before it, which no liquid reads.
            let (end, span) = (region.spans[row].end as usize + 1, region.spans[row].len());
            let start = end - span.next_multiple_of(2);
            for (cell, pair) in (first + start..).step_by(2).zip(entries[start..end].as_chunks_mut::<2>().0) {
                let older = if stage == 0 { Vec4::ZERO } else { load(pair, 0) };
                *pair = bytemuck::cast(diffused(cell, stride, viscosities, latest, older, weights));
            }
        });
        std::mem::swap(latest, older);
    }
}
