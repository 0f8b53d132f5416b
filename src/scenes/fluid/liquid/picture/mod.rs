//! The picture of the liquid. Each engine splats the particles into a field, and smooths that at about the
//! particles' own spacing, which leaves each pixel of the screen little to do.

mod cpu;
#[cfg(target_arch = "wasm32")]
mod gl;
mod gpu;

pub use cpu::CpuPicture;
use freefall_model::scenes::fluid::liquid::Simulation;
use freefall_model::scenes::fluid::look::Sight;
pub use gpu::GpuPicture;

use crate::render::{Canvas, Frame, PixelFrame};
#[cfg(target_arch = "wasm32")]
use crate::render::{GlCanvas, GlFrame};

/// An engine's part of [`Draw`](crate::scene::Draw).
pub trait Picture {
    /// The ceiling has moved.
    fn forget_grid(&mut self);

    fn fit(&mut self, _sight: &Sight, _canvas: Canvas) {}

    fn draw(&mut self, _sight: &Sight, _frame: &Frame) {}

    #[cfg(target_arch = "wasm32")]
    fn fit_gl(&mut self, _sight: &Sight, _canvas: &GlCanvas) {}

    #[cfg(target_arch = "wasm32")]
    fn draw_gl(&mut self, _sight: &Sight, _frame: &GlFrame) {}

    fn draw_pixels(&mut self, _sight: &Sight, _frame: &mut PixelFrame) {}

    /// Whether it has yet to show the last finished state.
    fn is_behind(&self, _sim: &Simulation) -> bool {
        false
    }
}
