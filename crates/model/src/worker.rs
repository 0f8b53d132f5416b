//! Work that a scene hands to its host, to be done beside the steps.

use std::sync::Arc;

type Function = dyn Fn(&[u8], u32) -> Vec<u32> + Send + Sync;

pub struct Job {
    pub input: Vec<u8>,
    pub argument: u32,
    /// What the worker's crate does, for a host that has threads or has lost its worker.
    pub function: Arc<Function>,
}

impl Job {
    pub fn run(&self) -> Vec<u32> {
        (self.function)(&self.input, self.argument)
    }
}

/// Does one job at a time.
pub trait Worker {
    fn start(&mut self, job: Job);

    /// The answer to the last job, once, when it is ready.
    fn finish(&mut self) -> Option<Vec<u32>>;

    /// Whether a run has to repeat exactly. The scene then starts jobs at fixed steps, instead of
    /// whenever their input happens to arrive.
    fn is_lockstep(&self) -> bool {
        false
    }
}

/// Leads to a solver in a worker, which obeys orders in batches and answers each batch with its state.
pub trait Line {
    /// Adds to the present batch, which leaves by itself before long.
    fn order(&self, order: &[u8]);

    /// Later orders go into another batch.
    fn end_batch(&self);

    /// Those that have come since this was last asked, oldest first.
    fn answers(&self) -> Vec<Answer>;
}

#[derive(Default)]
pub struct Batch {
    pub orders: usize,
    pub bytes: Vec<u8>,
}

impl Batch {
    pub fn push(&mut self, order: &[u8]) {
        self.orders += 1;
        self.bytes.extend_from_slice(order);
    }
}

pub struct Answer {
    /// How many its batch had.
    pub orders: usize,
    pub state: Vec<u8>,
}
