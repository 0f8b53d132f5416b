//! A compute shader together with the resources it works on.

use glam::UVec2;

use super::binding::{Bound, Numbered};
use super::pipeline::Stages;
use super::{Gpu, Shader};

pub struct Kernel {
    pub(super) bound: Bound,
    pub(super) workgroup_size: UVec2,
}

impl Kernel {
    /// Called by the methods of [`crate::shaders`].
    pub fn new(
        gpu: &Gpu,
        shader: &Shader,
        entry: &'static str,
        size: [u32; 2],
        bindings: &[Numbered],
    ) -> Self {
        let bound = Bound::new(gpu, gpu.slot(shader, entry, Stages::Compute(entry)), bindings);
        Self { bound, workgroup_size: size.into() }
    }

    /// For a [`Shader::is_on_demand`], which starts to compile when this is first asked.
    pub fn is_ready(&self) -> bool {
        self.bound.is_ready()
    }
}
