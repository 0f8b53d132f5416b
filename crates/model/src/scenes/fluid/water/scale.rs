//! How finely a number of particles divides a tank, and the kernels' units that follow from it.

use std::f32::consts::PI;

use glam::{Quat, UVec3, Vec3};

use super::Brush;
use super::layout::{Solid, WaterBrush};
use super::tank::Tank;
use super::things::{Kind, Thing};
use crate::scenes::fluid::STEP;
use crate::scenes::fluid::substance::DENSITIES;

/// The share of the tank that pouring may fill.
const FULLEST: f32 = 0.7;
/// Half the thickness of the thinnest solid or stream. Cells.
const THINNEST: f32 = 1.25;

#[derive(Clone, Copy)]
pub struct Scale {
    pub cells: UVec3,
    /// The side of a cell. Metres.
    pub cell: f32,
    /// Cells.
    pub particle_volume: f32,
    /// The count at which pouring stops.
    pub capacity: u32,
}

impl Scale {
    /// Gives the tank too, at the size of the grid. Its length is kept.
    pub fn new(tank: Tank, count: u32) -> (Self, Tank) {
        // Cells hold more particles as they shrink, so that the water does not cross ever more of them in a step.
        let per_cell = (5.0 * (count as f32 / 64_000.0).powf(0.2)).clamp(5.0, 10.0);
        let wanted =
            (per_cell * tank.water_volume() / count as f32).cbrt().min(tank.size.min_element() / 6.0);
        let cell = tank.size.x / (tank.size.x / wanted).round();
        let cells = (tank.size / cell).round();
        let tank = tank.stretched(cells * cell);
        let particle_volume = tank.water_volume() / count as f32 / cell.powi(3);
        let room = (FULLEST * cells.element_product() / particle_volume) as u32;
        let capacity = (count + (count / 4).max(150_000)).min(room).max(count);
        (Self { cells: cells.as_uvec3(), cell, particle_volume, capacity }, tank)
    }

    /// One cell a step, in m/s.
    pub fn speed(&self) -> f32 {
        self.cell / STEP
    }

    /// The kernels' unit of pressure, in Pa.
    pub fn pressure(&self) -> f32 {
        DENSITIES.x * self.speed() * self.speed()
    }

    /// A thing at rest where it was put.
    pub fn solid(&self, thing: &Thing) -> Solid {
        let tank = self.cells.as_vec3();
        let (mut centre, mut half_size) = (thing.centre / self.cell, thing.size / (2.0 * self.cell));
        half_size = half_size.max(Vec3::splat(THINNEST));
        if thing.kind != Kind::Block {
            // It must be able to fit, and start inside.
            let most = (tank - 1.0) / 2.0;
            half_size =
                half_size.min(if thing.kind == Kind::Ball { Vec3::splat(most.min_element()) } else { most });
            centre = centre.max(half_size).min(tank - half_size);
        } else if thing.degrees == 0.0 {
            // A side by the glass goes far through it, so that water always leaves the block into the tank.
            let (low, high) = (centre - half_size, centre + half_size);
            let low = Vec3::select(low.cmplt(Vec3::ONE), -tank, low);
            let high = Vec3::select(high.cmpgt(tank - 1.0), 2.0 * tank, high);
            (centre, half_size) = (low.midpoint(high), (high - low) / 2.0);
        } else {
            half_size.z += tank.z;
        }
        let volume =
            half_size.element_product() * if thing.kind == Kind::Ball { 4.0 / 3.0 * PI } else { 8.0 };
        Solid {
            centre,
            shape: if thing.kind == Kind::Ball { Solid::BALL } else { Solid::BOX },
            half_size,
            inverse_mass: if thing.kind == Kind::Block {
                0.0
            } else {
                DENSITIES.x / (thing.density * volume)
            },
            rotation: Quat::from_rotation_z(thing.degrees.to_radians()).into(),
            ..Default::default()
        }
    }

    /// For step `number`, in which a stream pours its share of whole particles.
    pub fn brush(&self, brush: &Brush, number: u32) -> WaterBrush {
        let (action, origin, radius, direction, swing) = match *brush {
            Brush::Stir { line, radius, swing } => {
                (WaterBrush::STIR, line.origin, radius, line.direction, swing)
            }
            Brush::Drain { line, radius } => {
                (WaterBrush::DRAIN, line.origin, radius, line.direction, Vec3::ZERO)
            }
            Brush::Pour { centre, radius, velocity } => {
                (WaterBrush::POUR, centre, radius, velocity / self.speed(), Vec3::ZERO)
            }
        };
        let radius = (radius / self.cell).max(THINNEST);
        let rate = f64::from(PI * radius * radius * direction.length() / self.particle_volume);
        let due = (rate * f64::from(number + 1)).floor() - (rate * f64::from(number)).floor();
        let count = if action == WaterBrush::POUR { due as u32 } else { 0 };
        WaterBrush { origin: origin / self.cell, radius, direction, action, swing, count }
    }
}
