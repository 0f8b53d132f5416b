//! Rigid dark haloes: where they are, and how those of an encounter move.

use glam::Vec3;

use super::bodies::Bodies;
use super::energy::{Ledger, PARTS};
use super::physics::Physics;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::shaders::galaxy::orbits;
use crate::shared_struct;

shared_struct! {
    /// See shaders/galaxy/halo.wgsl.
    pub struct Halo {
        pub centre: Vec3,
        pub size: f32,
        pub velocity: Vec3,
        pub weight: f32,
    }
}

impl Halo {
    pub const AT_ORIGIN: Self = Self { centre: Vec3::ZERO, size: 1.0, velocity: Vec3::ZERO, weight: 1.0 };
}

/// The mass profiles of shaders/galaxy/halo_field.wgsl.
#[derive(Clone, Copy)]
pub struct Profile {
    pub is_nfw: bool,
    /// km/s.
    pub speed: f64,
    /// kpc.
    pub radius: f64,
    /// Where it ends, in units of `radius`.
    pub edge: f64,
}

impl Profile {
    /// The edge of every halo but a lone, rigid one.
    pub const EDGE: f64 = 8.0;

    /// Solar masses within `radius` kpc.
    pub fn mass_within(&self, radius: f64) -> f64 {
        let x = (radius / self.radius).min(self.edge);
        let enclosed =
            if self.is_nfw { (x.ln_1p() - x / (1.0 + x)) / 0.2162166 } else { x.powi(3) / (1.0 + x * x) };
        enclosed * self.speed.powi(2) * self.radius / super::units::BIG_G
    }
}

/// Moves two or more haloes.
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
