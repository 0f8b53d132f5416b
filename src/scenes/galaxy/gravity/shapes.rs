//! Keeps the tree's shape fresh: a sample goes to the builder, and its answer is swapped in.
//! One job is under way at a time, and no step waits for it.

use std::sync::Arc;

use freefall_model::scenes::galaxy::physics::Physics;
use freefall_model::scenes::galaxy::saved::{STEPS_OF_REST, SavedTree, ShapeProgress};
use freefall_model::worker::{Job, Worker};
use freefall_tree::Layout;
use glam::Vec4;

use crate::gpu::{Buffer, Gpu, Kernel, Readback, Recorder, Uniform};
use crate::host::Host;
use crate::scenes::galaxy::bodies::Bodies;
use crate::shaders::galaxy::tree::sample;

/// No builder that runs in lockstep takes more steps.
const LONGEST_WAIT: u32 = 64;

#[derive(Clone, Copy)]
enum Phase {
    Resting { steps_left: u32 },
    Sampling,
    Building { steps_waited: u32 },
}

pub struct Shapes {
    pub shape: Buffer<u32>,
    pub sample: Buffer<Vec4>,
    pub received: u64,
    /// The most forks on the way to any cell.
    pub depth: u32,
    /// From a swap until the next evaluation.
    pub is_new: bool,
    gpu: Gpu,
    builder: Box<dyn Worker>,
    cells: u32,
    phase: Phase,
    pick: Kernel,
    readback: Readback<Vec4>,
}

impl Shapes {
    pub fn new(host: &Host, physics: &Uniform<Physics>, bodies: &Bodies) -> Self {
        let gpu = host.gpu();
        let Layout { cells } = Layout::for_bodies(bodies.count());
        let sample = Buffer::new(gpu, "tree sample", Layout::sample_size(bodies.count()) as usize);
        Self {
            shape: Buffer::new(gpu, "tree shape", Layout { cells }.words() as usize),
            received: 0,
            depth: 0,
            is_new: false,
            gpu: gpu.clone(),
            builder: (host.spawn_worker)("tree"),
            cells,
            phase: Phase::Resting { steps_left: 0 },
            pick: sample::Bindings { physics, positions: &bodies.positions, picked: &sample }.pick(gpu),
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
            Phase::Building { steps_waited } => self.await_shape(recorder, steps_waited),
        }
    }

    fn await_shape(&mut self, recorder: &mut Recorder, steps_waited: u32) {
        self.phase = Phase::Building { steps_waited: steps_waited.saturating_add(1) };
        if let Some(shape) = self.builder.finish() {
            recorder.stage("swap");
            recorder.upload(&shape, &self.shape);
            self.depth = Layout::depth(&shape);
            self.received += 1;
            self.is_new = true;
            self.phase = Phase::Resting { steps_left: STEPS_OF_REST };
        }
    }

    pub fn progress(&self) -> ShapeProgress {
        let (phase, steps) = match self.phase {
            Phase::Resting { steps_left } => (0, steps_left),
            Phase::Sampling => (1, 0),
            Phase::Building { steps_waited } => (2, steps_waited),
        };
        ShapeProgress { received: self.received, phase, steps }
    }

    /// A shape that was on its way is asked for again, so that it is swapped in on the same step.
    pub fn restore(&mut self, saved: &SavedTree) {
        let ShapeProgress { received, phase, steps } = saved.progress;
        self.received = received;
        self.depth = Layout::depth(&saved.shape);
        self.shape.write(0, &saved.shape);
        self.sample.write_bytes(saved.sample);
        let mut recorder = self.gpu.record();
        match phase {
            0 => self.phase = Phase::Resting { steps_left: steps },
            1 => {
                self.readback.request(&mut recorder, &self.sample);
                self.phase = Phase::Sampling;
            }
            _ => {
                self.start_building(saved.sample.to_vec());
                while let Phase::Building { steps_waited } = self.phase
                    && steps_waited < steps.min(LONGEST_WAIT)
                {
                    self.await_shape(&mut recorder, steps_waited);
                }
            }
        }
        recorder.submit();
    }

    fn start_building(&mut self, sample: Vec<u8>) {
        self.builder.start(Job {
            input: sample,
            argument: self.cells,
            function: Arc::new(freefall_tree::build),
        });
        self.phase = Phase::Building { steps_waited: 0 };
    }

    fn send_sample(&mut self) {
        self.gpu.poll();
        #[cfg(not(target_arch = "wasm32"))]
        if self.builder.is_lockstep() {
            self.gpu.wait();
        }
        if let Some(sample) = self.readback.take() {
            self.start_building(bytemuck::cast_slice(&sample).to_vec());
        } else if self.readback.is_idle() {
            // The copy failed.
            self.phase = Phase::Resting { steps_left: STEPS_OF_REST };
        }
    }
}
