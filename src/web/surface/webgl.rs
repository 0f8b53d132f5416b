//! A WebGL 2 canvas, for the CPU engine. A lost context is replaced, but not for ever.

use std::cell::Cell;

use freefall::gl::Gl;
use freefall::pacer::Quality;
use freefall::render::{GlCanvas, GlFrame};
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use web_sys::HtmlCanvasElement;

use super::{Surface, new_canvas, resize};
use crate::web::dom;

/// After this many failures in quick succession, trying again would only flicker.
const MOST_FAILURES: u32 = 4;
/// A context that lasted this long has earned its retries back. Seconds.
const TRUSTED_AFTER: f64 = 60.0;

thread_local! {
    /// Contexts that were lost, and those that could not be had after a loss.
    static FAILURES: Cell<u32> = const { Cell::new(0) };
}

/// Whether WebGL worked here, and may be back. A browser takes a moment to start its graphics again.
pub fn may_return() -> bool {
    (1..MOST_FAILURES).contains(&FAILURES.get())
}

pub struct WebGl {
    canvas: HtmlCanvasElement,
    gl: Gl,
    opened: f64,
}

impl WebGl {
    pub fn open() -> Option<Self> {
        let canvas = new_canvas();
        let gl = (FAILURES.get() < MOST_FAILURES).then(|| Gl::open(&canvas)).flatten();
        if gl.is_none() && may_return() {
            FAILURES.set(FAILURES.get() + 1);
        }
        Some(Self { canvas, gl: gl?, opened: dom::now() })
    }

    fn canvas_for(&self, quality: Quality) -> GlCanvas {
        GlCanvas { gl: self.gl.clone(), size: quality.pixels, effects: quality.effects }
    }
}

impl Drop for WebGl {
    fn drop(&mut self) {
        if self.gl.is_lost() {
            FAILURES.set(if dom::now() - self.opened > TRUSTED_AFTER { 1 } else { FAILURES.get() + 1 });
        } else if let Some(defect) = self.gl.defect() {
            leptos::logging::error!("A WebGL shader was refused: {defect}");
            FAILURES.set(MOST_FAILURES);
        }
    }
}

impl Surface for WebGl {
    fn canvas(&self) -> &HtmlCanvasElement {
        &self.canvas
    }

    fn longest_side(&self) -> u32 {
        self.gl.longest_side()
    }

    fn is_compiling(&self) -> bool {
        self.gl.is_compiling()
    }

    fn fit(&self, runner: &mut Runner, quality: Quality) {
        runner.scene.fit_gl(&self.canvas_for(quality));
    }

    fn draw(&mut self, runner: &mut Runner, _: &Viewport, quality: Quality, elapsed: f32) {
        resize(&self.canvas, quality.pixels);
        let frame = GlFrame { canvas: self.canvas_for(quality), blend: runner.blend(), elapsed };
        runner.scene.draw_gl(&frame);
        self.gl.end_frame();
    }

    fn take_finished(&mut self) -> Option<u32> {
        Some(self.gl.take_finished())
    }

    fn is_spent(&self) -> bool {
        self.gl.is_lost() || self.gl.defect().is_some()
    }
}
