//! Follows the CPU's sparks, and shows them with WebGL 2 or in software.

use freefall_cpu::pictures::sparks::Trails;
use freefall_model::scenes::fluid::STEP;
use freefall_model::scenes::fluid::look::{SparkLook, SparkSight};
use freefall_model::scenes::fluid::sparks::{Kernels, Spark};
use glam::UVec2;

use super::Picture;
#[cfg(target_arch = "wasm32")]
use super::gl::View;
use crate::render::PixelFrame;
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};
use crate::scenes::fluid::playback::Playback;
use crate::scenes::fluid::sparks::sim::OnCpu;

#[derive(Default)]
pub struct CpuPicture {
    playback: Playback,
    /// Of the state that the playback is heading for.
    revision: Option<u64>,
    steps_when_drawn: f64,
    trails: Trails,
    #[cfg(target_arch = "wasm32")]
    view: Option<View>,
}

fn sparks<'a>(sight: &SparkSight<'a>) -> &'a [Spark] {
    &OnCpu::of(sight.sim).remote.state().sparks
}

impl CpuPicture {
    /// Returns whether there is a new state.
    fn follow(&mut self, sight: &SparkSight) -> bool {
        let OnCpu { remote, revision, .. } = OnCpu::of(sight.sim);
        let is_new = self.revision.replace(*revision) != Some(*revision);
        if is_new {
            let ends = sparks(sight).iter().map(|spark| (spark.position, STEP * spark.velocity.length()));
            self.playback.head_for(remote.state().steps, ends.collect());
        }
        is_new
    }

    fn next_look(&mut self, sight: &SparkSight, pixels: UVec2, blend: f32, elapsed: f32) -> SparkLook {
        self.playback.advance(blend, elapsed);
        let before = std::mem::replace(&mut self.steps_when_drawn, self.playback.steps());
        sight.look(pixels, (self.steps_when_drawn - before) as f32)
    }
}

impl Picture for CpuPicture {
    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, sight: &SparkSight, canvas: &GlCanvas) {
        let size = sight.trails_size(canvas.size);
        if !self.view.as_ref().is_some_and(|view| view.suits(&canvas.gl, size)) {
            (self.view, self.revision) = (Some(View::new(&canvas.gl, size)), None);
        }
    }

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, sight: &SparkSight, frame: &GlFrame) {
        self.fit_gl(sight, &frame.canvas);
        let is_new = self.follow(sight);
        let look = self.next_look(sight, frame.canvas.size, frame.blend, frame.elapsed);
        let view = self.view.as_mut().expect("fitting makes a view");
        if is_new {
            view.write(sparks(sight), &self.playback.drifts);
        }
        view.draw(look, self.playback.lag, frame.canvas.effects);
    }

    fn draw_pixels(&mut self, sight: &SparkSight, frame: &mut PixelFrame) {
        self.follow(sight);
        let look = self.next_look(sight, frame.size, frame.blend, frame.elapsed);
        self.trails.extend(&look, sparks(sight), &self.playback.drifts, self.playback.lag);
        self.trails.present(&look, frame.size, frame.pixels, frame.effects);
    }

    fn is_behind(&self, sim: &dyn Kernels) -> bool {
        self.playback.lag > 0.0 || self.revision != Some(OnCpu::of(sim).revision)
    }
}
