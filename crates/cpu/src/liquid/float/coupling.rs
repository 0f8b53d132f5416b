//! The floaters' side of the pressure equations.

use freefall_model::scenes::fluid::liquid::{Floater, FloaterOutline, LiquidBrush, LiquidStep, cell_index};
use glam::{UVec2, Vec2, Vec2Swizzles, Vec3};

use crate::liquid::constants::{CLOSING, FOLLOWING, SPIN_KEPT};
use crate::liquid::grid::Grid;
use crate::liquid::multigrid::Equation;

/// A cell near a floater, and the load from unit pressure in it.
pub type Thrust = (usize, Vec3);

/// How one floater answers to pressure.
pub struct Coupling {
    /// Each with the number of its cell's equation.
    pub thrusts: Vec<Thrust>,
    give: Vec3,
}

/// Takes the floaters out of the grid's openings. Returns each one's thrusts, by the index of their cells.
pub fn cover(grid: &mut Grid, floaters: &[Floater], outlines: &[FloaterOutline]) -> Vec<Vec<Thrust>> {
    let Grid { openings, covered, region, .. } = grid;
    covered.drain(..).for_each(|(cell, walled)| openings[cell] = walled);
    let cover_one = |(floater, outline): (&Floater, &FloaterOutline)| {
        let depth_at = |place: Vec2| -floater.near(outline, place, 1.0).distance;
        let share_at = |place: Vec2| match 0.5 + depth_at(place) {
            CLOSING.. => 1.0,
            share => share.max(0.0),
        };
        let covers = |centre: Vec2, side: f32| Vec2::AXES.map(|axis| share_at(centre + side * axis));
        let facing = floater.facing.abs();
        let extent = facing * outline.half_size.x + facing.yx() * outline.half_size.y + 1.0;
        let corner = |offset: Vec2| (floater.centre + offset).as_uvec2().min(region.size - 1);
        let (first, last, mut thrusts) = (corner(-extent), corner(extent), Vec::new());
        for place in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| UVec2::new(x, y))) {
            let (cell, centre) = (cell_index(region.size, place), place.as_vec2() + 0.5);
            let (opening, depth) = (&mut openings[cell], depth_at(centre).min(1.0));
            if depth <= -1.0 {
                continue;
            }
            if !opening.is_covered {
                covered.push((cell, *opening));
            }
            let [low, high] =
                [-0.5, 0.5].map(|side| if depth < 1.0 { covers(centre, side).into() } else { Vec2::ONE });
            opening.apertures = (Vec2::from(opening.apertures) - low).max(Vec2::ZERO).into();
            // Weighted as a particle's volume is.
            opening.share = (opening.share - (0.5 + depth - 0.5 * depth * depth.abs())).max(0.0);
            opening.is_covered = true;
            thrusts.push((cell, floater.load_of(centre, high - low)));
        }
        thrusts
    };
    floaters.iter().zip(outlines).map(cover_one).collect()
}

/// It expects last step's support, so that a sunken floater does not seem to fall.
pub fn accelerate(floaters: &mut [Floater], tank: &LiquidStep, brushes: &[LiquidBrush]) {
    for (which, floater) in (0..).zip(floaters) {
        let hand = brushes.iter().rfind(|brush| brush.action == LiquidBrush::HOLD && brush.liquid == which);
        let Floater { centre, motion, support, .. } = *floater;
        let motion = match hand {
            Some(hand) => {
                let wanted = (FOLLOWING * (hand.centre - centre)).clamp_length_max(0.2 * tank.top_speed);
                motion.midpoint(wanted.extend(0.8 * motion.z))
            }
            None => (motion.truncate() + tank.gravity).extend(SPIN_KEPT * motion.z),
        };
        (floater.motion, floater.is_held) = (motion + support, hand.is_some().into());
    }
}

impl Coupling {
    /// `equations` are in the order of their cells.
    pub fn new(
        floater: &Floater,
        outline: &FloaterOutline,
        thrusts: &[Thrust],
        size: UVec2,
        equations: &[Equation],
    ) -> Self {
        let wetted = thrusts.iter().filter_map(|(cell, thrust)| {
            let found = equations.binary_search_by_key(cell, |equation| cell_index(size, equation.place));
            Some((found.ok()?, *thrust))
        });
        // What a hand holds does not give way.
        Self { thrusts: wetted.collect(), give: if floater.is_held == 1 { Vec3::ZERO } else { outline.give } }
    }

    /// What a field of pressure, given for each equation, adds to its motion.
    #[inline]
    pub fn response(&self, pressure: impl Fn(usize) -> f32) -> Vec3 {
        self.give * self.thrusts.iter().map(|(equation, thrust)| thrust * pressure(*equation)).sum::<Vec3>()
    }
}
