//! The rotation curve, measured from the bodies.

use glam::Vec2;

use super::bodies::Bodies;
use super::simulation::Simulation;
use crate::gpu::{Buffer, Kernel, Readback};
use crate::shaders::galaxy::rotation;
use crate::shared_struct;

const RINGS: u32 = 24;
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
        gas: Vec2,
        stars: Vec2,
    }
}

impl Ring {
    /// The mean speed of the gas around the axis or, where there is none, of the disc's stars.
    pub fn speed(&self) -> Option<f32> {
        [self.gas, self.stars].iter().find(|sums| sums.y >= FEWEST_IN_RING).map(|sums| sums.x / sums.y)
    }
}

pub struct Rotation {
    /// The last measurement to have arrived.
    pub latest: Vec<Ring>,
    rings: Buffer<Ring>,
    kernel: Kernel,
    readback: Readback<Ring>,
}

impl Rotation {
    pub fn new(simulation: &Simulation, extent: f64) -> Self {
        let Simulation { gpu, physics, bodies, haloes, .. } = simulation;
        let ring = |index| Ring {
            radius: extent as f32 * REACH * index as f32 / RINGS as f32,
            ..Default::default()
        };
        let rings = Buffer::from_slice(gpu, "rings", &(1..=RINGS).map(ring).collect::<Vec<_>>());
        let Bodies { positions, velocities, lives, .. } = bodies;
        Self {
            latest: Vec::new(),
            kernel: rotation::Bindings { physics, positions, velocities, lives, haloes, rings: &rings }
                .measure(gpu),
            readback: Readback::new(gpu, rings.len()),
            rings,
        }
    }

    /// Starts a measurement, unless one is on its way.
    pub fn request(&mut self, simulation: &Simulation) {
        if self.readback.is_idle() && simulation.is_ready() && self.kernel.is_ready() {
            let mut recorder = simulation.gpu.record();
            recorder.dispatch(&self.kernel, RINGS);
            self.readback.request(&mut recorder, &self.rings);
            recorder.submit();
        }
    }

    /// Returns whether a measurement is still on its way.
    pub fn poll(&mut self) -> bool {
        if let Some(rings) = self.readback.take() {
            self.latest = rings;
        }
        !self.readback.is_idle()
    }
}
