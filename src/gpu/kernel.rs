//! A compute shader together with the resources it works on.

use super::binding::Bound;
use super::pipeline::Stages;
use super::{Binding, Gpu, Shader};

pub struct Kernel(pub(super) Bound);

impl Kernel {
    pub fn new(gpu: &Gpu, shader: &Shader, entry: &'static str, bindings: &[&dyn Binding]) -> Self {
        Self(Bound::new(gpu, gpu.slot(shader, entry, Stages::Compute(entry)), bindings))
    }

    /// For a [`Shader::on_demand`], which starts to compile when this is first asked.
    pub fn is_ready(&self) -> bool {
        self.0.is_ready()
    }
}
