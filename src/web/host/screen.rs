//! The scene's place on the page. CSS sets its size, and the number of pixels in it follows.

use std::cell::Cell;
use std::rc::Rc;

use freefall::gpu::Gpu;
use freefall::pacer::{Quality, Screen};
use freefall::runner::Runner;
use freefall_model::input::Viewport;
use freefall_model::settings::Computation;
use glam::{UVec2, Vec2};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, MediaQueryList, ResizeObserver};

use crate::web::stage::Stage;
use crate::web::surface::{Open, Surface, greatest_density};

/// A denser picture costs more than the eye gains.
const MOST_DENSITY: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    WebGpu,
    CpuEngine,
    Triangles,
}

pub struct PageScreen {
    stage: Stage,
    holder: HtmlElement,
    clear_area: HtmlElement,
    gpu: Option<Gpu>,
    /// Of [`Stage::surface`].
    kind: Option<Kind>,
    reduced_motion: Option<MediaQueryList>,
    was_resized: Rc<Cell<bool>>,
    observer: ResizeObserver,
    /// Frames that the pacer has yet to hear the end of, and how many of them ended with an earlier surface.
    in_flight: u32,
    abandoned: u32,
}

impl Drop for PageScreen {
    fn drop(&mut self) {
        self.observer.disconnect();
        self.holder.replace_children_with_node_0();
        self.stage.surface.set_value(None);
    }
}

impl PageScreen {
    pub fn new(stage: Stage, holder: &HtmlElement, clear_area: &HtmlElement, gpu: Option<Gpu>) -> Self {
        let was_resized = Rc::new(Cell::new(false));
        let flag = was_resized.clone();
        let raise = Closure::<dyn FnMut(JsValue)>::new(move |_| flag.set(true)).into_js_value();
        let observer = ResizeObserver::new(raise.unchecked_ref()).expect("the callback is a function");
        [holder, clear_area].into_iter().for_each(|element| observer.observe(element));
        Self {
            stage,
            holder: holder.clone(),
            clear_area: clear_area.clone(),
            gpu,
            kind: None,
            reduced_motion: window().match_media("(prefers-reduced-motion: reduce)").ok().flatten(),
            was_resized,
            observer,
            in_flight: 0,
            abandoned: 0,
        }
    }

    /// Sees that there is a surface for `runner`. Returns whether that took a new one.
    pub fn suit(&mut self, runner: &Runner, open: Open) -> bool {
        let computation = runner.settings().scene.computation;
        // A game draws without a GPU, sooner than go without a shader.
        let is_whole = runner.fitted().is_none_or(|fitted| fitted.missing.is_empty());
        let (kind, gpu) = match (computation, self.gpu.as_ref()) {
            (Computation::Engines, gpu @ Some(_)) => (Kind::WebGpu, gpu),
            (Computation::Game, gpu @ Some(_)) if is_whole => (Kind::WebGpu, gpu),
            (Computation::Game, _) => (Kind::Triangles, None),
            _ => (Kind::CpuEngine, None),
        };
        if self.kind.replace(kind) == Some(kind) && !self.surface(|surface| surface.is_spent()) {
            return false;
        }
        // How the old one ended decides what the new one is.
        self.stage.surface.set_value(None);
        let surface = open(gpu);
        self.holder.replace_children_with_node_1(surface.canvas());
        self.stage.surface.set_value(Some(surface));
        self.abandoned = self.in_flight;
        true
    }

    fn surface<R>(&self, work: impl FnOnce(&mut dyn Surface) -> R) -> R {
        work(self.stage.surface.write_value().as_deref_mut().expect("a run begins with its surface"))
    }

    /// Since this was last asked.
    pub fn was_resized(&self) -> bool {
        self.was_resized.take()
    }

    /// This makes the browser lay the page out, which is too slow for every frame.
    pub fn viewport(&self) -> Viewport {
        let [whole, clear] =
            [&self.holder, &self.clear_area].map(|element| element.get_bounding_client_rect());
        let relative = |x: f64, y: f64| Vec2::new((x - whole.left()) as f32, (y - whole.top()) as f32);
        Viewport {
            size: relative(whole.right(), whole.bottom()),
            clear_min: relative(clear.left(), clear.top()),
            clear_max: relative(clear.right(), clear.bottom()),
            reduced_motion: self.reduced_motion.as_ref().is_some_and(MediaQueryList::matches),
        }
    }
}

impl Screen for PageScreen {
    fn pixels_for(&self, size: Vec2, scale: f32) -> UVec2 {
        let possible = self.surface(|surface| greatest_density(surface, size));
        let best = (window().device_pixel_ratio() as f32).min(MOST_DENSITY).min(possible);
        (size * best * scale).round().as_uvec2().max(UVec2::ONE)
    }

    fn is_compiling(&self) -> bool {
        self.surface(|surface| surface.is_compiling())
    }

    fn fit(&self, runner: &mut Runner, quality: Quality) -> bool {
        self.surface(|surface| surface.fit(runner, quality));
        !self.is_compiling()
    }

    fn draw(&mut self, runner: &mut Runner, viewport: &Viewport, quality: Quality, elapsed: f32) {
        self.surface(|surface| surface.draw(runner, viewport, quality, elapsed));
        self.in_flight += 1;
    }

    fn take_finished(&mut self) -> u32 {
        let reported = self.surface(|surface| surface.take_finished()).unwrap_or(self.in_flight);
        // A picture that is saved is a frame too, but not one of the pacer's.
        let finished = (reported + std::mem::take(&mut self.abandoned)).min(self.in_flight);
        self.in_flight -= finished;
        finished
    }
}
