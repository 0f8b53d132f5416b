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

/// A resource in bind group 0. Its place in the list is its `@binding` number.
pub trait Binding {
    fn resource(&self) -> Option<Resource>;
}

/// Holds the place of a binding that the file declares and this entry point does not use.
pub struct Unused;

impl Binding for Unused {
    fn resource(&self) -> Option<Resource> {
        None
    }
}

impl Binding for wgpu::Sampler {
    fn resource(&self) -> Option<Resource> {
        Some(Resource::Sampler(self.clone()))
    }
}

pub(super) struct Bound {
    gpu: Gpu,
    slot: Rc<Slot>,
    resources: Vec<Option<Resource>>,
    group: OnceCell<wgpu::BindGroup>,
}

impl Bound {
    pub fn new(gpu: &Gpu, slot: Rc<Slot>, bindings: &[&dyn Binding]) -> Self {
        let resources = bindings.iter().map(|binding| binding.resource()).collect();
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
        for (binding, resource) in (0..).zip(&self.resources) {
            let resource = match resource {
                Some(Resource::Buffer(buffer)) => buffer.as_entire_binding(),
                Some(Resource::Texture(view)) => wgpu::BindingResource::TextureView(view),
                Some(Resource::Sampler(sampler)) => wgpu::BindingResource::Sampler(sampler),
                None => continue,
            };
            entries.push(wgpu::BindGroupEntry { binding, resource });
        }
        let label = Some(self.slot.label.as_str());
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &layout,
            entries: &entries,
        })
    }
}
