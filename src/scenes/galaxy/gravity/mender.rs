//! Keeps the shape's cells even between swaps. shaders/galaxy/tree/mend.wgsl describes the method.

use freefall_model::scenes::galaxy::physics::Physics;
use glam::Vec4;

use super::TreeLayout;
use crate::gpu::{Buffer, Gpu, Kernel, Recorder, Uniform};
use crate::scenes::galaxy::bodies::Bodies;
use crate::shaders::galaxy::tree::{mend, sample};

pub struct Mender {
    pick: Kernel,
    tally_root: Kernel,
    move_planes: Kernel,
    descend: Kernel,
    scouts: Buffer<Vec4>,
    shifts: Buffer<Vec4>,
    _tallies: Buffer<[u32; 64]>,
}

impl Mender {
    pub fn new(
        gpu: &Gpu,
        physics: &Uniform<Physics>,
        tree: &Uniform<TreeLayout>,
        bodies: &Bodies,
        forks: &Buffer<u32>,
    ) -> Self {
        let TreeLayout { cells, scouts, .. } = *tree.get();
        let scouts = Buffer::new(gpu, "scouts", scouts as usize);
        let tallies = Buffer::new(gpu, "tallies", cells as usize);
        let shifts = Buffer::new(gpu, "shifts", cells as usize);
        let mend = mend::Bindings { tree, forks, scouts: &scouts, tallies: &tallies, shifts: &shifts };
        Self {
            pick: sample::Bindings { physics, positions: &bodies.positions, picked: &scouts }.pick(gpu),
            tally_root: mend.tally_root(gpu),
            move_planes: mend.move_planes(gpu),
            descend: mend.descend(gpu),
            scouts,
            shifts,
            _tallies: tallies,
        }
    }

    /// `depth` is that of the shape.
    pub fn mend(&self, recorder: &mut Recorder, depth: u32) {
        let (scouts, forks) = (self.scouts.len() as u32, self.shifts.len() as u32 - 1);
        for level in 0..depth {
            if level == 0 {
                recorder.run(&self.pick, scouts);
            }
            recorder.run(if level == 0 { &self.tally_root } else { &self.descend }, scouts);
            recorder.dispatch(&self.move_planes, forks);
        }
    }
}
