//! Brings the bodies back from the GPU.

use freefall_model::scenes::galaxy::body::{Body, Life};
use freefall_model::scenes::galaxy::files::Snapshot;
use glam::Vec4;

use super::simulation::Simulation;
use crate::gpu::Readback;

/// A snapshot on its way.
pub struct SnapshotRequest {
    /// Positions, velocities, fields and lives.
    arrays: [(Readback<Vec4>, Vec<Vec4>); 4],
    empty: Snapshot,
}

impl SnapshotRequest {
    pub fn new(simulation: &mut Simulation) -> Self {
        simulation.refresh();
        let Simulation { gpu, bodies, physics, run, .. } = &*simulation;
        let mut recorder = gpu.record();
        let arrays = [&bodies.positions.raw, &bodies.velocities.raw, &bodies.fields.raw, &bodies.lives.raw]
            .map(|array| {
                let mut readback = Readback::new(gpu, bodies.positions.len());
                readback.request_from(&mut recorder, array, 0);
                (readback, Vec::new())
            });
        recorder.submit();
        Self {
            arrays,
            empty: Snapshot {
                bodies: Vec::new(),
                fields: Vec::new(),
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
        let [positions, velocities, fields, lives] =
            self.arrays.map(|(_, array)| Some(array).filter(|array| !array.is_empty()));
        let rows = positions?.into_iter().zip(velocities?).zip(lives?);
        let bodies = rows
            .map(|((position, velocity), life)| {
                Body::unpack(position, velocity, bytemuck::cast::<_, Life>(life))
            })
            .collect();
        Some(Snapshot { bodies, fields: fields?, ..self.empty })
    }
}
