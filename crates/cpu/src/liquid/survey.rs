//! Finds the liquid on the grid: what each cell holds, and how each face answers to pressure.

use freefall_model::scenes::fluid::liquid::{LiquidBrush, LiquidCell, LiquidStep};
use glam::{UVec2, Vec2, Vec3};

use super::constants::SURFACE;
use super::grid::{Face, Grid};

/// Pressure would cancel a push on the inside of a liquid, so the finger brings a bubble with it.
#[inline]
fn is_in_bubble(place: UVec2, pushes: &[&LiquidBrush]) -> bool {
    pushes.iter().any(|push| (place.as_vec2() + 0.5).distance(push.centre) < (0.3 * push.radius).max(1.0))
}

pub fn survey_cells(grid: &Grid, tank: &LiquidStep, brushes: &[LiquidBrush], cells: &mut [LiquidCell]) {
    let Grid { region, tallies, openings, .. } = grid;
    let pushes: Vec<_> = brushes.iter().filter(|brush| brush.action == LiquidBrush::PUSH).collect();
    let (stride, log_viscosities) = (region.stride(), tank.viscosities.ln());
    // The liquids' volumes, and the open space.
    let contents = |cell: usize| (tallies[cell].liquids * tank.particle_volume).with_w(openings[cell].share);
    cells.fill(LiquidCell::default());
    region.sweep(cells, |cell, place, found| {
        let own = contents(cell);
        let (east, north) = (openings[cell + 1].apertures[0], openings[cell + stride].apertures[1]);
        let mut apertures = Vec2::from(openings[cell].apertures).extend(east).extend(north);
        if openings[cell].is_covered {
            // A cell that lies mostly in a floater has too few particles to judge by, and yet must bear its share.
            apertures /= apertures.max_element().max(1e-3);
        }
        let [west, south, east, north] = apertures.into();
        let around = 4.0 * own
            + (west * contents(cell - 1) + south * contents(cell - stride))
            + (east * contents(cell + 1) + north * contents(cell + stride));
        let volume_around = around.truncate().element_sum();
        found.volume = own.truncate().element_sum();
        if volume_around > 0.0 && west + south + east + north > 0.0 {
            let shares = (around / volume_around).truncate();
            let level = volume_around / around.w.clamp(0.05, f32::INFINITY);
            found.level = if is_in_bubble(place, &pushes) { 0.0 } else { level };
            found.density = shares.dot(tank.densities);
            found.viscosity =
                if shares == Vec3::X { tank.viscosities.x } else { shares.dot(log_viscosities).exp() };
        }
    });
}

/// The last pressure is the next solve's first guess.
pub fn guess(solution: &mut [Vec2], cells: &[LiquidCell]) {
    for (solution, cell) in solution.iter_mut().zip(cells) {
        *solution = Vec2::new(if cell.level > SURFACE { solution.x } else { 0.0 }, 0.0);
    }
}

pub fn survey_faces(grid: &mut Grid, tank: &LiquidStep, cells: &[LiquidCell], solution: &[Vec2]) {
    let Grid { region, tallies, openings, faces, .. } = grid;
    let gravity = tank.gravity.length();
    // A wall can push but not pull. Without this, liquid would hang from the ceiling.
    let leaves_wall =
        |cell: usize, speed_away: f32| solution[cell].x <= 0.25 * gravity && speed_away > 0.1 * gravity;
    region.sweep(faces, |cell, _, faces| {
        for (axis, face) in faces.iter_mut().enumerate() {
            let (weight, behind) = (tallies[cell].weight(axis), cell - region.along(axis));
            let (low, high) = (&cells[behind], &cells[cell]);
            let (fuller, emptier) = if low.level > high.level { (low, high) } else { (high, low) };
            *face = Face { aperture: openings[cell].apertures[axis], ..Default::default() };
            if weight > 0.0 {
                face.before =
                    (tallies[cell].momentum(axis) / weight).max(-tank.top_speed).min(tank.top_speed);
            }
            if emptier.level > SURFACE {
                face.mobility = if face.aperture > 0.0 { 2.0 / (low.density + high.density) } else { 0.0 };
            } else if fuller.level > SURFACE && face.aperture > 0.0 {
                // Ghost fluid (Gibou et al. 2002): pressure vanishes at the surface, between the centres.
                let to_surface = (fuller.level - SURFACE) / (fuller.level - emptier.level);
                face.mobility = 1.0 / (fuller.density * to_surface.max(0.05));
            } else if fuller.level > SURFACE && !openings[cell].is_covered && !openings[behind].is_covered {
                let (wet, away) = if low.level > SURFACE { (behind, -1.0) } else { (cell, 1.0) };
                if leaves_wall(wet, away * (face.before + tank.gravity[axis])) {
                    (face.aperture, face.mobility) = (1.0, 2.0 / fuller.density);
                }
            }
        }
    });
}
