//! One symmetric V-cycle, with a red-black sweep on the way down and one on the way up.
//!
//! A level holds only the blocks of 2 × 2 cells that have liquid, and each block is a cell of the next level.
//! Every cell has two unknowns, so the two cells of one colour in a block fill a SIMD vector, with the southern
//! one first. Red cells are south-west and north-east.

use glam::{UVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles};

pub const RED: usize = 0;
pub const BLACK: usize = 1;

/// A block's red values and its black ones.
pub type Values = [Vec4; 2];

/// Σ link × (own − neighbour's) + leak × own = residual, for one cell.
#[derive(Clone, Copy)]
pub struct Equation {
    pub place: UVec2,
    /// West, east, south and north.
    pub links: [f32; 4],
    pub leak: f32,
    pub residual: Vec2,
}

/// The equations of the two cells of one colour.
#[derive(Clone, Copy, Default)]
struct Rows {
    /// Sideways and vertically within the block, and then sideways and vertically out of it.
    links: [Vec4; 4],
    leak: Vec4,
    /// Of the diagonal. Zero where there is no liquid.
    inverse: Vec4,
}

#[derive(Clone, Copy, Default)]
struct Block {
    rows: [Rows; 2],
    place: UVec2,
    /// The blocks to the west, east, south and north.
    neighbours: [u32; 4],
}

pub struct Level {
    /// The first is dry, and stands for every neighbour that is.
    blocks: Vec<Block>,
    /// Where each equation's cell lies, when [`Values`] are read as pairs of unknowns.
    pub slots: Vec<usize>,
    pub residuals: Vec<Values>,
    pub corrections: Vec<Values>,
}

#[inline]
fn set_half(pair: &mut Vec4, half: usize, value: f32) {
    bytemuck::cast_mut::<_, [Vec2; 2]>(pair)[half] = Vec2::splat(value);
}

#[inline]
fn join(south: Vec2, north: Vec2) -> Vec4 {
    Vec4::from((south, north))
}

impl Level {
    fn new(size: UVec2, equations: &[Equation]) -> Self {
        let stride = size.x.div_ceil(2) + 2;
        let index = |block: UVec2| ((block.y + 1) * stride + block.x + 1) as usize;
        let mut numbers = vec![0; (stride * (size.y.div_ceil(2) + 2)) as usize];
        let mut places = vec![UVec2::ZERO];
        let slot = |Equation { place, .. }: &Equation| {
            let number = &mut numbers[index(place / 2)];
            if *number == 0 {
                *number = places.len() as u32;
                places.push(place / 2);
            }
            (4 * *number + 2 * ((place.x + place.y) % 2) + place.y % 2) as usize
        };
        let slots: Vec<usize> = equations.iter().map(slot).collect();
        let block = |&place: &UVec2| {
            let (own, stride) = (index(place), stride as usize);
            let neighbours =
                [numbers[own - 1], numbers[own + 1], numbers[own - stride], numbers[own + stride]];
            Block { place, neighbours, ..Default::default() }
        };
        let zeros = vec![Values::default(); places.len()];
        let mut level = Self {
            blocks: places.iter().map(block).collect(),
            slots,
            residuals: zeros.clone(),
            corrections: zeros,
        };
        equations.iter().enumerate().for_each(|(number, equation)| level.set(level.slots[number], equation));
        level
    }

    #[inline]
    fn set(&mut self, slot: usize, &Equation { place, links, leak, residual }: &Equation) {
        let (rows, half) = (&mut self.blocks[slot / 4].rows[slot / 2 % 2], slot % 2);
        let (x, y) = (place.x as usize % 2, place.y as usize % 2);
        for (link, side) in rows.links.iter_mut().zip([1 - x, 3 - y, x, 2 + y]) {
            set_half(link, half, links[side]);
        }
        set_half(&mut rows.leak, half, leak);
        set_half(&mut rows.inverse, half, (links.iter().sum::<f32>() + leak).recip());
        bytemuck::cast_slice_mut(&mut self.residuals)[slot] = residual;
    }

