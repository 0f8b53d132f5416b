//! Keeps the kernels' floaters in step with the drawing's floats.

use glam::Vec2;

use super::{Floater, FloaterOutline, Simulation};
use crate::scenes::fluid::floats::Float;
use crate::scenes::fluid::substance::DENSITIES;

/// Each list has an entry for each float.
#[derive(Default)]
pub(super) struct Flotilla {
    pub floats: Vec<Float>,
    pub outlines: Vec<FloaterOutline>,
    /// As last measured.
    pub floaters: Vec<Floater>,
    /// Whether they have changed since the last measurement began.
    pub is_new: bool,
}

impl Simulation {
    /// Costs nothing unless they have changed. Those that were there before go on as they were.
    pub fn set_floats(&mut self, floats: &[Float]) {
        if self.flotilla.floats == floats {
            return;
        }
        let before = std::mem::take(&mut self.flotilla);
        let mut origins = Vec::new();
        for float in floats {
            let is_same = |index: &usize| before.floats[*index] == *float && !origins.contains(&Some(*index));
            let origin = (0..before.floats.len()).find(is_same);
            let (floater, outline) = match origin {
                Some(index) => (before.floaters[index], before.outlines[index]),
                None => Floater::new(float, self.scale.cell),
            };
            self.flotilla.floaters.push(floater);
            self.flotilla.outlines.push(outline);
            origins.push(origin);
        }
        (self.flotilla.floats, self.flotilla.is_new) = (floats.to_vec(), true);
        self.kernels.launch(&self.flotilla.floaters, &self.flotilla.outlines, &origins);
        self.age += 1;
    }

    /// Each float's centre of mass in metres and its own x axis, as last measured.
    pub fn poses(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.flotilla.floaters.iter().map(|floater| (floater.centre * self.scale.cell, floater.facing))
    }

    /// The topmost float that comes within `reach` of a place. Metres.
    pub fn float_at(&self, place: Vec2, reach: f32) -> Option<usize> {
        let Flotilla { floaters, outlines, .. } = &self.flotilla;
        let (place, reach) = (place / self.scale.cell, reach / self.scale.cell);
        floaters
            .iter()
            .zip(outlines)
            .rposition(|(floater, outline)| floater.near(outline, place, reach).distance < reach)
    }

    /// Of all the floats. kg/m.
    pub fn floats_mass(&self) -> f64 {
        let in_cells: f32 = self.flotilla.outlines.iter().map(|outline| outline.give.x.recip()).sum();
        f64::from(in_cells * DENSITIES.x * self.scale.cell * self.scale.cell)
    }
}
