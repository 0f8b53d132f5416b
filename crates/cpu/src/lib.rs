//! The simulations on the CPU. They share the model with the GPU's, and only the kernels differ.

pub mod galaxy;
pub mod liquid;
pub mod parallel;
pub mod pictures;
pub mod probe;
pub mod random;
pub mod raw;
pub mod sparks;
pub mod wire;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The whole state of a run, as plain data that can travel to a worker and back.
pub trait Solver: Serialize + DeserializeOwned {
    type Order: Serialize + DeserializeOwned;

    fn obey(&mut self, order: &Self::Order);
}
