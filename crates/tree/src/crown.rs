//! The crown: the tree above the cells.
//!
//! Each fork cuts near the middle of its box and shares out its cells in proportion. Cutting at the
//! median would leave long, thin cells that reach from the outskirts into the core.

use crate::layout::{FAMILY, Layout};
use crate::space::{Bounds, Plane, Point};

/// Deeper forks are balanced, which bounds the stack in shaders/galaxy/tree/judge.wgsl.
const DEEPEST_UNEVEN_FORK: u32 = 24;

/// A run of cells, and the fork that divides it if there are several.
#[derive(Clone, Copy)]
struct Branch {
    fork: u32,
    first: u32,
    cells: u32,
}

struct Crown {
    layout: Layout,
    words: Vec<u32>,
    families: u32,
}

pub fn build(points: &mut [Point], layout: Layout) -> Vec<u32> {
    let mut crown = Crown { layout, words: vec![0; layout.words() as usize], families: 0 };
    crown.divide(crown.root(), points, 0);
    crown.finish()
}

/// Whether [`build`] could have made `shape`, wherever its planes now lie. Any other might hang a GPU.
pub fn is_sound(shape: &[u32], layout: Layout) -> bool {
    let mut crown = Crown { layout, words: shape.to_vec(), families: 0 };
    shape.len() == layout.words() as usize && crown.is_shared_out(crown.root(), 0) && {
        crown.words[layout.branches_at() as usize..].fill(0);
        crown.finish() == shape
    }
}

/// Cells are dealt in eights for as long as possible, so that the lowest families are full.
fn lot(cells: u32) -> u32 {
    if cells > FAMILY { FAMILY } else { 1 }
}

impl Crown {
    fn root(&self) -> Branch {
        Branch { fork: 0, first: 0, cells: self.layout.cells }
    }

    fn finish(mut self) -> Vec<u32> {
        self.add_family(self.root());
        self.words[self.layout.words() as usize - 1] = self.depth(self.root());
        self.words
    }

    fn depth(&self, branch: Branch) -> u32 {
        if branch.cells == 1 {
            return 0;
        }
        let [lower, upper] = self.halves(branch);
        1 + self.depth(lower).max(self.depth(upper))
    }

    fn is_shared_out(&self, branch: Branch, depth: u32) -> bool {
        let [_, below, above, _] = self.words.as_chunks().0[branch.fork as usize];
        branch.cells == 1
            || depth < DEEPEST_UNEVEN_FORK + self.layout.cells.ilog2() + 1
                && (1..branch.cells).contains(&below)
                && below.is_multiple_of(lot(branch.cells))
                && above == branch.cells - below
                && self.halves(branch).iter().all(|half| self.is_shared_out(*half, depth + 1))
    }

    /// Returns the width of the branch's smallest cell. Those with none do not count.
    fn divide(&mut self, branch: Branch, points: &mut [Point], depth: u32) -> f32 {
        if branch.cells == 1 {
            return Some(Bounds::of(points).longest_side()).filter(|side| *side > 0.0).unwrap_or(f32::MAX);
        }
        let middle = Bounds::of(points).middle();
        let share_below = if depth < DEEPEST_UNEVEN_FORK {
            points.iter().filter(|point| !middle.has_above(point)).count() as f32 / points.len().max(1) as f32
        } else {
            0.5
        };
        let lot = lot(branch.cells);
        let lots = branch.cells / lot;
        let cells_below = lot * ((share_below * lots as f32).round() as u32).clamp(1, lots - 1);
        let count_below = (points.len() as u64 * u64::from(cells_below) / u64::from(branch.cells)) as usize;
        let plane = Plane::after(points, middle.axis, count_below);
        let at = 4 * branch.fork as usize;
        self.words[at..][..3].copy_from_slice(&[plane.word(), cells_below, branch.cells - cells_below]);

        let (below, above) = points.split_at_mut(count_below);
        let [lower, upper] = self.halves(branch);
        let grain = self.divide(lower, below, depth + 1).min(self.divide(upper, above, depth + 1));
        self.words[at + 3] = grain.to_bits();
        grain
    }

    fn halves(&self, Branch { fork, first, cells }: Branch) -> [Branch; 2] {
        let below = self.words[4 * fork as usize + 1];
        [
            Branch { fork: fork + 1, first, cells: below },
            Branch { fork: fork + below, first: first + below, cells: cells - below },
        ]
    }

    /// Gathers the forks under `parent` into up to eight branches. Returns the family's number.
    fn add_family(&mut self, parent: Branch) -> u32 {
        let indivisible = lot(parent.cells);
        let mut children = vec![parent];
        while children.len() < FAMILY as usize {
            let divisible = (0..children.len()).filter(|&child| children[child].cells > indivisible);
            let Some(largest) = divisible.max_by_key(|&child| children[child].cells) else { break };
            children.splice(largest..=largest, self.halves(children[largest]));
        }
        let family = self.families;
        self.families += 1;
        for (slot, child) in (family * FAMILY..).zip(children) {
            let link = if child.cells > 1 { self.add_family(child) } else { 0 };
            let at = (self.layout.branches_at() + 3 * slot) as usize;
            self.words[at..][..3].copy_from_slice(&[child.first, child.cells, link]);
        }
        family
    }
}
