//! Whole runs: saved, resumed and rewound.

mod damage;
mod resuming;
mod timeline;

use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall_model::checkpoint::{Checkpoint, file};
use freefall_model::engine::Processor;
use freefall_model::scenes;

use crate::support::{gpu_of, host_for, host_on, ready};

pub fn checkpoint(runner: &mut Runner) -> Checkpoint {
    let gpu = gpu_of(runner);
    native::checkpoint(runner, gpu.as_ref()).unwrap()
}

fn file_of(checkpoint: &Checkpoint) -> Vec<u8> {
    file::pieces(checkpoint).collect::<Vec<_>>().concat()
}

/// As the page and the command line do it.
pub fn read(bytes: &[u8]) -> Result<Checkpoint, String> {
    let checkpoint = file::read(bytes, scenes::ALL)?;
    code_of(&checkpoint.settings, Processor::Gpu).check(&checkpoint).map(|()| checkpoint)
}

pub fn resume(checkpoint: &Checkpoint) -> Runner {
    resume_on(host_for(&checkpoint.settings).processor(), checkpoint)
}

pub fn resume_on(on: Processor, checkpoint: &Checkpoint) -> Runner {
    ready(Runner::resume(code_of(&checkpoint.settings, on), &host_on(on), checkpoint).unwrap())
}
