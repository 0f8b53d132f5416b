//! A rotation curve, ring by ring, and the Milky Way's.

use glam::Vec2;

use crate::shared_struct;

pub const RINGS: u32 = 24;
/// The outermost ring's radius, in extents.
const REACH: f32 = 1.7;
/// A mean of fewer bodies is mostly noise.
const FEWEST_IN_RING: f32 = 5.0;

/// The Milky Way's circular speed, in kpc and km/s: every third point of Eilers et al. (2019).
pub const EILERS: [[f64; 2]; 10] = [
    [5.27, 226.83],
    [6.73, 229.88],
    [8.19, 228.86],
    [9.76, 225.94],
    [11.25, 224.02],
    [12.74, 220.77],
    [14.24, 217.31],
    [15.74, 217.38],
    [17.25, 216.41],
    [18.74, 209.60],
];

shared_struct! {
    /// See shaders/galaxy/rotation.wgsl.
    pub struct Ring {
        pub radius: f32,
        pub disc: f32,
        pub bulge: f32,
        pub dark: f32,
        pub gas: Vec2,
        pub stars: Vec2,
    }
}

impl Ring {
    /// The mean speed of the gas around the axis or, where there is none, of the disc's stars.
    pub fn speed(&self) -> Option<f32> {
        [self.gas, self.stars].iter().find(|sums| sums.y >= FEWEST_IN_RING).map(|sums| sums.x / sums.y)
    }
}

/// The rings of a galaxy of this extent, with nothing measured yet.
pub fn rings(extent: f64) -> Vec<Ring> {
    let radius = |index: u32| extent as f32 * REACH * index as f32 / RINGS as f32;
    (1..=RINGS).map(|index| Ring { radius: radius(index), ..Default::default() }).collect()
}
