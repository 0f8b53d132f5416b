//! Where and when a shape gets built is up to the host.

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
}

impl Job {
    pub fn build(&self) -> Vec<u32> {
        Vec::new()
    }
}
