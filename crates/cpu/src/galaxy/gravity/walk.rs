//! Takes the tree from its root to its groups of bodies. Each node on the way is a target, and judges the
//! sources that its parent left to it, by the error that each would cause anywhere in the target:
//!
//! - far: it joins the target's series;
//! - too coarse: its children are judged in its place;
//! - near: it is left to the target's children. A group sums its quadrupole at each body.
//!
//! A target writes only its own bodies' fields, so threads share nothing and results repeat exactly.

use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;
use wide::f32x4;

use super::Wanted;
use super::quad::Quad;
use super::series::{ORDER, Series};
use super::sources::{Field, Points, Quadrupoles};
use super::tree::{Node, TASK, Tree};
use crate::parallel;

const GROUP: u32 = 32;
const WIDEST_SOURCE: f32 = 0.9;
const WIDEST_TARGET: f32 = 0.7;
const FAR_WEIGHT: f32 = 10.0;

/// In the order of the tree's members.
pub fn fields(tree: &Tree, physics: &Physics, wanted: Wanted) -> Vec<Vec4> {
    let mut fields = vec![Vec4::ZERO; tree.members.len()];
    let mut walk = Walk { tree, physics, wanted, budgets: vec![0.0; tree.nodes.len()] };
    walk.allot(0);
    walk.descend(0, &Series::zero(tree.nodes[0].centre, walk.unit(&tree.nodes[0])), &[0], &mut fields);
    fields
}

struct Walk<'a> {
    tree: &'a Tree,
    physics: &'a Physics,
    wanted: Wanted,
    /// For each target, the most that one source may get the pull wrong by.
    budgets: Vec<f32>,
}

/// Indices of nodes.
struct Verdicts {
    far: Vec<u32>,
    near: Vec<u32>,
    /// Too coarse, and without children. Only a group has any.
    leaves: Vec<u32>,
}

fn is_group(node: &Node) -> bool {
    node.count <= GROUP
}

/// Adds the items whose bits are set in `mask`, without a branch.
#[inline(always)]
fn push_where(list: &mut Vec<u32>, items: [u32; 4], mask: u32) {
    let mut length = list.len();
    list.extend_from_slice(&items);
    let room: &mut [u32; 4] = list.last_chunk_mut().unwrap();
    let mut taken = 0;
    for lane in 0..4 {
        room[taken & 3] = items[lane];
        taken += (mask >> lane & 1) as usize;
    }
    length += taken;
    list.truncate(length);
}

