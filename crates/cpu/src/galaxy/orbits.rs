//! Moves the haloes of an encounter. They feel the bodies, each other, and dynamical friction.

use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec3;

use super::Galaxy;
use super::halo_field::HaloField;

/// Chandrasekhar's formula, as the rate at which the light halo loses speed relative to the heavy one.
fn friction_rate(heavy: &HaloField, light: &HaloField, physics: &Physics) -> f32 {
    // Haloes that overlap are no points: the distance stops at the heavy one's core.
    let radius = heavy.centre.distance(light.centre).max(heavy.scale_radius);
    let shell = heavy.mass_within(1.1 * radius) - heavy.mass_within(0.9 * radius);
    let four_pi_density = shell / (0.2 * radius.powi(3));
    let circular_speed = (physics.big_g * heavy.mass_within(radius) / radius).sqrt();
    // erf(X) − 2X exp(−X²)/√π, divided by X³, is within 20% of this for X = speed / circular speed.
    let slower_share = 1.0 / (1.33 + (heavy.velocity.distance(light.velocity) / circular_speed).powi(3));
    let dragged = physics.big_g * light.mass_within(radius);
    physics.friction * (physics.big_g * four_pi_density) * dragged * slower_share / circular_speed.powi(3)
}

impl Galaxy {
    pub(super) fn moving_haloes(&self) -> usize {
        self.run.physics().moving_haloes as usize
    }

    pub(super) fn drift_haloes_half(&mut self) {
        let (dt, moving) = (self.run.physics().dt, self.moving_haloes());
        for halo in &mut self.haloes[..moving] {
            halo.centre += 0.5 * dt * halo.velocity;
        }
    }

    /// From the half step to the end of the step. `forces` are the bodies' on each halo.
    pub(super) fn move_haloes(&mut self, mut forces: Vec<Vec3>) {
        let physics = self.run.physics();
        let fields = HaloField::all(&self.haloes[..self.moving_haloes()], &physics);
        // Haloes are listed heaviest first, and a lighter one moves as a point in a heavier one's field.
        let pairs = (0..fields.len()).flat_map(|light| (0..light).map(move |heavy| (heavy, light)));
        for (heavy, light) in pairs.clone() {
            let force = fields[light].mass() * fields[heavy].pull(fields[light].centre);
            forces[light] += force;
            forces[heavy] -= force;
        }
        for ((halo, field), force) in self.haloes.iter_mut().zip(&fields).zip(forces) {
            halo.velocity += physics.dt * force / field.mass();
        }
        self.drift_haloes_half();
        pairs.for_each(|(heavy, light)| self.brake(heavy, light, &physics));
    }

    /// Takes speed from the pair's relative motion, keeping their momentum, and books what is lost.
    fn brake(&mut self, heavy: usize, light: usize, physics: &Physics) {
        let [large, small] = [heavy, light].map(|index| HaloField::of(&self.haloes[index], physics));
        let light_share = small.mass() / (large.mass() + small.mass());
        let before = small.velocity - large.velocity;
        let after = before * (-physics.dt * friction_rate(&large, &small, physics)).exp();
        self.haloes[heavy].velocity -= light_share * (after - before);
        self.haloes[light].velocity += (1.0 - light_share) * (after - before);
        self.ledger.friction += 0.5 * large.mass() * light_share * (after - before).dot(after + before);
    }
}
