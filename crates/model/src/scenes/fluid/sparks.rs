//! The sparks' records, and what an engine does for them. Lengths are CSS pixels.

use std::any::Any;

use glam::{Vec2, Vec4};
use serde::{Deserialize, Serialize};

use super::MOST_POINTERS;
use crate::checkpoint::{Capture, Tag};
use crate::shared_struct;

/// px/s².
pub const GRAVITY: f32 = 600.0;

shared_struct! {
    /// From the bottom left corner of the uncovered part of the screen, with y up.
    pub struct Spark {
        pub position: Vec2,
        pub velocity: Vec2,
    }
}

shared_struct! {
    #[derive(Serialize, Deserialize)]
    pub struct SparkStep {
        pub arena: Vec2,
        pub stretch: Vec2,
        pub gravity: Vec2,
        pub duration: f32,
        pub push: f32,
        pub pointers: u32,
        pub seed: u32,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Pass {
    /// Starts them in a whirl that fills the arena.
    Scatter,
    /// Stretches them into an arena that has changed.
    Refit,
    /// Takes one step.
    Advance,
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub pass: Pass,
    pub rules: SparkStep,
    /// Position, and 1 to push or -1 to pull.
    pub pointers: [Vec4; MOST_POINTERS],
}

/// Work is queued, and done in the order in which it was asked for.
pub trait Kernels: Any {
    /// Whether it can take work yet.
    fn is_ready(&self) -> bool;

    /// How many more steps it can take now.
    fn room(&self) -> u32;

    /// The orders that its picture does not show yet.
    fn pending(&self) -> u32;

    /// Takes in finished work.
    fn poll(&mut self);

    fn run(&mut self, order: Order);

    /// Replaces every [`Spark`].
    fn write(&mut self, bytes: &[u8]);

    fn save(&self, capture: &mut Capture, tag: Tag);

    #[cfg(not(target_arch = "wasm32"))]
    fn read(&self) -> Vec<Spark>;
}

impl dyn Kernels {
    /// The engine's own state, for its picture.
    pub fn downcast<K: Kernels>(&self) -> Option<&K> {
        (self as &dyn Any).downcast_ref()
    }
}
