//! The paths of a composition's members, as if each kept its shape. Units are kpc, km/s and solar masses.

use glam::DVec3;

use super::mass::{MassModel, Recipe};
use crate::scenes::galaxy::member::Member;
use crate::scenes::galaxy::params;
use crate::scenes::galaxy::units::Units;
use crate::settings::Settings;

/// Myr.
const HORIZON: f64 = 1500.0;
const MOST_STEPS: usize = 1500;
/// No step moves a pair by more than this share of their distance.
const STRIDE: f64 = 0.04;
/// Past the edge of any member, where two attract as points do.
const FAR: f64 = 2e4;

/// The orbit of two members alone and without friction.
#[derive(Clone, Copy, Debug)]
pub struct Elements {
    pub pericentre: f64,
    /// (apocentre − pericentre) / their sum. From 1 on they never return, and it follows from their greatest
    /// speed as on Kepler's hyperbola.
    pub eccentricity: f64,
}

#[derive(Clone, Copy)]
pub struct Approach {
    /// An index into the paths.
    pub step: usize,
    pub distance: f64,
    pub myr: f64,
}

#[derive(PartialEq)]
pub struct Paths {
    /// Myr.
    times: Vec<f64>,
    /// For each member, at each time.
    pub places: Vec<Vec<DVec3>>,
}

impl Paths {
    /// Where two members first stop closing in.
    pub fn first_approach(&self, [one, other]: [usize; 2]) -> Option<Approach> {
        let distance = |step: usize| self.places[one][step].distance(self.places[other][step]);
        let is_nearest =
            |step: &usize| distance(*step) < distance(step - 1) && distance(*step) <= distance(step + 1);
        let step = (1..self.times.len() - 1).find(is_nearest)?;
        Some(Approach { step, distance: distance(step), myr: self.times[step] })
    }
}

pub struct Forecast {
    members: Vec<Member>,
    models: Vec<MassModel>,
    /// The Coulomb logarithm.
    friction: f64,
}

/// Between two members.
struct Pair<'a> {
    models: [&'a MassModel; 2],
    /// Of their relative motion.
    reduced_mass: f64,
}

impl Pair<'_> {
    /// The more extended of any two parts decides how much of their full attraction they feel.
    fn force(&self, distance: f64) -> f64 {
        let softened = distance.hypot(self.models[0].softening).max(1e-6);
        let parts = |model: &MassModel| {
            let visible = model.disc.mass_within(softened) + model.spheroid.mass_within(softened);
            let dark = model.total_mass() - model.visible_mass();
            [(visible, model.visible_mass()), (model.halo.mass_within(softened), dark)]
        };
        let [own, other] = self.models.map(parts);
        let products = own.iter().flat_map(|a| other.iter().map(move |b| (a.0 * b.1).min(a.1 * b.0)));
        self.models[0].big_g * products.sum::<f64>() * distance / softened.powi(3)
    }

    /// Of their relative motion, for each unit of mass.
    fn potential(&self, distance: f64) -> f64 {
        const STEPS: u32 = 200;
        let (far, work) = (FAR.max(distance), |distance: f64| self.force(distance) * distance);
        let step = (far / distance).ln() / f64::from(STEPS);
        let within: f64 =
            (0..STEPS).map(|at| step * work(distance * (step * (f64::from(at) + 0.5)).exp())).sum();
        -(within + work(far)) / self.reduced_mass
    }

    /// The force of friction for each unit of speed, as shaders/galaxy/orbits.wgsl has it for ln Λ = 1.
    fn drag(&self, distance: f64, speed: f64) -> f64 {
        let [mut heavy, mut light] = self.models.map(|model| model.halo);
        if heavy.mass_within(f64::MAX) < light.mass_within(f64::MAX) {
            std::mem::swap(&mut heavy, &mut light);
        }
        let [large, small] = [heavy, light].map(|halo| halo.mass_within(f64::MAX));
        if small == 0.0 {
            return 0.0;
        }
        let (big_g, radius) = (self.models[0].big_g, distance.max(heavy.radius));
        let four_pi_density =
            (heavy.mass_within(1.1 * radius) - heavy.mass_within(0.9 * radius)) / (0.2 * radius.powi(3));
        let circular = (big_g * heavy.mass_within(radius) / radius).sqrt();
        let rate = big_g * big_g * four_pi_density * light.mass_within(radius)
            / (1.33 * circular.powi(3) + speed.powi(3));
        rate * large * small / (large + small)
    }
}

/// Where `is_allowed` turns false, on the way from `from` to `to`.
fn turning_point(mut from: f64, mut to: f64, is_allowed: &dyn Fn(f64) -> bool) -> f64 {
    for _ in 0..30 {
        let middle = (from * to).sqrt();
        *(if is_allowed(middle) { &mut from } else { &mut to }) = middle;
    }
    from
}

impl Forecast {
    /// `settings` are those that would run `members`.
    pub fn new(settings: &Settings, members: &[Member]) -> Self {
        let recipe = Recipe::of(settings);
        Self {
            members: members.to_vec(),
            models: members.iter().map(|member| recipe.model(member)).collect(),
            friction: if params::has_halo(settings) { settings.get(params::FRICTION) } else { 0.0 },
        }
    }

