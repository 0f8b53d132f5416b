//! How the rigid haloes of an encounter move.

use freefall_model::scenes::galaxy::halo::Halo;
use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::physics::Physics;

use super::bodies::Bodies;
use super::energy::PARTS;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::galaxy::orbits;

pub struct Orbits {
    sum_reactions: Kernel,
    move_haloes: Kernel,
    haloes: u32,
    _parts: Buffer<glam::Vec4>,
}

impl Orbits {
    pub fn new(
        gpu: &Gpu,
        physics: &Uniform<Physics>,
        bodies: &Bodies,
        haloes: &Buffer<Halo>,
        ledger: &Buffer<Ledger>,
    ) -> Self {
        let parts = Buffer::new(gpu, "halo reactions", haloes.len() * PARTS as usize);
        let orbits =
            orbits::Bindings { physics, positions: &bodies.positions, haloes, parts: &parts, ledger };
        Self {
            sum_reactions: orbits.sum_reactions(gpu),
            move_haloes: orbits.move_haloes(gpu),
            haloes: haloes.len() as u32,
            _parts: parts,
        }
    }

    /// While the bodies are at the half step.
    pub fn feel_bodies(&self, recorder: &mut Recorder) {
        recorder.dispatch_2d(&self.sum_reactions, PARTS, self.haloes);
    }

    /// Once the bodies have been kicked.
    pub fn advance(&self, recorder: &mut Recorder) {
        recorder.dispatch(&self.move_haloes, 1);
    }
}
