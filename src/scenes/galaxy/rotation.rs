//! The rotation curve, measured from the bodies.

use freefall_model::scenes::galaxy::rotation::{RINGS, Ring, rings};

use super::bodies::Bodies;
use super::simulation::Simulation;
use crate::gpu::{Buffer, Kernel, Readback};
use crate::shaders::galaxy::rotation;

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
        let rings = Buffer::from_slice(gpu, "rings", &rings(extent));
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
