//! Paints the picture with WebGL 2, or in software.

use super::picture::{FLASH_TIME, Picture, Subject};
use super::scene::Orbits;
use crate::render::orrery::software;
#[cfg(target_arch = "wasm32")]
use crate::render::orrery::{Sheet, gl::Orrery};
use crate::render::{self, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};
use crate::scene::Draw;

impl Orbits {
    fn picture(&mut self, density: f32, blend: f32, elapsed: f32) -> Picture {
        self.run_ahead(blend);
        self.flashes.iter_mut().for_each(|(_, age)| *age += elapsed);
        self.flashes.retain(|(_, age)| *age < FLASH_TIME);
        // A still picture has no time for a flash to fade in.
        self.flashes.extend(self.watch.mergers.drain(..).filter(|_| blend < 1.0).map(|id| (id, 0.0)));
        let held = self.grip.as_ref().filter(|grip| grip.holds_time()).map(|grip| grip.sight);
        if held.is_none() {
            self.camera.ease(elapsed.into());
        }
        let subject = Subject {
            system: self.draft.as_ref().map_or(&self.run.system, |draft| &draft.system),
            units: self.run.rules.units,
            settings: &self.settings,
            watch: &self.watch,
            chosen: self.draft.as_ref().map(|draft| draft.id).or(self.watch.chosen()),
            forecast: self.draft.as_ref().map(|draft| &draft.forecast.paths.trails),
            flashes: &self.flashes,
            spin: self.spin,
        };
        let mut picture = Picture::of(
            &subject,
            held.unwrap_or_else(|| self.sight()),
            self.camera.viewport.size,
            density,
            &self.backdrop,
        );
        self.labels = std::mem::take(&mut picture.labels);
        picture
    }
}

impl Draw for Orbits {
    fn fit(&mut self, _: render::Canvas) {
        unreachable!("hosts give an exact scene no WebGPU");
    }

    fn draw(&mut self, frame: &Frame) {
        self.fit(frame.canvas);
    }

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, canvas: &GlCanvas) {
        self.orrery.take_if(|orrery| orrery.gl != canvas.gl);
        self.orrery.get_or_insert_with(|| Orrery::new(&canvas.gl));
    }

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, frame: &GlFrame) {
        self.fit_gl(&frame.canvas);
        let density = frame.canvas.size.x as f32 / self.camera.viewport.size.x;
        let picture = self.picture(density, frame.blend, frame.elapsed);
        let (pass, sheet) =
            (frame.canvas.gl.paint_canvas(), Sheet::new(frame.canvas.size.as_vec2(), density));
        let orrery = self.orrery.as_mut().expect("fitting makes one");
        picture.layers.iter().for_each(|layer| orrery.paint(&pass, sheet, layer));
    }

    fn draw_pixels(&mut self, frame: &mut PixelFrame) {
        let density = frame.size.x as f32 / self.camera.viewport.size.x;
        let picture = self.picture(density, frame.blend, frame.elapsed);
        frame.pixels.fill([0, 0, 0, 255]);
        picture.layers.iter().for_each(|layer| software::paint(frame, layer, density));
    }

    fn is_animating(&self) -> bool {
        self.camera.is_moving() || self.grip.is_some() || self.approach.is_some() || !self.flashes.is_empty()
    }
}
