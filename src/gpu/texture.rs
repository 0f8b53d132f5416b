//! A texture that is destroyed when dropped.

use glam::{UVec2, UVec3};
use wgpu::TextureUsages as Usage;

use super::{Allocation, Binding, Gpu, Resource};

pub struct Texture {
    pub raw: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub size: UVec2,
    _allocation: Allocation,
}

impl Texture {
    /// Light beyond white. Every device can blend and filter it, unlike 32-bit floats.
    pub const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

    /// A texture to draw into and sample. Kernels can write to it too if it is [`Texture::HDR`].
    pub fn new(gpu: &Gpu, label: &str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        let storage = if format == Self::HDR { Usage::STORAGE_BINDING } else { Usage::empty() };
        let usage = Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC | storage;
        Self::create(gpu, label, size.extend(1), format, usage, 1)
    }

    /// A texture for kernels to write and anything to sample.
    pub fn storage(gpu: &Gpu, label: &str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        Self::create(gpu, label, size.extend(1), format, Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING, 1)
    }

    /// A texture of four samples a pixel, to draw smooth edges into and resolve.
    pub fn multisampled(gpu: &Gpu, label: &str, size: UVec2, format: wgpu::TextureFormat) -> Self {
        Self::create(gpu, label, size.extend(1), format, Usage::RENDER_ATTACHMENT, 4)
    }

    /// A 3D [`Texture::HDR`] of more than one layer, for kernels to write and anything to sample.
    pub fn volume(gpu: &Gpu, label: &str, size: UVec3) -> Self {
        Self::create(gpu, label, size, Self::HDR, Usage::STORAGE_BINDING | Usage::TEXTURE_BINDING, 1)
    }

    fn create(
        gpu: &Gpu,
        label: &str,
        size: UVec3,
        format: wgpu::TextureFormat,
        usage: Usage,
        samples: u32,
    ) -> Self {
        let size = size.max(UVec3::ONE);
        let raw = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: samples,
            dimension: if size.z > 1 { wgpu::TextureDimension::D3 } else { wgpu::TextureDimension::D2 },
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let bytes = u64::from(size.element_product()) * u64::from(format.block_copy_size(None).unwrap_or(4));
        Self {
            view: raw.create_view(&Default::default()),
            raw,
            size: size.truncate(),
            _allocation: Allocation::new(gpu, bytes * u64::from(samples)),
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.raw.destroy();
    }
}

impl Binding for Texture {
    fn resource(&self) -> Resource {
        Resource::Texture(self.view.clone())
    }
}
