//! Orbits as a scene. It is computed in doubles on the host's thread, and never needs WebGPU.

mod documents;
mod draw;
mod editing;
mod interaction;
mod lag;
mod picture;
mod scene;

use freefall_model::scenes::orbits::saved;
pub use scene::Orbits;

use crate::scene::{Code, Resume};

pub static CODE: Code = Code {
    create: |host, settings| Box::new(Orbits::new(host, settings, None)),
    load: None,
    features: &[],
    resume: Some(Resume {
        check: |checkpoint| saved::read(checkpoint).map(drop),
        create: |host, checkpoint| {
            Box::new(Orbits::new(
                host,
                &checkpoint.settings,
                Some(saved::read(checkpoint).expect("it was checked")),
            ))
        },
    }),
};
