//! Tells the engine's picture what to show.

use freefall_model::scenes::fluid::look::SparkSight;
use freefall_model::scenes::fluid::params;
use glam::Vec2;

use super::{Picture, Sparks, origin};
use crate::render::{Canvas, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};
use crate::scene::Draw;

impl Sparks {
    fn picture_and_sight(&mut self) -> (&mut dyn Picture, SparkSight<'_>) {
        let sight = SparkSight {
            sim: self.sim.as_ref(),
            count: self.settings.get(params::PARTICLES),
            steps: self.steps,
            screen: self.viewport.size.max(Vec2::ONE),
            origin: origin(&self.viewport),
            theme: self.settings.get(params::THEME),
        };
        (self.picture.as_mut(), sight)
    }
}

impl Draw for Sparks {
    fn fit(&mut self, canvas: Canvas) {
        let (picture, sight) = self.picture_and_sight();
        picture.fit(&sight, canvas);
    }

    fn draw(&mut self, frame: &Frame) {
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
        self.sim.poll();
        let (picture, sight) = self.picture_and_sight();
        picture.draw_pixels(&sight, frame);
    }

    fn is_animating(&self) -> bool {
        self.sim.pending() > 0 || self.picture.is_behind(self.sim.as_ref())
    }

    fn has_trails(&self) -> bool {
        true
    }
}
