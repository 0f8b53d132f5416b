//! Whole runs: saved, resumed and rewound.

mod damage;
mod resuming;
mod timeline;

use freefall::native;
use freefall::runner::Runner;
use freefall::scenes::code_of;
use freefall_model::checkpoint::{Checkpoint, file};
use freefall_model::scenes;

use crate::support::{gpu, host_for, ready};

fn checkpoint(runner: &mut Runner) -> Checkpoint {
    native::checkpoint(runner, &gpu()).unwrap()
}

fn file_of(checkpoint: &Checkpoint) -> Vec<u8> {
    file::pieces(checkpoint).collect::<Vec<_>>().concat()
}

/// As the page and the command line do it.
pub fn read(bytes: &[u8]) -> Result<Checkpoint, String> {
    let checkpoint = file::read(bytes, scenes::ALL)?;
    code_of(checkpoint.settings.scene).check(&checkpoint).map(|()| checkpoint)
}

pub fn resume(checkpoint: &Checkpoint) -> Runner {
    let settings = &checkpoint.settings;
    ready(Runner::resume(code_of(settings.scene), &host_for(settings), checkpoint).unwrap())
}
