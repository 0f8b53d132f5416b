//! Independent particles that fall, bounce and flee the pointer. Lengths are CSS pixels, so that
//! a dense screen behaves like any other.

mod checkpoint;
mod draw;
mod picture;
pub mod sim;

use freefall_model::checkpoint::Capture;
use freefall_model::engine::{Engine, Interact, Readout, Save};
use freefall_model::input::{Input, Viewport};
use freefall_model::scenes::fluid::cursor::Cursor;
pub use freefall_model::scenes::fluid::sparks::{GRAVITY, Spark};
use freefall_model::scenes::fluid::sparks::{Kernels, Order, Pass, SparkStep};
use freefall_model::scenes::fluid::tools::Tool;
use freefall_model::scenes::fluid::{INFO, MOST_POINTERS, STEP, gravity, params, tool_in_hand};
use freefall_model::scenes::{Command, Status, fluid};
use freefall_model::settings::{Settings, common};
use glam::{Vec2, Vec4};
use picture::{CpuPicture, GpuPicture, Picture};
use sim::{OnCpu, OnGpu};

use crate::host::Host;
use crate::scene::Scene;

struct Pointer {
    id: i32,
    at: Vec2,
    /// Shift or the right button gives the opposite of the tool.
    is_opposite: bool,
}

enum Start {
    Scattered,
    /// From a checkpoint that was taken in an arena of this size.
    Restored {
        arena: Vec2,
    },
}

pub struct Sparks {
    pub sim: Box<dyn Kernels>,
    /// Gravity from a tilted device, which overrides the dial.
    pub sensed_gravity: Option<Vec2>,
    /// Overrides the link's tool.
    pub picked_tool: Option<Tool>,
    settings: Settings,
    picture: Box<dyn Picture>,
    viewport: Viewport,
    pointers: Vec<Pointer>,
    cursor: Cursor,
    /// Until the sparks have been placed.
    start: Option<Start>,
    /// Whether the solver is still placing them.
    is_awaited: bool,
    /// Those of the checkpoint that it started from, and those since.
    earlier_steps: u64,
    steps: u64,
}

/// The point of the screen that the sparks' positions start from.
fn origin(viewport: &Viewport) -> Vec2 {
    Vec2::new(viewport.clear_min.x, viewport.clear_max.y)
}

impl Sparks {
    pub fn on_gpu(host: &Host, settings: &Settings) -> Self {
        let sim = OnGpu::new(host.gpu(), settings.get(params::PARTICLES));
        Self::new(settings, Box::new(sim), Box::new(GpuPicture::default()))
    }

    pub fn on_cpu(host: &Host, settings: &Settings) -> Self {
        let sim = OnCpu::new(host, settings.get(params::PARTICLES));
        Self::new(settings, Box::new(sim), Box::new(CpuPicture::default()))
    }

    fn new(settings: &Settings, sim: Box<dyn Kernels>, picture: Box<dyn Picture>) -> Self {
        Self {
            sim,
            sensed_gravity: None,
            picked_tool: None,
            settings: settings.clone(),
            picture,
            viewport: Viewport::default(),
            cursor: Cursor::default(),
            pointers: Vec::new(),
            start: Some(Start::Scattered),
            is_awaited: false,
            earlier_steps: 0,
            steps: 0,
        }
    }

    /// `stretch` is how much the arena has just grown.
    fn run(&mut self, pass: Pass, stretch: Vec2) {
        let pulls = tool_in_hand(&self.settings, self.picked_tool) == Tool::Pull;
        let mut pushes = [Vec4::ZERO; MOST_POINTERS];
        for (push, pointer) in pushes.iter_mut().zip(&self.pointers) {
            let place = (pointer.at - origin(&self.viewport)) * Vec2::new(1.0, -1.0);
            *push = place.extend(if pulls == pointer.is_opposite { 1.0 } else { -1.0 }).extend(0.0);
        }
        let rules = SparkStep {
            arena: self.viewport.clear_size(),
            stretch,
            gravity: GRAVITY * gravity(&self.settings, self.sensed_gravity),
            duration: STEP,
            push: self.settings.get(params::PUSH) as f32,
            pointers: self.pointers.len().min(MOST_POINTERS) as u32,
            seed: self.settings.get(common::SEED),
        };
        self.sim.run(Order { pass, rules, pointers: pushes });
    }

