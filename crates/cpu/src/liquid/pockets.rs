//! The pockets into which walls divide the tank. One that is full takes no more liquid, and is asked only to
//! spread its particles evenly, since no shift can undo its mean crowding.

use freefall_model::scenes::fluid::liquid::{LiquidCell, cell_index};
use glam::{UVec2, Vec2};

use super::constants::POCKET_ONE;
use super::grid::Grid;
use super::multigrid::Equation;
use super::walls::Opening;

/// Crowding, the particles' volume less the open space, cells of liquid and cells of air.
/// The first two are in fixed point.
pub type Sums = [i32; 4];
const EXCESS: usize = 1;

#[derive(Clone, Copy, Default)]
struct Pocket {
    /// The lowest index of its cells.
    label: u32,
    crowding: f64,
    excess: f64,
    liquid_cells: i32,
    air_cells: i32,
}

/// The default is for a tank without walls.
#[derive(Default)]
pub struct Pockets {
    size: UVec2,
    /// The pocket that each cell lies in. 0 inside a wall.
    numbers: Vec<u32>,
    /// Each as it would be without liquid.
    empty: Vec<Pocket>,
}

impl Pockets {
    pub fn new(size: UVec2, openings: &[Opening]) -> Self {
        let stride = size.x as usize + 2;
        let ways_out = |cell: usize| {
            let ways = [
                (cell, 0, cell - 1),
                (cell, 1, cell - stride),
                (cell + 1, 0, cell + 1),
                (cell + stride, 1, cell + stride),
            ];
            ways.into_iter()
                .filter(|&(owner, axis, _)| openings[owner].apertures[axis] > 0.0)
                .map(|(.., next)| next)
        };
        let (mut numbers, mut empty) = (vec![0; openings.len()], vec![Pocket::default()]);
        for first in cell_index(size, UVec2::ZERO)..cell_index(size, size - 1) + 1 {
            if numbers[first] != 0 || ways_out(first).next().is_none() {
                continue;
            }
            let (mut pocket, mut frontier) =
                (Pocket { label: first as u32, ..Default::default() }, vec![first]);
            while let Some(cell) = frontier.pop() {
                if std::mem::replace(&mut numbers[cell], empty.len() as u32) == 0 {
                    pocket.excess -= f64::from(openings[cell].share);
                    pocket.air_cells += i32::from(openings[cell].is_roomy());
                    frontier.extend(ways_out(cell).filter(|next| numbers[*next] == 0));
                }
            }
            empty.push(pocket);
        }
        Self { size, numbers, empty }
    }

    /// `sums` are in the order of their labels.
    pub fn is_full(&self, position: Vec2, sums: &[(u32, Sums)]) -> bool {
        if self.empty.is_empty() {
            return false;
        }
        let cell = cell_index(self.size, position.as_uvec2().min(self.size - 1));
        let label = self.empty[self.numbers[cell] as usize].label;
        sums.binary_search_by_key(&label, |(label, _)| *label).is_ok_and(|found| sums[found].1[EXCESS] > 0)
    }

    /// Takes the mean crowding of each pocket without air out of the residuals. Returns every pocket's sums.
    pub fn balance(&self, grid: &Grid, cells: &[LiquidCell], equations: &mut [Equation]) -> Vec<(u32, Sums)> {
        if self.empty.is_empty() {
            return Vec::new();
        }
        let mut pockets = self.empty.clone();
        grid.region.visit_all(|cell, _| {
            pockets[self.numbers[cell] as usize].excess += f64::from(cells[cell].volume)
        });
        for (cell, walled) in &grid.covered {
            let (pocket, left) = (&mut pockets[self.numbers[*cell] as usize], grid.openings[*cell]);
            pocket.excess += f64::from(walled.share - left.share);
            pocket.air_cells -= i32::from(walled.is_roomy() && !left.is_roomy());
        }
        for equation in equations.iter() {
            let cell = cell_index(self.size, equation.place);
            let pocket = &mut pockets[self.numbers[cell] as usize];
            pocket.crowding += f64::from(equation.residual.y);
            pocket.liquid_cells += 1;
            pocket.air_cells -= i32::from(grid.openings[cell].is_roomy());
        }
        for equation in equations {
            let pocket = &pockets[self.numbers[cell_index(self.size, equation.place)] as usize];
            if pocket.air_cells == 0 {
                equation.residual.y -= pocket.crowding as f32 / pocket.liquid_cells as f32;
            }
        }
        let fixed = |sum: f64| (sum * f64::from(POCKET_ONE)).round() as i32;
        let sums = |pocket: &Pocket| {
            (
                pocket.label,
                [fixed(pocket.crowding), fixed(pocket.excess), pocket.liquid_cells, pocket.air_cells],
            )
        };
        pockets[1..].iter().map(sums).collect()
    }
}
