//! Runge–Kutta–Legendre diffusion of momentum (Meyer, Balsara & Aslam 2014).

use freefall_model::scenes::fluid::liquid::diffusion_weights;

use super::grid::{Face, Grid};

/// What a neighbouring face, with its velocity, does to this one's. Liquid sticks to a wall, which is
/// `1 / nearness` cells away. Air has no viscosity, so it drags on nothing.
#[inline]
fn drag(viscosity: f32, velocity: f32, (neighbour, beside): (&Face, f32), nearness: f32) -> f32 {
    if neighbour.aperture == 0.0 {
        return -nearness * viscosity * velocity;
    }
    (beside - velocity) * if neighbour.viscosity < viscosity { neighbour.viscosity } else { viscosity }
}

pub fn diffuse(grid: &mut Grid, stages: u32) {
    let Grid { region, faces, flows: [latest, older], .. } = grid;
    for stage in 0..stages {
        let [of_latest, of_older, of_rate] = diffusion_weights(stage, stages);
        region.sweep(older, |cell, _, older| {
            for (axis, older) in older.iter_mut().enumerate() {
                let (Face { viscosity, aperture, .. }, velocity) = (faces[cell][axis], latest[cell][axis]);
                if viscosity == 0.0 || aperture == 0.0 {
                    *older = velocity;
                    continue;
                }
                let from = |near: usize, nearness| {
                    drag(viscosity, velocity, (&faces[near][axis], latest[near][axis]), nearness)
                };
                let (ahead, aside) = (region.along(axis), region.along(1 - axis));
                let rate = from(cell - ahead, 1.0)
                    + from(cell + ahead, 1.0)
                    + from(cell - aside, 2.0)
                    + from(cell + aside, 2.0);
                let remembered = if stage == 0 { 0.0 } else { of_older * *older };
                *older = of_latest * velocity + remembered + of_rate * rate;
            }
        });
        std::mem::swap(latest, older);
    }
}
