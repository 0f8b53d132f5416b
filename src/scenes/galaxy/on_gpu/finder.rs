//! Asks the GPU which star was tapped, and how the followed one is doing.

use freefall_model::scenes::galaxy::body::{Body, Life};
use freefall_model::scenes::galaxy::params::MOST_BODIES;
use glam::{Vec2, Vec4};

use crate::gpu::{Buffer, Kernel, Readback, Uniform};
use crate::scenes::galaxy::bodies::Bodies;
use crate::scenes::galaxy::simulation::Simulation;
use crate::scenes::galaxy::view::Look;
use crate::shaders::galaxy::visit::pick;

pub struct Finder {
    tap: Uniform<Vec2>,
    /// Whether the tap has yet to be looked up.
    is_tap_waiting: bool,
    kernel: Kernel,
    best: Buffer<u32>,
    picked: Readback<u32>,
    /// A position, a velocity and a life.
    copy: Buffer<Vec4>,
    inspected: Readback<Vec4>,
    /// The id and the simulated time of the last copy asked for.
    asked: Option<(u32, f64)>,
}

impl Finder {
    pub fn new(simulation: &Simulation, look: &Uniform<Look>) -> Self {
        let Simulation { gpu, bodies, .. } = simulation;
        let (tap, best) = (Uniform::new(gpu, "tap", Vec2::ZERO), Buffer::new(gpu, "best pick", 1));
        let Bodies { positions, velocities, lives, .. } = bodies;
        Self {
            kernel: pick::Bindings { look, positions, velocities, lives, tap: &tap, best: &best }.pick(gpu),
            picked: Readback::new(gpu, 1),
            copy: Buffer::new(gpu, "followed body", 3),
            inspected: Readback::new(gpu, 3),
            asked: None,
            is_tap_waiting: false,
            tap,
            best,
        }
    }

    pub fn pick(&mut self, simulation: &Simulation, tap: Vec2) {
        self.tap.set(tap);
        self.is_tap_waiting = true;
        self.look_up_tap(simulation);
    }

    fn look_up_tap(&mut self, simulation: &Simulation) {
        if !self.is_tap_waiting || !self.kernel.is_ready() {
            return;
        }
        self.is_tap_waiting = false;
        let mut recorder = simulation.gpu.record();
        recorder.clear(&self.best);
        recorder.run(&self.kernel, simulation.bodies.count());
        self.picked.request(&mut recorder, &self.best);
        recorder.submit();
    }

    /// The answer to a pick, once: a star's id, or none if the tap fell on empty sky.
    pub fn take_pick(&mut self, simulation: &Simulation) -> Option<Option<u32>> {
        self.look_up_tap(simulation);
        self.picked.take().map(|claim| (claim[0] != 0).then_some(claim[0] % MOST_BODIES))
    }

    /// Returns news of the followed body if some has come, and sends for more if time has moved on.
    pub fn inspect(&mut self, simulation: &Simulation, followed: Option<u32>) -> Option<Body> {
        self.asked.take_if(|(asked, _)| Some(*asked) != followed);
        let id = followed?;
        let news = self.inspected.take().filter(|_| self.asked.is_some());
        if self.inspected.is_idle() && self.asked.replace((id, simulation.run.time)) != self.asked {
            let (bodies, mut recorder) = (&simulation.bodies, simulation.gpu.record());
            recorder.copy_element(&bodies.positions, id, &self.copy, 0);
            recorder.copy_element(&bodies.velocities, id, &self.copy, 1);
            recorder.copy_element(&bodies.lives, id, &self.copy, 2);
            self.inspected.request(&mut recorder, &self.copy);
            recorder.submit();
        }
        news.map(|rows| Body::unpack(rows[0], rows[1], bytemuck::cast::<_, Life>(rows[2])))
    }
}
