//! Keeps the tree's shape fresh: a sample goes to the builder, and its answer is swapped in.
//! One job is under way at a time, and no step waits for it.

use freefall_tree::{Builder, Job};
use glam::Vec4;

use super::TreeLayout;
use crate::gpu::{Buffer, Gpu, Kernel, Readback, Recorder, Uniform};
use crate::scene::Host;
use crate::scenes::galaxy::bodies::Bodies;
use crate::scenes::galaxy::physics::Physics;
use crate::shaders::galaxy::tree::sample;

/// Density changes little in this many steps, so an earlier shape would only cost battery.
const STEPS_OF_REST: u32 = 8;

#[derive(Clone, Copy)]
enum Phase {
    Resting { steps_left: u32 },
    Sampling,
    Building,
}

pub struct Shapes {
    pub shape: Buffer<u32>,
    pub received: u64,
    gpu: Gpu,
    builder: Box<dyn Builder>,
    cells: u32,
    phase: Phase,
    pick: Kernel,
    sample: Buffer<Vec4>,
    readback: Readback<Vec4>,
}

impl Shapes {
    pub fn new(
        host: &Host,
        physics: &Uniform<Physics>,
        layout: &Uniform<TreeLayout>,
        bodies: &Bodies,
    ) -> Self {
        let gpu = host.gpu();
        let TreeLayout { cells, sample_size, .. } = *layout.get();
        let sample = Buffer::new(gpu, "tree sample", sample_size as usize);
        Self {
            shape: Buffer::new(gpu, "tree shape", freefall_tree::Layout { cells }.words() as usize),
            received: 0,
            gpu: gpu.clone(),
            builder: (host.tree_builder)(),
            cells,
            phase: Phase::Resting { steps_left: 0 },
            pick: sample::Bindings { physics, tree: layout, positions: &bodies.positions, picked: &sample }
                .pick(gpu),
            readback: Readback::new(gpu, sample.len()),
            sample,
        }
    }

    /// Call once at the start of each step.
    pub fn advance(&mut self, recorder: &mut Recorder) {
        match self.phase {
            Phase::Resting { steps_left: 0 } => {
                recorder.stage("snapshot");
                recorder.run(&self.pick, self.sample.len() as u32);
                self.readback.request(recorder, &self.sample);
                self.phase = Phase::Sampling;
            }
            Phase::Resting { steps_left } => self.phase = Phase::Resting { steps_left: steps_left - 1 },
            Phase::Sampling => self.send_sample(),
            Phase::Building => {
                if let Some(shape) = self.builder.finish() {
                    recorder.stage("swap");
                    recorder.upload(&shape, &self.shape);
                    self.received += 1;
                    self.phase = Phase::Resting { steps_left: STEPS_OF_REST };
                }
            }
        }
    }

    fn send_sample(&mut self) {
        self.gpu.poll();
        #[cfg(not(target_arch = "wasm32"))]
        if self.builder.is_lockstep() {
            self.gpu.wait();
        }
        if let Some(sample) = self.readback.take() {
            self.builder.start(Job { sample: bytemuck::cast_slice(&sample).to_vec(), cells: self.cells });
            self.phase = Phase::Building;
        } else if self.readback.is_idle() {
            // The copy failed.
            self.phase = Phase::Resting { steps_left: STEPS_OF_REST };
        }
    }
}
