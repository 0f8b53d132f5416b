//! What a checkpoint holds of the water. docs/runs.md gives the layout, which files rely on.

use freefall_model::checkpoint::{Capture, Checkpoint, Tag, require};
use freefall_model::scenes::fluid::liquid::sections::{PARTICLES, PRESSURE};
use freefall_model::scenes::fluid::water::layout::{Solid, WaterParticle, padded_len};
use freefall_model::scenes::fluid::water::marin::FOLLOWED_STEPS;
use freefall_model::scenes::fluid::water::scale::Scale;
use glam::Vec2;

use super::Simulation;

const SOLIDS: Tag = *b"SOLD";
const HEIGHTS: Tag = *b"GAGE";

/// A checkpoint whose sections suit each other.
pub struct Saved<'a> {
    steps: u32,
    particles: &'a [u8],
    pressure: &'a [u8],
    solids: &'a [u8],
    heights: &'a [u8],
}

impl<'a> Saved<'a> {
    pub fn read(checkpoint: &'a Checkpoint, scale: &Scale, solids: usize) -> Result<Self, String> {
        let particles = checkpoint.section::<WaterParticle>(PARTICLES, None)?;
        let slots = particles.len() / size_of::<WaterParticle>();
        require(
            (1..=scale.capacity as usize).contains(&slots) && checkpoint.steps < u32::MAX.into(),
            PARTICLES,
        )?;
        Ok(Self {
            steps: checkpoint.steps as u32,
            particles,
            pressure: checkpoint.section::<Vec2>(PRESSURE, Some(padded_len(scale.cells) as usize))?,
            solids: checkpoint.section::<Solid>(SOLIDS, Some(solids))?,
            heights: checkpoint.section::<Vec2>(HEIGHTS, Some(FOLLOWED_STEPS))?,
        })
    }
}

impl Simulation {
    pub fn save(&self, capture: &mut Capture) {
        // Only the steps before this one, since a measurement may or may not have added it.
        let mut recorder = self.gpu.record();
        let known = (self.steps as usize).min(FOLLOWED_STEPS) * size_of::<Vec2>();
        recorder.encoder().clear_buffer(&self.gauge.heights.raw, known as u64, None);
        recorder.submit();
        self.store.particles.save_start(capture, PARTICLES, self.slots as usize);
        self.store.solution.save(capture, PRESSURE);
        self.store.solids.save_start(capture, SOLIDS, self.tank.blocks.len() + self.things.len());
        self.gauge.heights.save_start(capture, HEIGHTS, FOLLOWED_STEPS);
    }

    /// Takes the place of filling. The things must have been set.
    pub fn resume(&mut self, saved: &Saved) {
        self.store.particles.write_bytes(saved.particles);
        self.store.solution.write_bytes(saved.pressure);
        self.store.solids.write_bytes(saved.solids);
        self.gauge.heights.write_bytes(saved.heights);
        self.slots = (saved.particles.len() / size_of::<WaterParticle>()) as u32;
        (self.steps, self.unplaced) = (saved.steps, None);
    }
}
