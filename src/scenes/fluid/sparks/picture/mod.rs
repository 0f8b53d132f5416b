//! The picture of the sparks. Each engine splats their streaks, lays those over the faded trails, and presents them.

mod cpu;
#[cfg(target_arch = "wasm32")]
mod gl;
mod gpu;

pub use cpu::CpuPicture;
use freefall_model::scenes::fluid::look::SparkSight;
use freefall_model::scenes::fluid::sparks::Kernels;
pub use gpu::GpuPicture;

use crate::render::{Canvas, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};

/// An engine's part of [`Draw`](crate::scene::Draw).
pub trait Picture {
    fn fit(&mut self, _sight: &SparkSight, _canvas: Canvas) {}

    fn draw(&mut self, _sight: &SparkSight, _frame: &Frame) {}

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, _sight: &SparkSight, _canvas: &GlCanvas) {}

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, _sight: &SparkSight, _frame: &GlFrame) {}

    fn draw_pixels(&mut self, _sight: &SparkSight, _frame: &mut PixelFrame) {}

    /// Whether it has yet to show the last finished state.
    fn is_behind(&self, _sim: &dyn Kernels) -> bool {
        false
    }
}
