//! A thin layer over wgpu: typed buffers that free themselves, one-line kernels, and readbacks
//! that never block. It asks for WebGPU's default limits and no optional feature.

mod buffer;
mod kernel;
mod painter;
mod readback;
mod recorder;
mod shader;
mod texture;
mod timer;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub use buffer::{Buffer, Uniform};
pub use kernel::{Binding, Kernel, Unused};
pub use painter::{Blend, Painter, Paints};
pub use readback::Readback;
pub use recorder::Recorder;
pub use shader::{Layout, Shader};
pub use texture::Texture;
pub use timer::Timer;

/// The largest storage binding under WebGPU's default limits.
pub const MAX_BINDING_BYTES: usize = 128 << 20;

#[derive(Debug)]
pub enum OpenError {
    NoAdapter(String),
    NoDevice(String),
}

impl std::fmt::Display for OpenError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            OpenError::NoAdapter(detail) => write!(out, "no GPU adapter was found ({detail})"),
            OpenError::NoDevice(detail) => write!(out, "the GPU refused to start ({detail})"),
        }
    }
}

/// A shared handle to the device.
#[derive(Clone)]
pub struct Gpu(Rc<Shared>);

pub struct Shared {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: wgpu::AdapterInfo,
    /// Present when opened for a benchmark.
    pub timer: Option<Timer>,
    /// Bilinear, clamped at the edges.
    pub sampler: wgpu::Sampler,
    allocated_bytes: Cell<u64>,
    // Compiling takes far longer than a frame, so restarts and resizes reuse pipelines.
    kernels: RefCell<BTreeMap<String, wgpu::ComputePipeline>>,
    painters: RefCell<BTreeMap<String, wgpu::RenderPipeline>>,
}

impl std::ops::Deref for Gpu {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Gpu {
    pub fn instance() -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle())
    }

    /// Opens the fastest adapter. `timed` adds timestamp queries, which only benchmarks need.
    pub async fn open(instance: &wgpu::Instance, timed: bool) -> Result<Self, OpenError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = instance
            .request_adapter(&options)
            .await
            .map_err(|error| OpenError::NoAdapter(error.to_string()))?;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: if timed { wgpu::Features::TIMESTAMP_QUERY } else { wgpu::Features::empty() },
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| OpenError::NoDevice(error.to_string()))?;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Ok(Self(Rc::new(Shared {
            timer: timed.then(|| Timer::new(&device)),
            info: adapter.get_info(),
            adapter,
            device,
            queue,
            sampler,
            allocated_bytes: Cell::new(0),
            kernels: RefCell::default(),
            painters: RefCell::default(),
        })))
    }

    /// The size of all live buffers and textures.
    pub fn allocated_bytes(&self) -> u64 {
        self.allocated_bytes.get()
    }

    /// Lets finished readbacks be noticed. A browser does this by itself.
    pub fn poll(&self) {
        // Polling fails only on a lost device, which its own callback reports.
        let _ = self.device.poll(wgpu::PollType::Poll);
    }

    /// Blocks until all submitted work is done.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU stopped answering");
    }
}

/// Counts towards [`Gpu::allocated_bytes`] for as long as it lives.
struct Allocation {
    gpu: Gpu,
    bytes: u64,
}

impl Allocation {
    fn new(gpu: &Gpu, bytes: u64) -> Self {
        gpu.allocated_bytes.update(|total| total + bytes);
        Self { gpu: gpu.clone(), bytes }
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        self.gpu.allocated_bytes.update(|total| total - self.bytes);
    }
}
