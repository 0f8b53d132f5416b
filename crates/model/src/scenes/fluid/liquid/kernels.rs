//! What an engine does for the liquid. Work is queued, and done in the order in which it was asked for.

use std::any::Any;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::{
    Floater, FloaterOutline, LiquidBrush, LiquidParticle, LiquidStep, Measurement, Saved, WallPiece,
};
use crate::checkpoint::Capture;

/// The most viscosity that diffusion takes on, in cells² a step. It needs 32 stages.
pub(super) const THICKEST: f32 = 110.0;

/// All that one step needs to know.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub tank: LiquidStep,
    pub brushes: Vec<LiquidBrush>,
    /// Of diffusion. See [`diffusion_weights`].
    pub stages: u32,
    /// Of the pressure solve.
    pub iterations: u32,
}

/// The stages that carry a viscosity in cells² a step.
pub(super) fn diffusion_stages(viscosity: f32) -> u32 {
    // s stages are stable up to (s² + s) / 8. An even number ends in the array where it began.
    ((9.0 * viscosity).sqrt().ceil() as u32).next_multiple_of(2)
}

/// In Runge–Kutta–Legendre diffusion, the weights of the latest stage, of the one before, and of the
/// latest's rate of change.
pub fn diffusion_weights(stage: u32, stages: u32) -> [f32; 3] {
    let (j, s) = (stage as f32 + 1.0, stages as f32);
    let latest = (2.0 * j - 1.0) / j;
    [latest, 1.0 - latest, 2.0 * latest / (s * s + s)]
}

pub trait Kernels: Any {
    /// Whether it can take work yet.
    fn is_ready(&self) -> bool;

    /// How many more steps it can take now.
    fn room(&self) -> u32;

    /// The orders that its picture does not show yet.
    fn pending(&self) -> u32;

    /// Fills the slots from `first` on.
    fn place(&mut self, first: u32, particles: Vec<LiquidParticle>);

    /// Takes a grid of this many cells, whose walls are still to be carved.
    fn resize(&mut self, size: UVec2);

    /// The pockets' sums start as `pocket_sums`, and as zero beyond its end.
    fn carve(&mut self, pieces: Vec<WallPiece>, pocket_sums: Vec<[i32; 4]>);

    /// Replaces the floaters. One that has an origin goes on from the state of the floater that had that index.
    fn launch(&mut self, floaters: &[Floater], outlines: &[FloaterOutline], origins: &[Option<usize>]);

    fn step(&mut self, plan: Plan);

    /// Dyes or drains without taking a step.
    fn dab(&mut self, brush: LiquidBrush, slots: u32);

    /// Starts a measurement, unless one is on its way already. Returns whether it did.
    fn measure(&mut self, tank: LiquidStep) -> bool;

    /// Takes in finished work, and gives a measurement that has just arrived.
    fn collect(&mut self) -> Option<Measurement>;

    /// A copy of the particles, for [`Kernels::restore`].
    fn snapshot(&self, slots: u32) -> Box<dyn Any>;

    fn restore(&mut self, snapshot: &dyn Any);

    /// Adds the sections that [`super::sections`] names.
    fn save(&self, capture: &mut Capture, slots: u32);

    /// Takes over the particles, the pressure and the fronts.
    fn resume(&mut self, saved: &Saved);

    #[cfg(not(target_arch = "wasm32"))]
    fn particles(&self) -> Vec<LiquidParticle>;

    /// Each cell's pressure, and the potential of its shift.
    #[cfg(not(target_arch = "wasm32"))]
    fn solution(&self) -> Vec<glam::Vec2>;
}
