//! The sparks' kernels as orders to the CPU's solver.

use freefall_cpu::sparks::{self, Sparks};
use freefall_model::checkpoint::{Capture, Tag};
use freefall_model::scenes::fluid::sparks::{Kernels, Order};

use crate::cpu::Remote;
use crate::host::Host;

pub struct OnCpu {
    pub remote: Remote<Sparks>,
    /// Changes whenever a new state has come.
    pub revision: u64,
}

impl OnCpu {
    pub fn of(sim: &dyn Kernels) -> &Self {
        sim.downcast().expect("the sparks are on the CPU")
    }

    pub fn new(host: &Host, count: u32) -> Self {
        Self { remote: Remote::new(host, "sparks", Sparks::new(count)), revision: 0 }
    }
}

impl Kernels for OnCpu {
    fn is_ready(&self) -> bool {
        true
    }

    fn room(&self) -> u32 {
        self.remote.room()
    }

    fn pending(&self) -> u32 {
        self.remote.pending() as u32
    }

    fn poll(&mut self) {
        self.revision += u64::from(self.remote.poll());
    }

    fn run(&mut self, order: Order) {
        self.remote.order(sparks::Order::Run(Box::new(order)));
    }

    fn write(&mut self, bytes: &[u8]) {
        self.remote.order(sparks::Order::Write(bytemuck::pod_collect_to_vec(bytes)));
    }

    fn save(&self, capture: &mut Capture, tag: Tag) {
        self.remote.capture(capture, tag, |state| bytemuck::cast_slice(&state.sparks).to_vec());
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read(&self) -> Vec<freefall_model::scenes::fluid::sparks::Spark> {
        self.remote.state().sparks.clone()
    }
}
