//! Takes the tree from its root to its groups of bodies. Each node on the way is a target, and judges the
//! sources that its parent left to it. A target writes only its own bodies' fields, so threads share
//! nothing and results repeat exactly.

use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;

use super::Wanted;
use super::judge::{Target, Verdicts};
use super::series::Series;
use super::sources::{Field, Points, Quadrupoles};
use super::tree::{Node, TASK, Tree};
use crate::parallel;

/// The share of a body's field that one source may get wrong. docs/benchmarks.md has the errors that result.
const TOLERANCE: f32 = 6.5e-4;
/// Fewer bodies are heavier, so errors heat them more, and accuracy costs little.
const FULL_TOLERANCE_FROM: f32 = 25_000.0;

/// In the order of the tree's members.
pub fn fields(tree: &Tree, physics: &Physics, wanted: Wanted) -> Vec<Vec4> {
    let mut fields = vec![Vec4::ZERO; tree.members.len()];
    let mut walk = Walk { tree, physics, wanted, budgets: vec![0.0; tree.nodes.len()] };
    walk.allot(0, TOLERANCE * (fields.len() as f32 / FULL_TOLERANCE_FROM).min(1.0).sqrt());
    walk.descend(0, &Series::zero(tree.nodes[0].centre, walk.unit(&tree.nodes[0])), &[0], &mut fields);
    fields
}

struct Walk<'a> {
    tree: &'a Tree,
    physics: &'a Physics,
    wanted: Wanted,
    /// Of error, for each target.
    budgets: Vec<f32>,
}

impl Walk<'_> {
    /// A group's budget is a share of its typical field, and a larger target's is the least of its groups'.
    fn allot(&mut self, target: usize, tolerance: f32) -> f32 {
        let node = &self.tree.nodes[target];
        self.budgets[target] = if node.is_group() {
            let field = (node.root_strengths / node.count as f32).powi(2);
            tolerance * field.min(self.physics.strongest_field)
        } else {
            self.allot(target + 1, tolerance).min(self.allot(target + node.second as usize, tolerance))
        };
        self.budgets[target]
    }

    /// Of length, in a target's series. Never zero.
    fn unit(&self, node: &Node) -> f32 {
        (node.radius().powi(2) + self.physics.softening_squared).sqrt()
    }

    fn descend(&self, target: usize, inherited: &Series, sources: &[u32], fields: &mut [Vec4]) {
        let (node, softening_squared) = (&self.tree.nodes[target], self.physics.softening_squared);
        let mut verdicts =
            Target { node, budget: self.budgets[target], softening_squared }.judge(self.tree, sources);
        let mut series = inherited.moved(node.centre, self.unit(node));
        series.add(self.quadrupoles(&mut verdicts.far), softening_squared);
        if node.is_group() {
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

    fn quadrupoles(&self, list: &mut Vec<u32>) -> impl Iterator<Item = Quadrupoles> {
        self.tree.in_fours(list).iter().map(|four| Quadrupoles::of(self.tree.nodes_at(*four)))
    }

    fn sum_group(&self, group: &Node, series: &Series, mut verdicts: Verdicts, fields: &mut [Vec4]) {
        let Tree { members, nodes } = self.tree;
        let leaves = verdicts.leaves.iter().map(|leaf| &members[nodes[*leaf as usize].members()]);
        let mut nearest = Vec::with_capacity(leaves.clone().map(<[_]>::len).sum());
        leaves.for_each(|leaf| nearest.extend(leaf.iter().map(|member| member.body)));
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
