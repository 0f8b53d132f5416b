//! The sparks' kernels on each engine.

mod gpu;

pub use gpu::OnGpu;
