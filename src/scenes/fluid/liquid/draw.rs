//! Tells the engine's picture what to show.

use freefall_model::scenes::fluid::look::Sight;
use freefall_model::scenes::fluid::params;

use super::{Liquid, Picture};
use crate::render::{Canvas, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};
use crate::scene::Draw;

impl Liquid {
    fn picture_and_sight(&mut self) -> (&mut dyn Picture, Sight<'_>) {
        let sight = Sight {
            sim: &self.sim,
            tank: self.sim.constants(&self.rules()),
            framing: self.framing(),
            mode: self.settings.get(params::VIEW),
            walls: self.walls(),
            markers: self.markers(),
        };
        (self.picture.as_mut(), sight)
    }
}

impl Draw for Liquid {
    fn fit(&mut self, canvas: Canvas) {
        let (picture, sight) = self.picture_and_sight();
        picture.fit(&sight, canvas);
    }

    fn draw(&mut self, frame: &Frame) {
        self.furnish();
        let (picture, sight) = self.picture_and_sight();
        picture.draw(&sight, frame);
    }

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, canvas: &GlCanvas) {
        let (picture, sight) = self.picture_and_sight();
        picture.fit_gl(&sight, canvas);
    }

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, frame: &GlFrame) {
        let (picture, sight) = self.picture_and_sight();
        picture.draw_gl(&sight, frame);
    }

    fn draw_pixels(&mut self, frame: &mut PixelFrame) {
        // The command line draws between polls.
        self.sim.collect_figures();
        let (picture, sight) = self.picture_and_sight();
        picture.draw_pixels(&sight, frame);
    }

    fn is_animating(&self) -> bool {
        self.sim.pending() > 0 || self.picture.is_behind(&self.sim)
    }
}
