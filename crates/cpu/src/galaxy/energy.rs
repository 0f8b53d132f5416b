//! Adds up the energy and momenta of the bodies and haloes, and enters it in the ledger.

use freefall_model::scenes::galaxy::body::Kind;
use freefall_model::scenes::galaxy::ledger::{Entry, Ledger};
use glam::{DMat4, Mat4, Vec3, Vec4};

use super::halo_field::HaloField;
use super::{Bodies, Galaxy};

pub const CORE_RADIUS: f32 = 2.0;

impl Galaxy {
    /// The bodies' fields must be those of their present positions.
    pub(super) fn enter(&mut self, entry: Entry) {
        let before = self.ledger;
        self.add_up();
        let ledger = &mut self.ledger;
        let work = (ledger.total() - before.total()) as f32;
        match entry {
            Entry::Routine => {
                if std::mem::take(&mut ledger.is_throw_unbooked) != 0 {
                    ledger.thrown += work;
                    ledger.book_momenta_since(&before);
                }
                let Ledger { opening, knobs, friction, cooling, supernovae, infall, thrown, .. } = *ledger;
                let booked = [opening, knobs, friction, cooling, supernovae, infall, thrown].map(f64::from);
                ledger.error = (ledger.total() - booked.iter().sum::<f64>()) as f32;
            }
            Entry::Opening => {
                ledger.opening = ledger.total() as f32;
                ledger.scale = ledger.kinetic + ledger.potential.abs();
            }
            Entry::Knob => ledger.knobs += work,
            Entry::Infall => {
                ledger.infall += work;
                ledger.infall_mass += ledger.visible_mass - before.visible_mass;
                ledger.book_momenta_since(&before);
            }
        }
    }

    fn add_up(&mut self) {
        let physics = self.run.physics();
        let haloes = HaloField::all(&self.haloes, &physics);
        let [energies, momentum, spin, visible] = self.sum_bodies(&haloes, physics.big_g);
        let (moving, ledger) = (&haloes[..self.moving_haloes()], &mut self.ledger);
        (ledger.kinetic, ledger.potential, ledger.halo) = (energies.x, energies.y, energies.z);
        ledger.gas_share = energies.w / physics.total_mass;
        (ledger.momentum, ledger.core_share) = (momentum.truncate(), momentum.w / physics.total_mass);
        (ledger.spin, ledger.motion) = (spin.truncate(), spin.w);
        (ledger.centre, ledger.visible_mass) = (visible.truncate() / visible.w.max(1e-30), visible.w);
        for (index, halo) in moving.iter().enumerate() {
            let in_heavier: f32 = moving[..index].iter().map(|heavy| heavy.potential(halo.centre)).sum();
            ledger.halo += halo.mass() * (0.5 * halo.velocity.length_squared() + in_heavier);
            ledger.momentum += halo.mass() * halo.velocity;
            ledger.spin += halo.mass() * halo.centre.cross(halo.velocity);
        }
    }

    /// Kinetic, potential and halo energy, and the mass of gas; momentum, and the core's mass; angular
    /// momentum, and mass × speed; the visible bodies' first moment, and their mass.
    fn sum_bodies(&self, haloes: &[HaloField], big_g: f32) -> [Vec4; 4] {
        let Bodies { positions, velocities, fields, lives } = &self.bodies;
        let core = haloes.first().map_or(Vec3::ZERO, |halo| halo.centre);
        let terms = |id: usize| {
            let (place, velocity, kind) =
                (positions[id].truncate(), velocities[id].truncate(), lives[id].kind());
            let (kinetic, potential) = (0.5 * velocity.length_squared(), 0.5 * big_g * fields[id].w);
            let in_haloes = haloes.iter().map(|halo| halo.potential(place)).sum();
            let per_mass = Mat4::from_cols(
                Vec4::new(kinetic, potential, in_haloes, f32::from(kind == Kind::Gas)),
                velocity.extend(f32::from(place.distance(core) < CORE_RADIUS)),
                place.cross(velocity).extend(velocity.length()),
                place.extend(1.0) * f32::from(kind != Kind::Dark),
            );
            (per_mass * positions[id].w).as_dmat4()
        };
        let sums =
            self.bodies.map_pieces(|ids| ids.map(terms).sum::<DMat4>()).iter().sum::<DMat4>().as_mat4();
        [0, 1, 2, 3].map(|index| sums.col(index))
    }
}
