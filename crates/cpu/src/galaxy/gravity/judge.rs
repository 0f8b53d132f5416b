//! Judges sources, four at a time, by the error that each would cause anywhere in a target.

use wide::{f32x4, u32x4};

use super::quad::Quad;
use super::series::ORDER;
use super::tree::{Node, Tree};

/// Beyond these ratios of size to distance, the series converge too slowly for the estimates to hold.
const WIDEST_SOURCE: f32 = 0.9;
const WIDEST_TARGET: f32 = 0.7;
/// What the Taylor series' error weighs against the quadrupole's. Found by benchmark.
const FAR_WEIGHT: f32 = 10.0;
/// Few lists of sources are longer.
const USUAL_LIST: usize = 256;

enum Verdict {
    Far,
    Near,
    CoarseLeaf,
    CoarseParent,
    Massless,
}

/// Indices of nodes.
pub struct Verdicts {
    /// They may join the target's series.
    pub far: Vec<u32>,
    /// A group sums their quadrupoles at each body. A larger target leaves them to its children.
    pub near: Vec<u32>,
    /// A group sums their bodies.
    pub leaves: Vec<u32>,
}

pub struct Target<'a> {
    pub node: &'a Node,
    /// The most that one source may get the pull wrong by.
    pub budget: f32,
    pub softening_squared: f32,
}

impl Target<'_> {
    /// The children of a source that is too coarse are judged in its place.
    pub fn judge(&self, tree: &Tree, sources: &[u32]) -> Verdicts {
        let mut lists = [(); 5].map(|()| Vec::with_capacity(USUAL_LIST));
        let mut round = Vec::with_capacity(USUAL_LIST);
        round.extend_from_slice(sources);
        while !round.is_empty() {
            for &four in tree.in_fours(&mut round) {
                // Verdicts cannot be predicted, so they choose a list and not a branch.
                for (verdict, source) in self.verdicts(tree.nodes_at(four)).to_array().into_iter().zip(four) {
                    lists[verdict as usize].push(source);
                }
            }
            round.clear();
            for parent in lists[Verdict::CoarseParent as usize].drain(..) {
                round.extend([parent + 1, parent + tree.nodes[parent as usize].second]);
            }
        }
        let [far, near, leaves, ..] = lists;
        Verdicts { far, near, leaves }
    }

    fn verdicts(&self, [a, b, c, d]: [&Node; 4]) -> u32x4 {
        let (target, softening_squared) = (self.node, f32x4::splat(self.softening_squared));
        let (centre, mass) = Quad::transpose([a.centre, b.centre, c.centre, d.centre]);
        let (spread, radius) = Quad::transpose([a.spread, b.spread, c.spread, d.spread]);
        let is_leaf = u32x4::from_array([a.second, b.second, c.second, d.second]).simd_eq(u32x4::ZERO);

        let nearest = centre.clamp(Quad::splat(target.low), Quad::splat(target.high));
        let inverse_gap = (centre - nearest).inverse_length(softening_squared);
        let (angle, squared) = (radius * inverse_gap, inverse_gap * inverse_gap);
        let quadrupole_error = (mass * squared) * (spread.element_sum() * squared) * angle;
        let is_fine = angle.simd_le(WIDEST_SOURCE) & quadrupole_error.simd_le(self.budget);

        let offset = centre - Quad::splat(target.centre);
        let inverse = offset.inverse_length(softening_squared);
        let own_angle = target.radius() * inverse;
        let series_error =
            (0..ORDER).fold(FAR_WEIGHT * mass * inverse * inverse, |error, _| error * own_angle);
        // A series cannot keep coincident mass apart.
        let is_far = is_fine
            & own_angle.simd_lt(WIDEST_TARGET)
            & series_error.simd_le(self.budget)
            & !offset.is_zero();

        let is_coarse = if target.is_group() {
            !is_fine.to_bits()
        } else {
            !is_leaf & radius.simd_gt(target.radius()).to_bits()
        };
        let all = |verdict: Verdict| u32x4::splat(verdict as u32);
        let coarse = is_leaf.select(all(Verdict::CoarseLeaf), all(Verdict::CoarseParent));
        let verdicts =
            is_far.to_bits().select(all(Verdict::Far), is_coarse.select(coarse, all(Verdict::Near)));
        mass.simd_eq(0.0).to_bits().select(all(Verdict::Massless), verdicts)
    }
}
