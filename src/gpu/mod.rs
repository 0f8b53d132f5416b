//! A thin layer over wgpu: typed buffers that free themselves, one-line kernels, and readbacks
//! that never block. It keeps within the limits of WebGPU's compatibility mode, and asks for no optional feature.

mod binding;
mod buffer;
mod capture;
mod kernel;
mod painter;
mod pipeline;
mod readback;
mod recorder;
mod shader;
mod texture;
mod timer;

use std::cell::Cell;
use std::rc::Rc;

pub use binding::{Binding, Resource};
pub use buffer::{Buffer, Uniform};
pub use kernel::Kernel;
pub use painter::{Blend, Painter, Paints, VertexLayouts};
use pipeline::Pipelines;
pub use pipeline::{Compiler, Defect, Delivery, Pipeline, Recipe};
pub use readback::{Pause, Readback};
pub use recorder::Recorder;
pub use shader::Shader;
pub use texture::Texture;
pub use timer::Timer;

const MOST_INVOCATIONS: u32 = 128;

/// Compatibility mode's, natively too, so that every test runs within them. A browser raises each to its own default.
fn limits() -> wgpu::Limits {
    // The command line draws larger pictures.
    let texture_side = if cfg!(target_arch = "wasm32") { 4096 } else { 8192 };
    wgpu::Limits {
        max_texture_dimension_1d: 4096,
        max_texture_dimension_2d: texture_side,
        max_storage_buffers_in_vertex_stage: 0,
        max_storage_buffers_in_fragment_stage: 4,
        max_storage_textures_in_vertex_stage: 0,
        max_storage_textures_in_fragment_stage: 0,
        max_uniform_buffer_binding_size: 16 << 10,
        max_inter_stage_shader_variables: 15,
        max_color_attachments: 4,
        max_compute_invocations_per_workgroup: MOST_INVOCATIONS,
        max_compute_workgroup_size_x: MOST_INVOCATIONS,
        max_compute_workgroup_size_y: MOST_INVOCATIONS,
        ..Default::default()
    }
}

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
    pipelines: Pipelines,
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
    pub async fn open(instance: &wgpu::Instance, timed: bool, compiler: Compiler) -> Result<Self, OpenError> {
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
            required_limits: limits(),
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| OpenError::NoDevice(error.to_string()))?;
        Ok(Self::new(adapter, device, queue, compiler))
    }

    pub fn new(adapter: wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue, compiler: Compiler) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self(Rc::new(Shared {
            timer: device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Timer::new(&device)),
            info: adapter.get_info(),
            adapter,
            device,
            queue,
            sampler,
            allocated_bytes: Cell::new(0),
            pipelines: Pipelines::new(compiler),
        }))
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    /// Of a texture or a canvas. Pixels.
    pub fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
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
