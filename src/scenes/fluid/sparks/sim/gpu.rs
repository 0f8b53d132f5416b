//! The sparks' kernels as compute shaders.

use freefall_model::checkpoint::{Capture, Tag};
use freefall_model::scenes::fluid::MOST_POINTERS;
use freefall_model::scenes::fluid::sparks::{Kernels, Order, Pass, Spark, SparkStep};
use glam::Vec4;

use crate::gpu::{Buffer, Gpu, Kernel, Uniform};
use crate::shaders::fluid::sparks::motion;

pub struct OnGpu {
    pub sparks: Buffer<Spark>,
    rules: Uniform<SparkStep>,
    pointers: Uniform<[Vec4; MOST_POINTERS]>,
    scatter: Kernel,
    advance: Kernel,
    refit: Kernel,
}

impl OnGpu {
    pub fn of(sim: &dyn Kernels) -> &Self {
        sim.downcast().expect("the sparks are on the GPU")
    }

    pub fn new(gpu: &Gpu, count: u32) -> Self {
        let sparks = Buffer::new(gpu, "sparks", count as usize);
        let rules = Uniform::new(gpu, "spark rules", SparkStep::default());
        let pointers = Uniform::new(gpu, "spark pointers", [Vec4::ZERO; MOST_POINTERS]);
        let motion = motion::Bindings { rules: &rules, sparks: &sparks, pointers: &pointers };
        Self {
            scatter: motion.scatter(gpu),
            advance: motion.advance(gpu),
            refit: motion.refit(gpu),
            sparks,
            rules,
            pointers,
        }
    }
}

impl Kernels for OnGpu {
    fn is_ready(&self) -> bool {
        !self.sparks.gpu().is_compiling()
    }

    fn room(&self) -> u32 {
        u32::MAX
    }

    fn pending(&self) -> u32 {
        0
    }

    fn poll(&mut self) {}

    fn run(&mut self, order: Order) {
        self.rules.set(order.rules);
        self.pointers.set(order.pointers);
        let (stage, kernel) = match order.pass {
            Pass::Scatter => ("scatter", &self.scatter),
            Pass::Refit => ("refit", &self.refit),
            Pass::Advance => ("compute", &self.advance),
        };
        let mut recorder = self.sparks.gpu().record();
        recorder.stage(stage);
        recorder.run(kernel, self.sparks.len() as u32);
        recorder.submit();
    }

    fn write(&mut self, bytes: &[u8]) {
        self.sparks.write_bytes(bytes);
    }

    fn save(&self, capture: &mut Capture, tag: Tag) {
        self.sparks.save(capture, tag);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn read(&self) -> Vec<Spark> {
        self.sparks.read()
    }
}
