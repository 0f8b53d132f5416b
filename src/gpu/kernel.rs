//! A compute shader together with the resources it works on.

use super::{Gpu, Shader};

/// A resource in bind group 0. Its place in the list is its `@binding` number.
pub trait Binding {
    fn resource(&self) -> Option<wgpu::BindingResource<'_>>;
}

/// Holds the place of a binding that the file declares and this entry point does not use.
pub struct Unused;

impl Binding for Unused {
    fn resource(&self) -> Option<wgpu::BindingResource<'_>> {
        None
    }
}

impl Binding for wgpu::Sampler {
    fn resource(&self) -> Option<wgpu::BindingResource<'_>> {
        Some(wgpu::BindingResource::Sampler(self))
    }
}

pub(super) fn bind(
    gpu: &Gpu,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    bindings: &[&dyn Binding],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(bindings)
        .filter_map(|(binding, bound)| Some(wgpu::BindGroupEntry { binding, resource: bound.resource()? }))
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}

pub struct Kernel {
    pub(super) pipeline: wgpu::ComputePipeline,
    pub(super) bindings: wgpu::BindGroup,
}

impl Kernel {
    pub fn new(gpu: &Gpu, shader: &Shader, entry: &str, bindings: &[&dyn Binding]) -> Self {
        let label = format!("{} {entry}", shader.name);
        let mut compiled = gpu.kernels.borrow_mut();
        let pipeline = compiled.entry(label.clone()).or_insert_with(|| {
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(&label),
                layout: None,
                module: &shader.compile(gpu),
                entry_point: Some(entry),
                compilation_options: Default::default(),
                cache: None,
            })
        });
        Self {
            bindings: bind(gpu, &label, &pipeline.get_bind_group_layout(0), bindings),
            pipeline: pipeline.clone(),
        }
    }
}