    fn pair(&self, indices: [usize; 2]) -> Pair<'_> {
        let models = indices.map(|index| &self.models[index]);
        Pair { models, reduced_mass: 1.0 / (1.0 / models[0].total_mass() + 1.0 / models[1].total_mass()) }
    }

    /// The position and velocity of the first, seen from the second.
    fn relative(&self, indices: [usize; 2]) -> [DVec3; 2] {
        let [own, other] = indices.map(|index| self.members[index]);
        [own.position - other.position, own.velocity - other.velocity]
    }

    /// Each member's acceleration, and the longest step that can follow them. Time is in kpc / (km/s).
    fn accelerations(&self, motion: &[Member]) -> (Vec<DVec3>, f64) {
        let (mut accelerations, mut dt) = (vec![DVec3::ZERO; motion.len()], f64::INFINITY);
        for (one, other) in (0..motion.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let pair = self.pair([one, other]);
            let offset = motion[other].position - motion[one].position;
            let closing = motion[other].velocity - motion[one].velocity;
            let (attraction, drag) =
                (pair.force(offset.length()), pair.drag(offset.length(), closing.length()));
            let force = offset.normalize_or_zero() * attraction + closing * self.friction * drag;
            accelerations[one] += force / self.models[one].total_mass();
            accelerations[other] -= force / self.models[other].total_mass();
            let reach = offset.length() + 0.1 * (motion[one].size + motion[other].size);
            let speed = closing.length() + (reach * force.length() / pair.reduced_mass).sqrt();
            dt = dt.min(STRIDE * reach / speed);
        }
        (accelerations, dt)
    }

    pub fn paths(&self) -> Paths {
        let crossings_per_myr = Units::Galactic.time_in_crossings();
        let mut paths = Paths { times: Vec::new(), places: vec![Vec::new(); self.members.len()] };
        let (mut motion, mut myr) = (self.members.clone(), 0.0);
        let (mut accelerations, mut longest) = self.accelerations(&motion);
        while myr < HORIZON && paths.times.len() < MOST_STEPS {
            paths.times.push(myr);
            let dt = longest.min(10.0 * crossings_per_myr);
            for ((member, pull), path) in motion.iter_mut().zip(&accelerations).zip(&mut paths.places) {
                path.push(member.position);
                member.velocity += 0.5 * dt * pull;
                member.position += dt * member.velocity;
            }
            (accelerations, longest) = self.accelerations(&motion);
            motion
                .iter_mut()
                .zip(&accelerations)
                .for_each(|(member, pull)| member.velocity += 0.5 * dt * pull);
            myr += dt / crossings_per_myr;
        }
        paths
    }

    pub fn elements(&self, indices: [usize; 2]) -> Elements {
        let (pair, [offset, velocity]) = (self.pair(indices), self.relative(indices));
        let distance = offset.length().max(1e-3);
        let energy = 0.5 * velocity.length_squared() + pair.potential(distance);
        let spin_squared = offset.cross(velocity).length_squared();
        let is_allowed =
            |radius: f64| energy - pair.potential(radius) > 0.5 * spin_squared / (radius * radius);
        let pericentre = turning_point(distance, 1e-4, &is_allowed);
        let eccentricity = if energy < 0.0 {
            let apocentre = turning_point(distance, 1e7, &is_allowed);
            (apocentre - pericentre) / (apocentre + pericentre)
        } else {
            1.0 - 2.0 * energy / pair.potential(pericentre)
        };
        Elements { pericentre, eccentricity }
    }

    /// The first of the two, closing in on such an orbit in their present plane. It is moved only if it must be.
    pub fn with_elements(
        &self,
        indices: [usize; 2],
        Elements { pericentre, eccentricity }: Elements,
    ) -> Member {
        let (pair, [offset, velocity]) = (self.pair(indices), self.relative(indices));
        let pericentre = pericentre.max(1e-3);
        // A circle is the limit of nearly round orbits.
        let apocentre = pericentre * (1.0 + eccentricity.max(1e-4)) / (1.0 - eccentricity).max(0.0);
        let speed_squared = match eccentricity {
            1.0.. => -pair.potential(pericentre) * (1.0 + eccentricity),
            _ => {
                2.0 * (pair.potential(apocentre) - pair.potential(pericentre))
                    / (1.0 - (pericentre / apocentre).powi(2))
            }
        };
        let distance = offset.length().max(pericentre).min(apocentre);
        let sideways = speed_squared.sqrt() * pericentre / distance;
        let climbed = 2.0 * (pair.potential(distance) - pair.potential(pericentre));
        let inwards = (speed_squared - climbed - sideways * sideways).max(0.0).sqrt();
        let outward = offset.try_normalize().unwrap_or(DVec3::X);
        let across = |direction: DVec3| {
            Some(direction.reject_from_normalized(outward)).filter(|part| part.length() > 1e-3)
        };
        let onward = across(velocity).or(across(DVec3::Z.cross(outward))).unwrap_or(DVec3::X).normalize();
        let [own, other] = indices.map(|index| self.members[index]);
        Member {
            position: other.position + outward * distance,
            velocity: other.velocity + onward * sideways - outward * inwards,
            ..own
        }
    }
}