    /// Sums alone would make a coarse level twice too stiff for smooth errors.
    fn coarsen(&self) -> Vec<Equation> {
        let equation = |&Block { rows: [red, black], place, .. }: &Block| {
            let sideways = 0.5 * (red.links[2] + black.links[2].zwxy());
            let vertical = 0.5 * (red.links[3] + black.links[3]);
            let leak = 0.5 * (red.leak + black.leak);
            let links = [sideways.x, sideways.z, vertical.x, vertical.z];
            Equation { place, links, leak: leak.x + leak.z, residual: Vec2::ZERO }
        };
        self.blocks[1..].iter().map(equation).collect()
    }

    /// What lies at the far end of each link of a block's cells of one colour.
    #[inline(always)]
    fn linked<const COLOUR: usize>(&self, values: &[Values], number: usize) -> [Vec4; 4] {
        let other = |number: u32| values[number as usize][1 - COLOUR];
        let (own, near) = (other(number as u32), &self.blocks[number].neighbours);
        let sideways = join(other(near[COLOUR]).xy(), other(near[1 - COLOUR]).zw());
        [own, own.zwxy(), sideways, join(other(near[2]).zw(), other(near[3]).xy())]
    }

    #[inline(always)]
    fn pull<const COLOUR: usize>(&self, number: usize) -> Vec4 {
        let [a, b, c, d] = self.linked::<COLOUR>(&self.corrections, number);
        let links = &self.blocks[number].rows[COLOUR].links;
        (links[0] * a + links[1] * b) + (links[2] * c + links[3] * d)
    }

    fn relax<const COLOUR: usize>(&mut self) {
        for number in 1..self.blocks.len() {
            let sum = self.residuals[number][COLOUR] + self.pull::<COLOUR>(number);
            self.corrections[number][COLOUR] = sum * self.blocks[number].rows[COLOUR].inverse;
        }
    }

    /// The matrix times `values`, in one block's cells of one colour. Differences keep a sealed pocket's
    /// small leak from being rounded away.
    #[inline(always)]
    pub fn image<const COLOUR: usize>(&self, values: &[Values], number: usize) -> Vec4 {
        let (own, [a, b, c, d]) = (values[number][COLOUR], self.linked::<COLOUR>(values, number));
        let Rows { links, leak, .. } = &self.blocks[number].rows[COLOUR];
        leak * own
            + (links[0] * (own - a) + links[1] * (own - b))
            + (links[2] * (own - c) + links[3] * (own - d))
    }
}

/// Halves the grid until one cell is left.
pub fn ladder(mut size: UVec2, equations: &[Equation]) -> Vec<Level> {
    let mut levels = vec![Level::new(size, equations)];
    while size != UVec2::ONE {
        size = (size + 1) / 2;
        levels.push(Level::new(size, &levels[levels.len() - 1].coarsen()));
    }
    levels
}

/// From the first level's residuals to its corrections.
pub fn cycle(levels: &mut [Level]) {
    let Some((fine, coarser)) = levels.split_first_mut() else { return };
    for ((correction, residual), block) in fine.corrections.iter_mut().zip(&fine.residuals).zip(&fine.blocks)
    {
        correction[RED] = residual[RED] * block.rows[RED].inverse;
    }
    let Some(coarse) = coarser.first_mut() else { return };
    fine.relax::<BLACK>();
    // Only red cells have a residual left.
    let residuals: &mut [Vec2] = bytemuck::cast_slice_mut(&mut coarse.residuals);
    for (number, slot) in (1..).zip(&coarse.slots) {
        let left = fine.pull::<RED>(number);
        residuals[*slot] = left.xy() + left.zw();
    }
    cycle(coarser);
    let corrections: &[Vec2] = bytemuck::cast_slice(&coarser[0].corrections);
    for (correction, slot) in fine.corrections[1..].iter_mut().zip(&coarser[0].slots) {
        correction[RED] += corrections[*slot].xyxy();
    }
    fine.relax::<BLACK>();
    fine.relax::<RED>();
}
