//! Resources, and their binding to a pipeline that may not have been compiled yet.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Gpu;
use super::pipeline::{Pipeline, Slot};

pub enum Resource {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

/// Whatever a shader can read or write.
pub trait Binding {
    fn resource(&self) -> Resource;
}

/// With its `@binding` number in group 0.
pub type Numbered<'a> = (u32, &'a dyn Binding);

impl Binding for wgpu::Sampler {
    fn resource(&self) -> Resource {
        Resource::Sampler(self.clone())
    }
}

pub(super) struct Bound {
    gpu: Gpu,
    slot: Rc<Slot>,
    resources: Vec<(u32, Resource)>,
    group: OnceCell<wgpu::BindGroup>,
}

impl Bound {
    pub fn new(gpu: &Gpu, slot: Rc<Slot>, bindings: &[Numbered]) -> Self {
        let resources = bindings.iter().map(|(number, binding)| (*number, binding.resource())).collect();
        Self { gpu: gpu.clone(), slot, resources, group: OnceCell::new() }
    }

    pub fn is_ready(&self) -> bool {
        self.slot.get(&self.gpu).is_some()
    }

    /// `None` if the pipeline was refused. Its work is then left out, until the scene has stepped down.
    pub fn get(&self) -> Option<(&Pipeline, &wgpu::BindGroup)> {
        debug_assert!(!self.slot.is_awaited(), "{} was used before it had compiled", self.slot.label);
        let pipeline = self.slot.get(&self.gpu)?;
        Some((pipeline, self.group.get_or_init(|| self.bind(pipeline))))
    }

    fn bind(&self, pipeline: &Pipeline) -> wgpu::BindGroup {
        let layout = match pipeline {
            Pipeline::Compute(pipeline) => pipeline.get_bind_group_layout(0),
            Pipeline::Render(pipeline) => pipeline.get_bind_group_layout(0),
        };
        let mut entries = Vec::new();
        for (binding, resource) in &self.resources {
            let resource = match resource {
                Resource::Buffer(buffer) => buffer.as_entire_binding(),
                Resource::Texture(view) => wgpu::BindingResource::TextureView(view),
                Resource::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
            };
            entries.push(wgpu::BindGroupEntry { binding: *binding, resource });
        }
        let label = Some(self.slot.label.as_str());
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &layout,
            entries: &entries,
        })
    }
}
