//! Gas from outside, with no new bodies. shaders/galaxy/infall.wgsl describes the method and each constant.

use std::f32::consts::TAU;

use freefall_model::scenes::galaxy::body::{Kind, Life};
use freefall_model::scenes::galaxy::gas::Delivery;
use freefall_model::scenes::galaxy::ledger::Entry;
use glam::{FloatExt, Mat3, Vec2, Vec3};

use super::gravity::Wanted;
use super::halo_field::{HaloField, pull_of_all};
use super::{Bodies, Galaxy};
use crate::random::{hash, random};

pub const INNER: f32 = 1.5;
pub const OUTER: f32 = 4.5;
pub const HEIGHT: f32 = 0.05;
pub const SAMPLED: usize = 8192;

impl Galaxy {
    /// The ledger must be up to date.
    pub(super) fn take_delivery(&mut self, delivery: &Delivery) {
        let axis = self.find_axis();
        let newcomers = self.place(delivery, axis);
        self.evaluate(Wanted::WithPotential);
        self.launch(&newcomers, axis);
        self.enter(Entry::Infall);
    }

    /// The direction of the disc's spin.
    fn find_axis(&self) -> Vec3 {
        let Bodies { positions, velocities, lives, .. } = &self.bodies;
        let spin: Vec3 = (0..lives.len().min(SAMPLED))
            .filter(|id| lives[*id].kind() != Kind::Dark)
            .map(|id| (positions[id].truncate() - self.ledger.centre).cross(velocities[id].truncate()))
            .sum();
        spin.normalize_or(Vec3::Z)
    }

    /// Returns the ids of the stars that left, and came back as gas.
    fn place(&mut self, delivery: &Delivery, axis: Vec3) -> Vec<usize> {
        let east = axis.cross(if axis.x.abs() > 0.7 { Vec3::Y } else { Vec3::X }).normalize();
        let frame = Mat3::from_cols(east, axis.cross(east), axis) * delivery.scale;
        let Bodies { positions, lives, .. } = &mut self.bodies;
        let mut newcomers = Vec::new();
        for (id, (body, life)) in positions.iter_mut().zip(lives).enumerate() {
            if life.kind() != Kind::Dark {
                body.w = delivery.body_mass;
            }
            let luck = id as u32 ^ hash(delivery.key);
            // Body 0 may be the Sun.
            if id > 0 && life.kind() == Kind::Star && random(luck, 11) < delivery.chance {
                let across = INNER.lerp(OUTER, random(luck, 13)) * Vec2::from_angle(TAU * random(luck, 12));
                let offset = frame * across.extend(HEIGHT * (2.0 * random(luck, 14) - 1.0));
                *body = (self.ledger.centre + offset).extend(delivery.body_mass);
                *life = Life { tags: Kind::Gas as u32, since: delivery.now, ..Life::default() };
                newcomers.push(id);
            }
        }
        newcomers
    }

    /// Puts the new gas on circular orbits. The fields must be those of its new places.
    fn launch(&mut self, newcomers: &[usize], axis: Vec3) {
        let physics = self.run.physics();
        let haloes = HaloField::all(&self.haloes, &physics);
        let Bodies { positions, velocities, fields, .. } = &mut self.bodies;
        for &id in newcomers {
            let place = positions[id].truncate();
            let pull = physics.big_g * fields[id].truncate() + pull_of_all(&haloes, place);
            let outward = place - self.ledger.centre;
            let turning = ((-pull.dot(outward)).max(0.0) / outward.length_squared().max(1e-30)).sqrt();
            velocities[id] = (turning * axis.cross(outward)).extend(velocities[id].w);
        }
    }
}
