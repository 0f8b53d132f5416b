//! What a checkpoint holds of the sparks. docs/runs.md gives the layout, which files rely on.

use freefall_model::checkpoint::{Capture, Checkpoint, Tag, require};
use freefall_model::scenes::fluid::params;
use glam::Vec2;

use super::{Spark, Sparks, Start};

const ARENA: Tag = *b"AREA";
const SPARKS: Tag = *b"SPRK";

fn read(checkpoint: &Checkpoint) -> Result<(Vec2, &[u8]), String> {
    let arena: Vec2 = checkpoint.value(ARENA)?;
    require(arena.is_finite() && arena.min_element() >= 1.0, ARENA)?;
    let count = checkpoint.settings.get(params::PARTICLES) as usize;
    Ok((arena, checkpoint.section::<Spark>(SPARKS, Some(count))?))
}

impl Sparks {
    pub(super) fn save_state(&self, capture: &mut Capture) {
        capture.add(ARENA, &[self.viewport.clear_size()]);
        self.sim.save(capture, SPARKS);
    }

    pub fn check(checkpoint: &Checkpoint) -> Result<(), String> {
        read(checkpoint).map(drop)
    }

    /// For a scene that has just been made from the settings of a checkpoint that has passed the check.
    pub fn resume(mut self, checkpoint: &Checkpoint) -> Self {
        let (arena, bytes) = read(checkpoint).expect("it was checked");
        self.sim.write(bytes);
        Self { start: Some(Start::Restored { arena }), earlier_steps: checkpoint.steps, ..self }
    }
}
