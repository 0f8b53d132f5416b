//! How a shape is arranged in one array of words. shaders/galaxy/tree/shape.wgsl reads it.
//!
//! | part | words each | holds |
//! |---|---|---|
//! | forks, depth first | 2 | a plane, and how many cells lie below it |
//! | cells | 64 | planes 1 to 63 of a binary heap |
//! | branches, 8 to a family | 3 | first cell, number of cells, and the family of its children |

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

    /// How many of `bodies` to build from. More would only even out the leaves a little.
    pub fn sample_size(bodies: u32) -> u32 {
        (bodies / 8).clamp(1 << 16, 1 << 18).min(bodies)
    }

    /// The most families that there can be above the cells.
    pub fn families(self) -> u32 {
        self.cells / 4 + 1
    }

    pub fn cells_at(self) -> u32 {
        2 * self.cells
    }

    pub fn branches_at(self) -> u32 {
        self.cells_at() + LEAVES_PER_CELL * self.cells
    }

    pub fn words(self) -> u32 {
        self.branches_at() + 3 * FAMILY * self.families()
    }

    /// The number of the leaf that holds `point`.
    pub fn leaf_of(self, shape: &[u32], point: [f32; 4]) -> u32 {
        // A plane is a float whose lowest bits give its axis, and whether its sides are swapped.
        let goes_second = |word: u32| {
            let plane = shape[word as usize];
            (point[plane as usize & 3] >= f32::from_bits(plane & !7)) != (plane & 4 != 0)
        };
        let (mut fork, mut cells) = (0, 0..self.cells);
        while cells.len() > 1 {
            let below = shape[2 * fork as usize + 1];
            if goes_second(2 * fork) {
                (fork, cells.start) = (fork + below, cells.start + below);
            } else {
                (fork, cells.end) = (fork + 1, cells.start + below);
            }
        }
        let (first_leaf, mut node) = (LEAVES_PER_CELL * cells.start, 1);
        while node < LEAVES_PER_CELL {
            node = 2 * node + u32::from(goes_second(self.cells_at() + first_leaf + node));
        }
        first_leaf + node - LEAVES_PER_CELL
    }
}
