//! The bodies' own gravity, by all pairs or by a fast multipole method.
//!
//! Every evaluation builds a k-d `tree`, whose nodes carry their mass and second moments. The `walk` takes
//! it from the root to groups of neighbouring bodies. On the way, far nodes join a Taylor `series` that is
//! handed down. Each group then sums the `sources` that are left: near nodes, and the nearest bodies.

mod judge;
mod quad;
mod series;
mod sources;
mod tree;
mod walk;

use freefall_model::scenes::galaxy::method::Method;
use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;

use self::sources::{Field, Points};
use self::tree::Tree;
use super::Bodies;
use crate::parallel;

/// All pairs are summed in tiles of this many bodies by as many. A tile stays in the cache, and its sum
/// keeps a million small terms from being rounded away.
const TILE: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Acceleration,
    WithPotential,
}

/// Writes the bodies' fields.
pub fn evaluate(bodies: &mut Bodies, physics: &Physics, method: Method, wanted: Wanted) {
    let Bodies { positions, velocities, fields, .. } = bodies;
    match method {
        Method::Direct => sum_all_pairs(positions, fields, physics, wanted),
        Method::Tree => {
            let tree = Tree::new(positions, velocities);
            for (member, field) in tree.members.iter().zip(walk::fields(&tree, physics, wanted)) {
                fields[member.id as usize] = field;
            }
        }
    }
}

fn sum_all_pairs(positions: &[Vec4], fields: &mut [Vec4], physics: &Physics, wanted: Wanted) {
    let positions: Vec<_> = positions.iter().map(|body| body.with_w(body.w * physics.mass_scale)).collect();
    let tiles: Vec<_> = positions.chunks(TILE).map(Points::pack).collect();
    parallel::map(positions.chunks(TILE).zip(fields.chunks_mut(TILE)), |(bodies, fields)| {
        let mut sums = vec![Field::default(); bodies.len()];
        for tile in &tiles {
            for (body, sum) in bodies.iter().zip(&mut sums) {
                *sum = *sum + Field::at(*body, tile, &[], physics, wanted);
            }
        }
        for ((field, sum), body) in fields.iter_mut().zip(sums).zip(bodies) {
            *field = sum.finish(body.w, physics) / physics.mass_scale;
        }
    });
}
