//! The collapse of a column of water, as Martin & Moyce (1952) measured it.

use glam::{DVec2, dvec2};

use super::substance::GRAVITY;
use super::tank::DAM_WIDTH;
use crate::scenes::fluid::STEP;

/// T = t √(2g/a) and Z = front / a, for a column a wide and 2a high.
pub const EXPERIMENT: [DVec2; 15] = [
    dvec2(0.41, 1.11),
    dvec2(0.84, 1.22),
    dvec2(1.19, 1.44),
    dvec2(1.43, 1.67),
    dvec2(1.63, 1.89),
    dvec2(1.83, 2.11),
    dvec2(1.98, 2.33),
    dvec2(2.20, 2.56),
    dvec2(2.32, 2.78),
    dvec2(2.51, 3.00),
    dvec2(2.65, 3.22),
    dvec2(2.83, 3.44),
    dvec2(2.98, 3.67),
    dvec2(3.11, 3.89),
    dvec2(3.33, 4.11),
];

/// The experiment's gate took this much T to open, so it is added to a simulation's.
const GATE_DELAY: f64 = 0.175;

/// T and Z for fronts in metres, one for each step from the start, under `gravity` × 9.81 m/s².
pub fn curve(fronts: &[f32], gravity: f64) -> Vec<DVec2> {
    let width = f64::from(DAM_WIDTH);
    let per_step = f64::from(STEP) * (2.0 * gravity * f64::from(GRAVITY) / width).sqrt();
    let point = |(step, front): (u32, &f32)| {
        dvec2(f64::from(step) * per_step + GATE_DELAY, f64::from(*front) / width)
    };
    (0..).zip(fronts).map(point).take_while(|point| point.x < 3.6).collect()
}
