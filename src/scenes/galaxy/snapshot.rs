//! Brings the bodies back from the GPU.

use std::ops::Range;

use freefall_model::scenes::galaxy::body::{Body, Life};
use freefall_model::scenes::galaxy::files::Snapshot;
use glam::Vec4;

use super::simulation::Simulation;
use crate::gpu::Readback;

/// A snapshot on its way.
pub struct SnapshotRequest {
    /// Positions, velocities, fields, lives and haloes.
    arrays: [(Readback<Vec4>, Vec<Vec4>); 5],
    haloes: usize,
    empty: Snapshot,
}

impl SnapshotRequest {
    /// Of all bodies, or of a `sample` of them.
    pub fn new(simulation: &mut Simulation, sample: Option<Vec<Range<u32>>>) -> Self {
        if sample.is_none() {
            simulation.refresh();
        }
        let Simulation { gpu, bodies, haloes, physics, run, .. } = &*simulation;
        let ids = sample.unwrap_or_else(|| std::iter::once(0..run.count).collect());
        let halo_rows = 0..(haloes.raw.size() / size_of::<Vec4>() as u64) as u32;
        let mut recorder = gpu.record();
        let arrays = [
            (&bodies.positions.raw, &ids[..]),
            (&bodies.velocities.raw, &ids),
            (&bodies.fields.raw, &ids),
            (&bodies.lives.raw, &ids),
            (&haloes.raw, std::slice::from_ref(&halo_rows)),
        ]
        .map(|(array, rows)| (Readback::gather(gpu, &mut recorder, array, rows), Vec::new()));
        recorder.submit();
        Self {
            arrays,
            haloes: haloes.len(),
            empty: Snapshot {
                bodies: Vec::new(),
                fields: Vec::new(),
                haloes: Vec::new(),
                big_g: physics.get().big_g,
                softening: physics.get().softening(),
                units: run.rules.units,
                time: run.time,
            },
        }
    }

    pub fn is_pending(&mut self) -> bool {
        for (readback, array) in &mut self.arrays {
            readback.take().into_iter().for_each(|arrived| *array = arrived);
        }
        self.arrays.iter().any(|(readback, _)| !readback.is_idle())
    }

    /// Once nothing is pending. Gives `None` if the GPU failed meanwhile.
    pub fn finish(self) -> Option<Snapshot> {
        let [positions, velocities, fields, lives, haloes] =
            self.arrays.map(|(_, array)| Some(array).filter(|array| !array.is_empty()));
        let rows = positions?.into_iter().zip(velocities?).zip(lives?);
        let bodies = rows
            .map(|((position, velocity), life)| {
                Body::unpack(position, velocity, bytemuck::cast::<_, Life>(life))
            })
            .collect();
        let haloes = bytemuck::cast_slice(&haloes?)[..self.haloes].to_vec();
        Some(Snapshot { bodies, fields: fields?, haloes, ..self.empty })
    }
}