impl Walk<'_> {
    /// A group's budget is a share of its typical field, and a larger target's is the least of its groups'.
    fn allot(&mut self, target: usize) -> f32 {
        let node = &self.tree.nodes[target];
        self.budgets[target] = if is_group(node) {
            self.physics.tolerance * (node.root_strengths / node.count as f32).powi(2)
        } else {
            self.allot(target + 1).min(self.allot(target + node.second as usize))
        };
        self.budgets[target]
    }

    /// Of a target's series. Never zero.
    fn unit(&self, node: &Node) -> f32 {
        (node.radius().powi(2) + self.physics.softening_squared).sqrt()
    }

    fn descend(&self, target: usize, inherited: &Series, sources: &[u32], fields: &mut [Vec4]) {
        let node = &self.tree.nodes[target];
        let mut verdicts = self.judge(target, sources);
        let mut series = inherited.moved(node.centre, self.unit(node));
        series.add(self.quadrupoles(&mut verdicts.far), self.physics.softening_squared);
        if is_group(node) {
            return self.sum_group(node, &series, verdicts, fields);
        }
        let (lower, upper) = fields.split_at_mut(self.tree.nodes[target + 1].count as usize);
        let mut first = || self.descend(target + 1, &series, &verdicts.near, lower);
        let mut second = || self.descend(target + node.second as usize, &series, &verdicts.near, upper);
        if node.count as usize > TASK {
            parallel::join(first, second);
        } else {
            first();
            second();
        }
    }

    /// Fills up the last four with the node that has no mass.
    fn fours<'a>(&self, list: &'a mut Vec<u32>) -> &'a [[u32; 4]] {
        list.resize(list.len().next_multiple_of(4), self.tree.nodes.len() as u32 - 1);
        list.as_chunks().0
    }

    #[inline(always)]
    fn nodes(&self, [a, b, c, d]: [u32; 4]) -> [&Node; 4] {
        let nodes = &self.tree.nodes;
        [&nodes[a as usize], &nodes[b as usize], &nodes[c as usize], &nodes[d as usize]]
    }

    fn quadrupoles(&self, list: &mut Vec<u32>) -> impl Iterator<Item = Quadrupoles> {
        self.fours(list).iter().map(|four| Quadrupoles::of(self.nodes(*four)))
    }

    #[inline(never)]
    fn judge(&self, target: usize, sources: &[u32]) -> Verdicts {
        let (node, budget) = (&self.tree.nodes[target], f32x4::splat(self.budgets[target]));
        let list = || Vec::with_capacity(256);
        let mut verdicts = Verdicts { far: list(), near: list(), leaves: list() };
        let (mut round, mut opened) = (list(), list());
        round.extend_from_slice(sources);
        let softening_squared = f32x4::splat(self.physics.softening_squared);
        let (low, high, middle) =
            (Quad::splat(node.low.extend(0.0)), Quad::splat(node.high.extend(0.0)), Quad::splat(node.centre));
        let (reach, is_group) = (f32x4::splat(node.radius()), is_group(node));
        while !round.is_empty() {
            for &four in self.fours(&mut round) {
                let [a, b, c, d] = self.nodes(four);
                let (centre, mass) = Quad::transpose([a.centre, b.centre, c.centre, d.centre]);
                let (spread, radius) = Quad::transpose([a.spread, b.spread, c.spread, d.spread]);
                let variance = spread.element_sum();
                let (under, over) = (low - centre, centre - high);
                let gap = Quad {
                    x: under.x.fast_max(over.x),
                    y: under.y.fast_max(over.y),
                    z: under.z.fast_max(over.z),
                }
                .map(|v| v.fast_max(f32x4::ZERO));
                let inverse_gap = gap.inverse_length(softening_squared);
                let (angle, g2) = (radius * inverse_gap, inverse_gap * inverse_gap);
                let source_error = (mass * g2) * (variance * g2) * angle;
                let is_fine = angle.simd_le(WIDEST_SOURCE) & source_error.simd_le(budget);

                let offset = centre - middle;
                let inverse = offset.inverse_length(softening_squared);
                let (own, i2) = (reach * inverse, inverse * inverse);
                let mut series_error = mass * i2 * FAR_WEIGHT * (own * own + variance * i2);
                for _ in 2..ORDER {
                    series_error *= own;
                }
                let is_far =
                    is_fine & own.simd_lt(WIDEST_TARGET) & series_error.simd_le(budget) & !offset.is_zero();

                let present = mass.simd_ne(f32x4::ZERO).to_bitmask();
                let leaf = wide::u32x4::from_array([a.second, b.second, c.second, d.second])
                    .simd_eq(wide::u32x4::ZERO)
                    .to_bitmask();
                let far = present & is_far.to_bitmask();
                let left = present & !far;
                let coarse = left
                    & if is_group {
                        !is_fine.to_bitmask()
                    } else {
                        !leaf & radius.simd_gt(reach).to_bitmask()
                    };
                push_where(&mut verdicts.far, four, far);
                push_where(&mut verdicts.near, four, left & !coarse);
                push_where(&mut verdicts.leaves, four, coarse & leaf);
                push_where(&mut opened, four, coarse & !leaf);
            }
            round.clear();
            for parent in opened.drain(..) {
                round.extend([parent + 1, parent + self.tree.nodes[parent as usize].second]);
            }
        }
        verdicts
    }

    #[inline(never)]
    fn sum_group(&self, group: &Node, series: &Series, mut verdicts: Verdicts, fields: &mut [Vec4]) {
        let Tree { members, nodes } = self.tree;
        let mut nearest = Vec::with_capacity(8 * verdicts.leaves.len());
        for leaf in verdicts.leaves {
            nearest.extend(members[nodes[leaf as usize].members()].iter().map(|member| member.body));
        }
        let (points, near) =
            (Points::pack(&nearest), self.quadrupoles(&mut verdicts.near).collect::<Vec<_>>());
        for (four, fields) in members[group.members()].chunks(4).zip(fields.chunks_mut(4)) {
            let bodies = std::array::from_fn(|lane| four[lane.min(four.len() - 1)].body);
            for ((field, body), far) in fields.iter_mut().zip(bodies).zip(series.fields(bodies)) {
                *field = far
                    + Field::at(body, &points, &near, self.physics, self.wanted).finish(body.w, self.physics);
            }
        }
    }
}
