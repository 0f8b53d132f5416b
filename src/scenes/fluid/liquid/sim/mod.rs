//! The liquid's kernels on each engine.

mod cpu;
pub mod gpu;

pub use cpu::OnCpu;
pub use gpu::OnGpu;
