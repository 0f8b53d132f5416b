//! The liquid's kernels on each engine.

pub mod gpu;

pub use gpu::OnGpu;