    /// Stretches the sparks from an arena of this size into the present one.
    fn refit_from(&mut self, arena: Vec2) {
        if arena != self.viewport.clear_size() {
            self.run(Pass::Refit, self.viewport.clear_size() / arena);
        }
    }

    fn point(&mut self, id: i32, at: Vec2, secondary: Option<bool>) {
        match self.pointers.iter_mut().find(|pointer| pointer.id == id) {
            Some(held) => *held = Pointer { id, at, is_opposite: secondary.unwrap_or(held.is_opposite) },
            None => self.pointers.push(Pointer { id, at, is_opposite: secondary.unwrap_or(false) }),
        }
    }
}

impl Scene for Sparks {
    fn saver(&mut self) -> Option<&mut dyn Save> {
        Some(self)
    }
}

impl Engine for Sparks {
    fn prepare(&mut self) -> Option<f32> {
        if !self.sim.is_ready() {
            return Some(0.0);
        }
        if !self.is_awaited {
            match self.start.take().unwrap_or(Start::Scattered) {
                Start::Scattered => self.run(Pass::Scatter, Vec2::ONE),
                Start::Restored { arena } => self.refit_from(arena),
            }
        }
        self.sim.poll();
        self.is_awaited = self.sim.pending() > 0;
        self.is_awaited.then_some(1.0)
    }

    fn configure(&mut self, settings: &Settings) {
        self.settings = settings.clone();
    }

    fn step(&mut self) {
        self.run(Pass::Advance, Vec2::ONE);
        self.steps += 1;
    }

    fn room(&self) -> u32 {
        self.sim.room()
    }

    fn is_behind(&self) -> bool {
        self.sim.pending() > 0
    }

    fn time(&self) -> f64 {
        (self.earlier_steps + self.steps) as f64 / INFO.steps_per_second
    }

    fn poll(&mut self) {
        self.sim.poll();
    }

    fn readouts(&self) -> Vec<(&'static str, Readout)> {
        vec![("particles", Readout::Count(self.settings.get(params::PARTICLES).into()))]
    }
}

impl Save for Sparks {
    fn checkpoint(&mut self, capture: &mut Capture) {
        self.save_state(capture);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn write_csv(&mut self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        super::write_table(out, self.sim.read().iter().map(|spark| [spark.position, spark.velocity]))
    }
}

impl Interact for Sparks {
    fn resize(&mut self, viewport: &Viewport) {
        let arena = std::mem::replace(&mut self.viewport, *viewport).clear_size();
        if self.start.is_none() {
            self.refit_from(arena);
        }
    }

    fn input(&mut self, input: &Input) -> bool {
        match self.cursor.follow(input, &self.viewport).unwrap_or_else(|| input.clone()) {
            Input::Press { pointer, at, secondary } => self.point(pointer, at, Some(secondary)),
            Input::Move { pointer, at } => self.point(pointer, at, None),
            Input::Release { pointer } => self.pointers.retain(|held| held.id != pointer),
            Input::Blur => self.pointers.clear(),
            _ => {}
        }
        false
    }

    fn command(&mut self, command: Command) -> bool {
        match command {
            Command::Fluid(fluid::Command::Pick(tool)) => self.picked_tool = tool,
            Command::Fluid(fluid::Command::SenseGravity(gravity)) => self.sensed_gravity = gravity,
            _ => {}
        }
        false
    }

    fn status(&self) -> Status<'_> {
        Status::Sparks
    }
}
