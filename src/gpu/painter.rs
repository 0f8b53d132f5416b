//! A vertex and a fragment shader together with the resources they read.

use super::binding::{Bound, Numbered};
use super::pipeline::{Pipeline, Stages};
use super::{Gpu, Shader};

#[derive(Clone, Copy, Debug)]
pub enum Blend {
    Replace,
    Add,
    /// Premultiplied alpha.
    Over,
}

pub type VertexLayouts = &'static [Option<wgpu::VertexBufferLayout<'static>>];

/// What a [`Painter`] draws, and onto what. The vertex entry point is called `vertex`.
#[derive(Clone, Copy)]
pub struct Paints {
    pub format: wgpu::TextureFormat,
    pub blend: Blend,
    pub topology: wgpu::PrimitiveTopology,
    pub buffers: VertexLayouts,
    /// Those of the target: 1, or 4 for a [`Texture::multisampled`](super::Texture::multisampled).
    pub samples: u32,
}

impl Paints {
    /// Opaque triangles with no vertex buffer, as shaders/common/fullscreen.wgsl draws.
    pub const fn new(format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            blend: Blend::Replace,
            topology: wgpu::PrimitiveTopology::TriangleList,
            buffers: &[],
            samples: 1,
        }
    }

    /// A quad for each element of buffers of [`Paints::instances`].
    pub const fn quads(format: wgpu::TextureFormat, blend: Blend, buffers: VertexLayouts) -> Self {
        Self { topology: wgpu::PrimitiveTopology::TriangleStrip, blend, buffers, ..Self::new(format) }
    }

    pub const fn instances<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
        Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<T>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        })
    }

    pub(super) fn pipeline(
        &self,
        device: &wgpu::Device,
        label: &str,
        module: &wgpu::ShaderModule,
        fragment: &str,
    ) -> wgpu::RenderPipeline {
        let add =
            wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
        let blend = match self.blend {
            Blend::Replace => None,
            Blend::Add => Some(wgpu::BlendState { color: add, alpha: add }),
            Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: None,
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub struct Painter(Bound);

impl Painter {
    /// Called by the methods of [`crate::shaders`].
    pub fn new(
        gpu: &Gpu,
        shader: &Shader,
        fragment: &'static str,
        paints: Paints,
        bindings: &[Numbered],
    ) -> Self {
        let Paints { format, blend, samples, .. } = paints;
        let variant = format!("{fragment} {format:?} {blend:?} {samples}");
        Self(Bound::new(gpu, gpu.slot(shader, &variant, Stages::Render(fragment, paints)), bindings))
    }

    /// Draws the one triangle that covers the target.
    pub fn fill(&self, pass: &mut wgpu::RenderPass) {
        self.draw(pass, &[], 3, 1);
    }

    /// Draws [`Paints::quads`] for the first `count` of `instances`.
    pub fn draw_quads(&self, pass: &mut wgpu::RenderPass, instances: &[&wgpu::Buffer], count: u32) {
        self.draw(pass, instances, 4, count);
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        buffers: &[&wgpu::Buffer],
        vertices: u32,
        instances: u32,
    ) {
        // A browser warns of an empty draw.
        if instances > 0
            && let Some((Pipeline::Render(pipeline), bindings)) = self.0.get()
        {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, bindings, &[]);
            (0..).zip(buffers).for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer.slice(..)));
            pass.draw(0..vertices, 0..instances);
        }
    }
}
