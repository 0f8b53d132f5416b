//! What a step keeps for each cell and face. It follows from the walls, or is written before it is read,
//! so none of it need travel.

use std::ops::Range;

use freefall_model::scenes::fluid::liquid::{WallPiece, cell_index, padded_len};
use glam::{UVec2, Vec4};

use super::pockets::Pockets;
use super::walls::{Clearances, Opening};
use crate::parallel;

/// The cells that one thread sweeps at a time, in whole rows.
const PIECE: usize = 16_384;

/// In place of the viscosity of a face that a wall covers.
pub const CLOSED: f32 = -1.0;

/// Sums over the particles near a cell, each of which counts as one.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Momentum and weight on the west face, and then on the south face.
    pub faces: Vec4,
    /// Water, oil and syrup.
    pub liquids: Vec4,
    /// Dye, and weight.
    pub dye: Vec4,
}

impl Tally {
    #[inline]
    pub fn momentum(&self, axis: usize) -> f32 {
        self.faces[2 * axis]
    }

    #[inline]
    pub fn weight(&self, axis: usize) -> f32 {
        self.faces[2 * axis + 1]
    }
}

/// Each cell owns its west and south faces, which carry the velocity across them.
#[derive(Clone, Copy, Default)]
pub struct Face {
    /// The velocity as the particles left it.
    pub before: f32,
    /// The share that no wall covers.
    pub aperture: f32,
    /// The velocity gained for a unit drop in pressure. Zero away from the liquid.
    pub mobility: f32,
}

/// What particles read back from a cell.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The velocity, what it was before this step's forces, and the shift.
    pub faces: [Vec4; 2],
    /// Level, density and 1. Zero in a cell without liquid.
    pub liquid: Vec4,
}

/// The part of the grid that particles can affect in this step. The rest holds stale values.
pub struct Region {
    pub size: UVec2,
    /// Columns, for each row and for the one whose faces are the ceiling.
    pub spans: Vec<Range<u32>>,
}

impl Region {
    #[inline]
    pub fn stride(&self) -> usize {
        self.size.x as usize + 2
    }

    /// From a cell's index to the next one's along an axis.
    #[inline]
    pub fn along(&self, axis: usize) -> usize {
        [1, self.stride()][axis]
    }

    fn rows_in_piece(&self) -> usize {
        PIECE.div_ceil(self.stride())
    }

    /// The rows, in pieces for threads.
    pub fn pieces(&self) -> impl Iterator<Item = Range<usize>> {
        let (rows, each) = (self.spans.len(), self.rows_in_piece());
        (0..rows).step_by(each).map(move |first| first..rows.min(first + each))
    }

    /// Visits each cell of these rows, with its index and its place.
    #[inline(always)]
    pub fn visit(&self, rows: Range<usize>, mut visit: impl FnMut(usize, UVec2)) {
        for row in rows {
            for column in self.spans[row].clone() {
                let place = UVec2::new(column, row as u32);
                visit(cell_index(self.size, place), place);
            }
        }
    }

    #[inline(always)]
    pub fn visit_all(&self, visit: impl FnMut(usize, UVec2)) {
        self.visit(0..self.spans.len(), visit);
    }

    /// Updates each row's entries in an array. `update` is given the row, and the index of its first entry.
    #[inline(always)]
    pub fn sweep_rows<T: Send>(&self, array: &mut [T], update: impl Fn(usize, usize, &mut [T]) + Sync) {
        let stride = self.stride();
        let pieces = array[stride..].chunks_mut(self.rows_in_piece() * stride).zip(self.pieces());
        parallel::map(pieces, |(piece, rows)| {
            for (row, entries) in rows.zip(piece.chunks_mut(stride)) {
                update(row, (row + 1) * stride, entries);
            }
        });
    }

    /// Updates each cell's entry in an array.
    #[inline]
    pub fn sweep<T: Send>(&self, array: &mut [T], update: impl Fn(usize, UVec2, &mut T) + Sync) {
        self.sweep_rows(array, |row, first, entries| {
            self.visit(row..row + 1, |cell, place| update(cell, place, &mut entries[cell - first]));
        });
    }
}

pub struct Grid {
    /// `None` in a tank without walls.
    pub clearances: Option<Clearances>,
    pub openings: Vec<Opening>,
    /// The cells that floaters are in, each with what the walls alone leave open.
    pub covered: Vec<(usize, Opening)>,
    pub pockets: Pockets,
    pub region: Region,
    /// Zero outside the region.
    pub tallies: Vec<Tally>,
    pub faces: Vec<[Face; 2]>,
    /// Of the faces, or [`CLOSED`].
    pub viscosities: Vec<[f32; 2]>,
    /// The faces' velocities, and the spare that diffusion needs.
    pub flows: [Vec<[f32; 2]>; 2],
    pub nodes: Vec<Node>,
}

impl Grid {
    pub fn new(size: UVec2, pieces: &[WallPiece]) -> Self {
        let len = padded_len(size) as usize;
        let clearances = Clearances::new(size, pieces);
        let openings = clearances.openings();
        // A tank without walls always has air.
        let pockets = if pieces.is_empty() { Pockets::default() } else { Pockets::new(size, &openings) };
        Self {
            clearances: (!pieces.is_empty()).then_some(clearances),
            openings,
            covered: Vec::new(),
            pockets,
            region: Region { size, spans: Vec::new() },
            tallies: vec![Tally::default(); len],
            faces: vec![Default::default(); len],
            viscosities: vec![[CLOSED; 2]; len],
            flows: [vec![[0.0; 2]; len], vec![[0.0; 2]; len]],
            nodes: vec![Node::default(); len],
        }
    }
}
