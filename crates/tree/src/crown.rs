//! The tree above the cells.
//!
//! Each fork cuts near the middle of its box and shares out its cells in proportion. Cutting at the
//! median would leave long, thin cells that reach from the outskirts into the core.

use crate::cell;
use crate::layout::{FAMILY, LEAVES_PER_CELL, Layout};
use crate::space::{Bounds, Plane, Point};

/// Deeper forks are balanced, which bounds the stack in shaders/galaxy/tree/walk.wgsl.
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
    let root = Branch { fork: 0, first: 0, cells: layout.cells };
    crown.divide(root, points, 0);
    crown.add_family(root);
    crown.words
}

impl Crown {
    fn divide(&mut self, branch: Branch, points: &mut [Point], depth: u32) {
        if branch.cells == 1 {
            let at = (self.layout.cells_at() + branch.first * LEAVES_PER_CELL) as usize;
            return cell::divide(points, &mut self.words[at..][..LEAVES_PER_CELL as usize]);
        }
        let middle = Bounds::of(points).middle();
        let share_below = if depth < DEEPEST_UNEVEN_FORK {
            points.iter().filter(|point| !middle.has_above(point)).count() as f32 / points.len().max(1) as f32
        } else {
            0.5
        };
        // Cells are dealt in eights for as long as possible, so that the lowest families are full.
        let lot = if branch.cells > FAMILY { FAMILY } else { 1 };
        let lots = branch.cells / lot;
        let cells_below = lot * ((share_below * lots as f32).round() as u32).clamp(1, lots - 1);
        let count_below = (points.len() as u64 * u64::from(cells_below) / u64::from(branch.cells)) as usize;
        let plane = Plane::after(points, middle.axis, count_below);
        self.words[2 * branch.fork as usize..][..2].copy_from_slice(&[plane.word(false), cells_below]);

        let (below, above) = points.split_at_mut(count_below);
        let [lower, upper] = self.halves(branch);
        self.divide(lower, below, depth + 1);
        self.divide(upper, above, depth + 1);
    }

    fn halves(&self, Branch { fork, first, cells }: Branch) -> [Branch; 2] {
        let below = self.words[2 * fork as usize + 1];
        [
            Branch { fork: fork + 1, first, cells: below },
            Branch { fork: fork + below, first: first + below, cells: cells - below },
        ]
    }

    /// Gathers the forks under `parent` into up to eight branches. Returns the family's number.
    fn add_family(&mut self, parent: Branch) -> u32 {
        let indivisible = if parent.cells > FAMILY { FAMILY } else { 1 };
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
