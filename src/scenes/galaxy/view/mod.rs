//! The galaxy's picture: the camera, and either of two ways to draw the bodies.

mod glow;
mod look;
mod plain;
mod rich;

use freefall_model::camera::Camera;
use freefall_model::scenes::galaxy::models::Framing;
use freefall_model::settings::Settings;
use glam::UVec2;
pub use look::{Anchor, Look, Style};
pub use rich::Sprite;

use self::plain::Plain;
use self::rich::Rich;
use super::simulation::Simulation;
use crate::gpu::{Gpu, Recorder, Uniform};
use crate::render::{Canvas, Frame};

/// Keeps the light's sums within one binding.
const MOST_CELLS: f32 = 3e6;

enum Picture {
    Rich(Box<Rich>),
    Plain(Plain),
}

pub struct View {
    pub camera: Camera,
    pub style: Style,
    pub framing: Framing,
    pub look: Uniform<Look>,
    trail_head: u32,
    drawn_time: f64,
    picture: Option<Picture>,
}

/// A cell of diffuse light is two or three pixels wide, as fine as the count has detail to fill it. Where
/// effects are off it is a pixel wider.
fn grid_for(canvas: Canvas, count: u32) -> UVec2 {
    let size = canvas.size.as_vec2();
    let finest =
        (size.min_element() / (9.0 * (count as f32).cbrt())).clamp(2.0, 3.0) + f32::from(!canvas.effects);
    let cell = (size.element_product() / MOST_CELLS).sqrt().max(finest);
    (size / cell).ceil().as_uvec2()
}

impl View {
    pub fn new(gpu: &Gpu, settings: &Settings, framing: Framing) -> Self {
        Self {
            camera: Camera::new(framing.pose, framing.spans()),
            style: Style::of(settings),
            look: Uniform::new(gpu, "look", Look::default()),
            trail_head: 0,
            drawn_time: 0.0,
            picture: None,
            framing,
        }
    }

    pub fn has_trails(&self, simulation: &Simulation) -> bool {
        !self.style.is_plain && simulation.bodies.count() <= rich::MOST_TRAILS
    }

    pub fn fit(&mut self, simulation: &Simulation, canvas: Canvas) {
        match (&mut self.picture, self.style.is_plain) {
            (Some(Picture::Plain(plain)), true) if plain.format == canvas.format => {}
            (Some(Picture::Rich(rich)), false) => rich.fit(simulation, &self.look, canvas),
            (picture, true) => {
                *picture = Some(Picture::Plain(Plain::new(&simulation.gpu, &self.look, canvas.format)))
            }
            (picture, false) => {
                *picture = Some(Picture::Rich(Box::new(Rich::new(simulation, &self.look, canvas))))
            }
        }
    }

    pub fn draw(&mut self, recorder: &mut Recorder, simulation: &Simulation, frame: &Frame, anchor: Anchor) {
        self.fit(simulation, frame.canvas);
        self.trail_head +=
            u32::from(std::mem::replace(&mut self.drawn_time, simulation.run.time) != simulation.run.time);
        self.look.set(self.look(simulation, frame, anchor));
        match self.picture.as_ref().expect("fitting makes a picture") {
            Picture::Rich(rich) => rich.draw(recorder, simulation, frame, self.look.get()),
            Picture::Plain(plain) => plain.draw(recorder, &simulation.bodies, frame, anchor),
        }
    }
}
