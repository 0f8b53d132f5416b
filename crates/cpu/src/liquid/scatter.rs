//! Particles to grid: momentum onto the faces, and volume and dye onto the cells.
//!
//! The particles are sorted into bands of rows. Bands that are not neighbours share no cell, so the even ones
//! are scattered side by side and then the odd ones, and every sum has one order on any number of threads.

use std::ops::Range;

use freefall_model::scenes::fluid::liquid::{LiquidParticle, LiquidStep};
use glam::{UVec2, Vec4};

use super::batch::{Footprint, Motion, dye_cells};
use super::grid::{Grid, Tally};
use crate::parallel;

const BAND: usize = 8;
/// A particle touches the cells next to its own. Their level is smoothed over one more, whose far face
/// belongs to a third.
const MARGIN: u32 = 3;

/// The slots in each band, and the columns that particles take up in each row.
fn sort(size: UVec2, particles: &[LiquidParticle]) -> (Vec<Vec<u32>>, Vec<Range<u32>>) {
    let rows = size.y as usize + 1;
    let (mut bands, mut extents) = (vec![Vec::new(); rows.div_ceil(BAND)], vec![size.x + MARGIN..0; rows]);
    for (slot, particle) in (0..).zip(particles).filter(|(_, particle)| particle.liquid().is_some()) {
        let cell = particle.position.as_uvec2().min(size);
        let extent = &mut extents[cell.y as usize];
        *extent = extent.start.min(cell.x)..extent.end.max(cell.x + 1);
        bands[cell.y as usize / BAND].push(slot);
    }
    (bands, extents)
}

fn spans(size: UVec2, extents: &[Range<u32>]) -> Vec<Range<u32>> {
    let span = |row: u32| {
        let near = &extents[row.saturating_sub(MARGIN) as usize..=(row + MARGIN).min(size.y) as usize];
        let (start, end) =
            near.iter().fold((u32::MAX, 0), |(start, end), near| (start.min(near.start), end.max(near.end)));
        if start < end { start.saturating_sub(MARGIN)..(end + MARGIN).min(size.x + 1) } else { 0..0 }
    };
    (0..=size.y).map(span).collect()
}

pub fn scatter(grid: &mut Grid, tank: &LiquidStep, particles: &[LiquidParticle]) {
    let Grid { region, tallies, .. } = grid;
    region.visit_all(|cell, _| tallies[cell] = Tally::default());
    let (bands, extents) = sort(tank.size, particles);
    region.spans = spans(tank.size, &extents);

    // With the border, a band's entries start at the row below it.
    let entries = BAND * region.stride();
    for parity in 0..2 {
        let own = (0..).step_by(entries).zip(&bands).skip(parity).step_by(2);
        let pieces = tallies.get_mut(parity * entries..).unwrap_or_default().chunks_mut(2 * entries).zip(own);
        parallel::map(pieces.filter(|(_, (_, slots))| !slots.is_empty()), |(tallies, (first, slots))| {
            let mut band = Band { tallies, first };
            slots.chunks(4).for_each(|slots| band.add(tank, particles, slots));
        });
    }
}

/// The tallies from index `first` on.
struct Band<'a> {
    tallies: &'a mut [Tally],
    first: usize,
}

impl Band<'_> {
    /// Up to four particles.
    #[inline]
    fn add(&mut self, tank: &LiquidStep, particles: &[LiquidParticle], slots: &[u32]) {
        let particle = |lane: usize| &particles[slots[lane.min(slots.len() - 1)] as usize];
        let four = [particle(0), particle(1), particle(2), particle(3)];
        let Motion { position, velocity } = Motion::of(four).inside(tank.size);
        let across = Footprint::on_faces(position, 0, tank.size);
        let upward = Footprint::on_faces(position, 1, tank.size);
        let centres = Footprint::on_centres(position, tank.size);
        let dye_cells = dye_cells(position, tank);
        for (lane, particle) in four.iter().enumerate().take(slots.len()) {
            let velocity = velocity.lane(lane);
            self.spread(&across, lane, Vec4::new(velocity.x, 1.0, 0.0, 0.0), |tally| &mut tally.faces);
            self.spread(&upward, lane, Vec4::new(0.0, 0.0, velocity.y, 1.0), |tally| &mut tally.faces);
            let liquid = Vec4::AXES[particle.liquid().unwrap_or_default() as usize];
            self.spread(&centres, lane, liquid, |tally| &mut tally.liquids);
            self.tallies[dye_cells[lane] as usize - self.first].dye += particle.dye.extend(1.0);
        }
    }

    #[inline(always)]
    fn spread(&mut self, onto: &Footprint, lane: usize, amount: Vec4, sum: impl Fn(&mut Tally) -> &mut Vec4) {
        for (row, west) in onto.western(lane).into_iter().enumerate() {
            let west = west - self.first;
            for (column, tally) in self.tallies[west..west + 2].iter_mut().enumerate() {
                *sum(tally) += amount * onto.weight(2 * row + column, lane);
            }
        }
    }
}
