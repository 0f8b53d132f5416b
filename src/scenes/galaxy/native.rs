//! The galaxy for the command line and the tests, which can wait for an answer. The page sends commands.

use std::any::Any;
use std::ops::Range;

use freefall_model::scenes::galaxy::Reply;
use freefall_model::scenes::galaxy::files::Snapshot;
use freefall_model::scenes::galaxy::ledger::Ledger;
use freefall_model::scenes::galaxy::models::InitialConditions;
use freefall_model::scenes::galaxy::run::Run;
use freefall_model::scenes::galaxy::survey::{Plan, Survey};
use freefall_model::settings::Settings;

use super::backend::Origin;
use super::on_gpu::OnGpu;
use super::scene::Galaxy;
use super::simulation::Simulation;
use super::{on_cpu, on_gpu};
use crate::host::Host;

/// More bodies than this are sampled.
const MOST_SURVEYED: u32 = 1 << 17;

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
        self.fetch(None)
    }

    /// `settings` are those that are running.
    pub fn survey(&mut self, settings: &Settings) -> Survey {
        let plan = Plan::new(settings, self.view.framing.extent, MOST_SURVEYED);
        Survey::new(&plan, self.fetch(Some(plan.ids())))
    }

    fn fetch(&mut self, sample: Option<Vec<Range<u32>>>) -> Snapshot {
        let reply = Reply::default();
        self.backend.take_snapshot(sample, reply.clone());
        self.backend.wait();
        self.backend.poll();
        reply.take().expect("a prepared engine has answered")
    }

    /// Panics on the CPU.
    pub fn gpu_simulation(&mut self) -> &mut Simulation {
        let backend = (self.backend.as_mut() as &mut dyn Any).downcast_mut::<OnGpu>();
        &mut backend.expect("the galaxy runs on the GPU").simulation
    }
}
