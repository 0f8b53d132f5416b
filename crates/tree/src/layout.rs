//! How a shape is arranged in one array of words. shaders/galaxy/tree/shape.wgsl reads it.
//!
//! | part | words each | holds |
//! |---|---|---|
//! | forks, depth first | 4 | a plane, the cells below it, the cells above it, and the width of the smallest of them |
//! | branches, 8 to a family | 3 | first cell, number of cells, and the family of its children |
//! | the last word | 1 | the most forks on the way to any cell |

use crate::space::Plane;

pub const LEAVES_PER_CELL: u32 = 64;
pub(crate) const FAMILY: u32 = 8;
const BODIES_PER_CELL: u32 = 512;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub cells: u32,
}

impl Layout {
    pub fn for_bodies(bodies: u32) -> Self {
        let cells = bodies.div_ceil(BODIES_PER_CELL).max(1);
        Self { cells: if cells > FAMILY { cells.next_multiple_of(FAMILY) } else { cells } }
    }

    /// How many of `bodies` to build from. More would only even out the cells a little.
    pub fn sample_size(bodies: u32) -> u32 {
        (bodies / 16).clamp(1 << 13, 1 << 18).min(bodies)
    }

    /// The most families that there can be above the cells.
    pub fn families(self) -> u32 {
        self.cells / 4 + 1
    }

    pub fn branches_at(self) -> u32 {
        4 * self.cells
    }

    pub fn words(self) -> u32 {
        self.branches_at() + 3 * FAMILY * self.families() + 1
    }

    /// The most forks on the way to any cell.
    pub fn depth(shape: &[u32]) -> u32 {
        shape[shape.len() - 1]
    }

    /// The number of the cell that holds `point`.
    pub fn cell_of(self, shape: &[u32], point: [f32; 4]) -> u32 {
        let (mut fork, mut cells) = (0, 0..self.cells);
        while cells.len() > 1 {
            let [plane, below, ..] = shape.as_chunks::<4>().0[fork as usize];
            if Plane::from_word(plane).has_above(&point) {
                (fork, cells.start) = (fork + below, cells.start + below);
            } else {
                (fork, cells.end) = (fork + 1, cells.start + below);
            }
        }
        cells.start
    }
}
