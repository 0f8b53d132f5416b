//! Builds the shape of the gravity tree: positions in, splitting planes out.

mod builder;

pub use builder::{Builder, Job};
