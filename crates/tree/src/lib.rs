//! Builds the shape of the gravity tree: positions in, splitting planes out.
//!
//! A shape divides space, not bodies, and so a sample is enough to build it from. It says along which axis
//! each *fork* cuts, and how many *cells* of about 512 bodies lie on either side. Above the cells, *families*
//! of up to 8 branches lead to the root.
//!
//! Before every step the GPU moves the planes to where those shares now lie, sorts the bodies between them,
//! and halves each cell six times, into 8 *twigs* of 8 *leaves*.

mod crown;
mod layout;
mod space;

pub use crown::is_sound;
pub use layout::{LEAVES_PER_CELL, Layout};

/// The shape for `cells` cells, arranged as [`Layout`] describes. `sample` has x, y, z and one ignored
/// float for each sampled body.
pub fn build(sample: &[u8], cells: u32) -> Vec<u32> {
    let mut numbers: Vec<_> = sample.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    crown::build(numbers.as_chunks_mut().0, Layout { cells })
}
