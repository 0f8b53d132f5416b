//! The galaxy on the GPU, where its bodies stay from their seeding to their picture.

mod checkpoint;
mod finder;

use std::ops::Range;

use freefall_model::checkpoint::Capture;
use freefall_model::scenes::galaxy::Reply;
use freefall_model::scenes::galaxy::body::Body;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rules::Rules;
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::settings::Settings;
use glam::Vec2;

use self::finder::Finder;
use super::backend::{Backend, Figures, Origin};
use super::pictures::Shot;
use super::pictures::gpu::Picture;
use super::simulation::Simulation;
use super::snapshot::SnapshotRequest;
use super::view::{Moment, Style};
use crate::host::Host;
use crate::render::{Canvas, Frame};

pub struct OnGpu {
    pub simulation: Simulation,
    finder: Finder,
    picture: Picture,
    /// On their way to the page.
    snapshots: Vec<(SnapshotRequest, Reply)>,
}

pub fn start(
    host: &Host,
    settings: &Settings,
    initial: InitialConditions,
    origin: Origin,
) -> Box<dyn Backend> {
    let mut simulation = Simulation::new(host, &Rules::of(settings), initial);
    match origin {
        Origin::Preset => simulation.share_seeding(host, settings),
        Origin::Bodies => {}
        Origin::Saved(saved) => simulation.restore(saved),
    }
    let picture = Picture::new(host.gpu());
    Box::new(OnGpu {
        finder: Finder::new(&simulation, &picture.look),
        snapshots: Vec::new(),
        picture,
        simulation,
    })
}

impl Backend for OnGpu {
    fn run(&self) -> &Run {
        &self.simulation.run
    }

    fn prepare(&mut self) -> Option<f32> {
        self.simulation.prepare()
    }

    fn configure(&mut self, rules: &Rules) {
        self.simulation.configure(rules);
    }

    fn step(&mut self) {
        self.simulation.step();
    }

    fn poll(&mut self) {
        self.simulation.poll();
        for (request, reply) in self.snapshots.extract_if(.., |(request, _)| !request.is_pending()) {
            reply.set(request.finish());
        }
    }

    fn refresh(&mut self) {
        self.simulation.refresh();
    }

    fn figures(&self) -> Figures<'_> {
        let Simulation { energy, solver, .. } = &self.simulation;
        Figures { ledger: energy.latest.as_ref(), history: &energy.history, tree_swaps: solver.swaps() }
    }

    fn take_snapshot(&mut self, sample: Option<Vec<Range<u32>>>, reply: Reply) {
        if self.simulation.is_ready() {
            self.snapshots.push((SnapshotRequest::new(&mut self.simulation, sample), reply));
        }
    }

    fn save(&mut self, capture: &mut Capture) {
        checkpoint::save(&self.simulation, capture);
    }

    fn pick(&mut self, tap: Vec2) {
        self.finder.pick(&self.simulation, tap);
    }

    fn take_pick(&mut self) -> Option<Option<u32>> {
        self.finder.take_pick(&self.simulation)
    }

    fn inspect(&mut self, followed: Option<u32>) -> Option<Body> {
        self.finder.inspect(&self.simulation, followed.filter(|_| self.simulation.is_ready()))
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn wait(&mut self) {
        self.simulation.gpu.wait();
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn positions(&mut self) -> Vec<glam::Vec4> {
        self.simulation.bodies.positions.read()
    }

    /// The shaders step each body back along its velocity.
    fn advance_picture(&mut self, blend: f32, _elapsed: f32) -> Moment {
        let Simulation { run, physics, .. } = &self.simulation;
        let steps_back = if run.steps > 0 { 1.0 - blend } else { 0.0 };
        Moment {
            steps: run.steps as f64 + f64::from(blend),
            time: run.time,
            rewind: physics.get().dt * run.rules.substeps as f32 * steps_back,
        }
    }

    fn is_animating(&self) -> bool {
        self.picture.is_incomplete
    }

    fn fit(&mut self, canvas: Canvas, style: &Style) {
        self.picture.fit(&self.simulation, canvas, style);
    }

    fn draw(&mut self, frame: &Frame, shot: &Shot) {
        self.picture.draw(&self.simulation, frame, shot);
    }
}
