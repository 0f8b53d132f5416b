//! The readouts' sums, and the dam break's front.

use freefall_model::scenes::fluid::liquid::{
    LiquidCell, LiquidParticle, LiquidStep, Measurement, cell_index,
};
use glam::{UVec2, Vec2, Vec3};

use super::constants::{FORESIGHT, SURFACE};
use super::grid::Grid;

/// The figures that come from the particles.
pub fn sum_up(tank: &LiquidStep, particles: &[LiquidParticle]) -> Measurement {
    let lowest_corner = Vec2::select(tank.gravity.cmpgt(Vec2::ZERO), tank.size.as_vec2(), Vec2::ZERO);
    let mut sums = Measurement::default();
    for particle @ LiquidParticle { position, velocity, .. } in particles {
        let Some(liquid) = particle.liquid() else { continue };
        let mass = tank.particle_volume * tank.densities[liquid as usize];
        sums.particles += 1;
        sums.kinetic_energy += f64::from(0.5 * mass * velocity.length_squared());
        sums.potential_energy += f64::from(mass * tank.gravity.dot(lowest_corner - position));
        sums.reach = sums.reach.max(position.y + FORESIGHT * velocity.y.max(0.0));
    }
    sums
}

/// The space taken up: a cell below the surface is worth one cell however crowded or thin it is.
pub fn volume(grid: &Grid, cells: &[LiquidCell]) -> f64 {
    let (stride, mut volume) = (grid.region.stride(), 0.0);
    let holds_no_air = |cell: usize| cells[cell].level > SURFACE || !grid.openings[cell].is_roomy();
    grid.region.visit_all(|cell, _| {
        let is_submerged = cells[cell].level > SURFACE
            && [cell - 1, cell + 1, cell - stride, cell + stride].into_iter().all(holds_no_air);
        let open = grid.openings[cell].share;
        volume += f64::from(if is_submerged { open } else { cells[cell].volume.min(open) });
    });
    volume
}

/// The count and the mass of the columns that no floater is in, and the mass of all.
pub fn columns(grid: &Grid, cells: &[LiquidCell]) -> [f32; 3] {
    let (size, mut sums) = (grid.region.size, Vec3::ZERO);
    for column in 0..size.x {
        let indices = || (0..size.y).map(|row| cell_index(size, UVec2::new(column, row)));
        let mass: f32 = indices().map(|cell| cells[cell].volume * cells[cell].density).sum();
        let clear = f32::from(!indices().any(|cell| grid.openings[cell].is_covered));
        sums += Vec3::new(clear, clear * mass, mass);
    }
    sums.into()
}

/// The furthest place along the floor at which the surface meets it.
pub fn front(size: UVec2, cells: &[LiquidCell]) -> f32 {
    let floor = &cells[cell_index(size, UVec2::ZERO)..][..=size.x as usize];
    let column = floor.iter().rposition(|cell| cell.level > SURFACE).unwrap_or(0);
    let (wet, dry) = (floor[column].level, floor[column + 1].level);
    column as f32 + 0.5 + ((wet - SURFACE) / (wet - dry).max(1e-6)).clamp(0.0, 1.0)
}
