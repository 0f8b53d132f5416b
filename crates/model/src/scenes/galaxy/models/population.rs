//! Shares the bodies out among the members, and makes each one.
//! The ids go to stars and gas, in turn with any dark bodies, then to black holes, and then to what was thrown in.

use glam::DVec3;

use super::blueprint::Blueprint;
use super::random::{BodyRng, lot};
use super::sampler::Sampler;
use super::sphere;
use crate::scenes::galaxy::body::{Body, Kind, Life};
use crate::scenes::galaxy::member::Kind::BlackHole;
use crate::scenes::galaxy::member::Member;
use crate::scenes::galaxy::scenario::Textbook;
use crate::scenes::galaxy::units::{BIG_G, Units};

/// A light member without gas gets at least this share of the bodies, which are then lighter than the rest.
const LEAST_SHARE: f64 = 0.03;

struct Part {
    sampler: Sampler,
    /// Its claims on the visible bodies and on the dark ones.
    weights: [f64; 2],
    /// The id after its last body, if it has a run of its own.
    end: u32,
    /// Of each visible body.
    body_mass: f64,
}

pub struct Population {
    pub blueprint: Blueprint,
    parts: Vec<Part>,
    /// The sums of the parts' weights.
    weights: [f64; 2],
    /// How many bodies are shared out by lot.
    shared: u32,
    /// How many of those are dark, and the mass of all of them.
    pub dark: u32,
    dark_mass: f64,
    /// Of each star and parcel of gas in a member that has gas. Solar masses.
    pub body_mass: f64,
}

impl Population {
    pub fn new(blueprint: Blueprint) -> Self {
        let Blueprint { recipe, members, count, thrown, has_live_halo, .. } = &blueprint;
        let is_point = |member: &&Member| member.kind == BlackHole;
        let shared = count - members.iter().filter(is_point).count() as u32;
        let dark = if *has_live_halo { shared / 2 } else { 0 };
        let mass: f64 = members.iter().filter(|member| !is_point(member)).map(|member| member.mass).sum();
        let (mut parts, mut weights, mut end, mut dark_mass) = (Vec::new(), [0.0; 2], shared, 0.0);
        let own = members.iter().map(|member| (*member, u32::from(is_point(&member))));
        for (member, bodies) in own.chain(thrown.iter().copied()) {
            let is_shared = parts.len() < members.len() && !is_point(&&member);
            let least = if member.kind.is_galaxy() && member.gas > 0.0 { 0.0 } else { LEAST_SHARE * mass };
            let claim = if is_shared { member.mass.max(least) / recipe.main_mass } else { 0.0 };
            let sampler = Sampler::new(member, recipe);
            if dark > 0 {
                dark_mass += sampler.model.halo.mass_within(f64::MAX);
            }
            let own_weights = [claim, recipe.halo_weight(&member)];
            weights = [weights[0] + own_weights[0], weights[1] + own_weights[1]];
            end += bodies;
            parts.push(Part {
                sampler,
                weights: own_weights,
                end,
                body_mass: member.mass / f64::from(bodies),
            });
        }
        let bodies_per_weight = f64::from(shared - dark) / weights[0];
        for part in parts.iter_mut().filter(|part| part.weights[0] > 0.0) {
            part.body_mass = part.sampler.member.mass / (part.weights[0] * bodies_per_weight);
        }
        let body_mass = recipe.main_mass / bodies_per_weight;
        Self { blueprint, parts, weights, shared, dark, dark_mass, body_mass }
    }

    pub fn count(&self) -> u32 {
        self.parts.last().map_or(0, |part| part.end)
    }

    /// Solar masses.
    pub fn total_mass(&self) -> f64 {
        self.dark_mass + self.parts.iter().map(|part| part.sampler.member.mass).sum::<f64>()
    }

    pub fn body(&self, id: u32) -> Body {
        let Blueprint { units, seed, textbook, count, sun, .. } = self.blueprint;
        let rng = &mut BodyRng::new(seed, id);
        let (mass, [position, velocity], life) = match textbook.filter(|_| id < count) {
            Some(textbook) => self.textbook_body(textbook, id, rng),
            None => {
                let (index, is_dark, lot) = self.owner(id);
                let Part { sampler, body_mass, .. } = &self.parts[index];
                let (mass, (motion, life)) = match id {
                    _ if is_dark => {
                        (self.dark_mass / f64::from(self.dark), sampler.draw_dark(rng, index as u32))
                    }
                    _ if sun == Some(id) => (*body_mass, sampler.sun()),
                    _ => (*body_mass, sampler.draw_visible(rng, lot, index as u32)),
                };
                (mass, sampler.in_place(motion), life)
            }
        };
        Body { mass: mass / units.mass_in_suns(), position, velocity: velocity / units.speed_in_km_s(), life }
    }

    /// A body's part, whether it is dark, and where its lot falls within that part's share, from 0 to 1.
    fn owner(&self, id: u32) -> (usize, bool, f64) {
        if id >= self.shared {
            return (self.parts.partition_point(|part| part.end <= id), false, lot(id));
        }
        // A live halo takes every second id.
        let (turn, side) = if self.dark > 0 { (id / 2, id as usize % 2) } else { (id, 0) };
        let (mut left, mut owner) = (self.weights[side] * lot(turn), (0, false, 0.0));
        for (index, part) in self.parts.iter().enumerate() {
            if part.weights[side] > 0.0 && left >= 0.0 {
                owner = (index, side == 1, left / part.weights[side]);
                left -= part.weights[side];
            }
        }
        owner
    }

    /// The speed that is 1 in a textbook's units. km/s.
    pub fn textbook_speed(&self) -> f64 {
        (self.blueprint.recipe.gravity * BIG_G * Units::NBODY_MASS).sqrt()
    }

    fn textbook_body(&self, textbook: Textbook, id: u32, rng: &mut BodyRng) -> (f64, [DVec3; 2], Life) {
        let ([position, velocity], member) = match textbook {
            Textbook::FigureEight => (sphere::figure_eight(id), id),
            Textbook::ColdBall => (sphere::cold_ball(rng), 0),
            Textbook::Plummer => (sphere::plummer(rng), 0),
        };
        let mass = self.blueprint.members.len() as f64 * Units::NBODY_MASS / f64::from(self.blueprint.count);
        (mass, [position, velocity * self.textbook_speed()], Life::plain(Kind::Star, member))
    }
}
