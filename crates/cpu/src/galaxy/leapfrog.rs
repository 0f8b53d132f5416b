//! Drift half a step, find the field there, kick a whole step, and drift the other half.

use glam::{Vec3, Vec4};

use super::bodies::PIECE;
use super::gravity::Wanted;
use super::halo_field::HaloField;
use super::{Bodies, Galaxy};
use crate::parallel;

/// A runaway stops here, where squared distances still fit a float.
pub const FARTHEST: f32 = 1e15;

fn bounded(vector: Vec3) -> Vec3 {
    vector.clamp(Vec3::splat(-FARTHEST), Vec3::splat(FARTHEST))
}

fn drift_half(body: &mut Vec4, velocity: Vec4, dt: f32) {
    *body = bounded(body.truncate() + 0.5 * dt * velocity.truncate()).extend(body.w);
}

/// The length of a field, whose square may be more than a float can hold.
fn strength(field: Vec4) -> f32 {
    field.truncate().as_dvec3().length() as f32
}

impl Galaxy {
    pub(super) fn leapfrog(&mut self) {
        let dt = self.run.physics().dt;
        for (body, velocity) in self.bodies.positions.iter_mut().zip(&self.bodies.velocities) {
            drift_half(body, *velocity, dt);
        }
        self.drift_haloes_half();
        self.evaluate(Wanted::Acceleration);
        let reactions = self.kick_and_drift();
        self.move_haloes(reactions);
    }

    /// Returns the bodies' force on each halo.
    fn kick_and_drift(&mut self) -> Vec<Vec3> {
        let physics = self.run.physics();
        let haloes = HaloField::all(&self.haloes, &physics);
        let Bodies { positions, velocities, fields, .. } = &mut self.bodies;
        let pieces = positions.chunks_mut(PIECE).zip(velocities.chunks_mut(PIECE)).zip(fields.chunks(PIECE));
        let parts = parallel::map(pieces, |((positions, velocities), fields)| {
            let mut reactions = vec![Vec3::ZERO; haloes.len()];
            for ((body, velocity), field) in positions.iter_mut().zip(velocities).zip(fields) {
                let mut pull = physics.big_g * field.truncate();
                for (halo, reaction) in haloes.iter().zip(&mut reactions) {
                    let halo_pull = halo.pull(body.truncate());
                    pull += halo_pull;
                    *reaction -= body.w * halo_pull;
                }
                *velocity = bounded(velocity.truncate() + physics.dt * pull).extend(strength(*field));
                drift_half(body, *velocity, physics.dt);
            }
            reactions
        });
        (0..haloes.len()).map(|halo| parts.iter().map(|part| part[halo]).sum()).collect()
    }

    /// Before the first step, a rough field stands in for the last one.
    pub(super) fn remember_field(&mut self) {
        for (velocity, field) in self.bodies.velocities.iter_mut().zip(&self.bodies.fields) {
            velocity.w = strength(*field);
        }
    }
}
