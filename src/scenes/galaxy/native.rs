//! The galaxy for the command line and the tests, which can wait for an answer. The page sends commands.

use std::any::Any;

use freefall_model::scenes::galaxy::Reply;
use freefall_model::scenes::galaxy::files::Snapshot;
use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::rotation::Ring;
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::settings::Settings;

use super::backend::Origin;
use super::on_gpu::OnGpu;
use super::scene::Galaxy;
use super::simulation::Simulation;
use super::{on_cpu, on_gpu};
use crate::host::Host;

impl Galaxy {
    /// On the GPU if the host has one.
    pub fn new(host: &Host, settings: &Settings, initial: InitialConditions) -> Self {
        let start = if host.gpu.is_some() { on_gpu::start } else { on_cpu::start };
        Self::start(start, host, settings, initial, Origin::Bodies)
    }

    pub fn run(&self) -> &Run {
        self.backend.run()
    }

    /// The last to have arrived.
    pub fn ledger(&self) -> Option<Ledger> {
        self.backend.figures().ledger.copied()
    }

    pub fn history(&self) -> &[(f64, Ledger)] {
        self.backend.figures().history
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let reply = Reply::default();
        self.backend.take_snapshot(reply.clone());
        self.collect();
        reply.take().expect("a prepared engine has answered")
    }

    pub fn measure_rotation(&mut self) -> &[Ring] {
        self.backend.measure_rotation();
        self.collect();
        self.backend.figures().rings
    }

    fn collect(&mut self) {
        self.backend.wait();
        self.backend.poll();
    }

    /// Panics on the CPU.
    pub fn gpu_simulation(&mut self) -> &mut Simulation {
        let backend = (self.backend.as_mut() as &mut dyn Any).downcast_mut::<OnGpu>();
        &mut backend.expect("the galaxy runs on the GPU").simulation
    }
}
