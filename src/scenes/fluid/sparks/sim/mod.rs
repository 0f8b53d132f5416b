//! The sparks' kernels on each engine.

mod cpu;
mod gpu;

pub use cpu::OnCpu;
pub use gpu::OnGpu;
