//! Draws the bodies straight from the GPU's buffers.

mod glow;
mod plain;
mod rich;

pub use rich::Sprite;

use self::plain::Plain;
use self::rich::Rich;
use super::Shot;
use crate::gpu::{Gpu, Uniform};
use crate::render::orrery::Sheet;
use crate::render::orrery::gpu::Orrery;
use crate::render::{Canvas, Frame};
use crate::scenes::galaxy::simulation::Simulation;
use crate::scenes::galaxy::view::{Look, Style};

enum Bodies {
    Rich(Box<Rich>),
    Plain(Plain),
}

pub struct Picture {
    pub look: Uniform<Look>,
    /// What could not be painted yet needs another frame, even while the clock is stopped.
    pub is_incomplete: bool,
    bodies: Option<Bodies>,
    orrery: Option<Orrery>,
}

impl Picture {
    pub fn new(gpu: &Gpu) -> Self {
        let look = Uniform::new(gpu, "look", Look::default());
        Self { look, is_incomplete: false, bodies: None, orrery: None }
    }

    pub fn fit(&mut self, simulation: &Simulation, canvas: Canvas, style: &Style) {
        match (&mut self.bodies, style.is_plain) {
            (Some(Bodies::Plain(plain)), true) if plain.format == canvas.format => {}
            (Some(Bodies::Rich(rich)), false) => rich.fit(simulation, &self.look, canvas),
            (bodies, true) => {
                *bodies = Some(Bodies::Plain(Plain::new(&simulation.gpu, &self.look, canvas.format)))
            }
            (bodies, false) => {
                *bodies = Some(Bodies::Rich(Box::new(Rich::new(simulation, &self.look, canvas))))
            }
        }
    }

    pub fn draw(&mut self, simulation: &Simulation, frame: &Frame, shot: &Shot) {
        let (gpu, format) = (&simulation.gpu, frame.canvas.format);
        self.fit(simulation, frame.canvas, &shot.style);
        self.look.set(shot.look);
        let mut recorder = gpu.record();
        match self.bodies.as_ref().expect("fitting makes a picture") {
            Bodies::Rich(rich) => rich.draw(&mut recorder, simulation, frame, &shot.look),
            Bodies::Plain(plain) => plain.draw(&mut recorder, &simulation.bodies, frame, &shot.look),
        }
        if !shot.orrery.is_empty() {
            let orrery = self.orrery.take().filter(|orrery| orrery.format == format);
            let orrery = orrery.unwrap_or_else(|| Orrery::new(gpu, format));
            self.orrery.insert(orrery).paint(
                &mut recorder,
                frame.target,
                Sheet::new(shot.look.size, shot.look.density),
                &shot.orrery,
            );
        }
        self.is_incomplete = !shot.orrery.is_empty() && gpu.is_compiling_on_demand();
        recorder.submit();
    }
}
