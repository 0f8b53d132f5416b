//! Where and when a shape gets built is up to the host.

use crate::{Layout, crown};

pub struct Job {
    /// x, y, z and one ignored number for each sampled body.
    pub sample: Vec<f32>,
    pub cells: u32,
}

/// Builds one shape at a time, in the background.
pub trait Builder {
    fn start(&mut self, job: Job);

    /// The answer to the last job, once, when it is ready.
    fn finish(&mut self) -> Option<Vec<u32>>;

    /// Whether a run has to repeat exactly. The scene then waits for the GPU at fixed steps,
    /// instead of taking each sample whenever it happens to arrive.
    fn is_lockstep(&self) -> bool {
        false
    }
}

impl Job {
    /// The shape, arranged as [`Layout`] describes.
    pub fn build(&self) -> Vec<u32> {
        let mut points = self.sample.as_chunks().0.to_vec();
        crown::build(&mut points, Layout { cells: self.cells })
    }
}
