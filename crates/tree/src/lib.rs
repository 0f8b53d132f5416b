//! Builds the shape of the gravity tree: positions in, splitting planes out.
//!
//! A shape divides space, not bodies. The GPU sorts the bodies into it before every step, so it
//! stays good for as long as the density holds, which is far longer than neighbours stay together.
//! For the same reason a sample of the bodies is enough to build it from.
//!
//! Space is cut into *cells* of about 512 bodies. Each cell is halved six times, into 8 *twigs* of
//! 8 *leaves*. Above the cells, *families* of up to 8 branches lead to the root.

mod cell;
mod crown;
mod layout;
mod space;

pub use layout::{LEAVES_PER_CELL, Layout};

/// The shape for `cells` cells, arranged as [`Layout`] describes. `sample` has x, y, z and one ignored
/// number for each sampled body. It is the Web Worker's entry point too.
#[cfg_attr(feature = "worker", wasm_bindgen::prelude::wasm_bindgen)]
pub fn build(sample: &[f32], cells: u32) -> Vec<u32> {
    let mut points = sample.as_chunks().0.to_vec();
    crown::build(&mut points, Layout { cells })
}
