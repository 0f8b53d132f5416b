//! A vertex and a fragment shader together with the resources they read.

use super::kernel::bind;
use super::{Binding, Buffer, Gpu, Shader};

#[derive(Clone, Copy, Debug)]
pub enum Blend {
    Replace,
    Add,
    /// Premultiplied alpha.
    Over,
}

/// What a [`Painter`] draws, and onto what. The vertex entry point is called `vertex`.
#[derive(Clone, Copy)]
pub struct Paints<'a> {
    pub fragment: &'a str,
    pub format: wgpu::TextureFormat,
    pub blend: Blend,
    pub topology: wgpu::PrimitiveTopology,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// Those of the target: 1, or 4 for a [`Texture::multisampled`](super::Texture::multisampled).
    pub samples: u32,
}

impl<'a> Paints<'a> {
    /// Opaque triangles with no vertex buffer, as shaders/common/fullscreen.wgsl draws.
    pub const fn new(fragment: &'a str, format: wgpu::TextureFormat) -> Self {
        Self {
            fragment,
            format,
            blend: Blend::Replace,
            topology: wgpu::PrimitiveTopology::TriangleList,
            buffers: &[],
            samples: 1,
        }
    }

    /// A quad for each element of a buffer of [`Paints::instances`].
    pub const fn quads(
        fragment: &'a str,
        format: wgpu::TextureFormat,
        buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    ) -> Self {
        Self { topology: wgpu::PrimitiveTopology::TriangleStrip, buffers, ..Self::new(fragment, format) }
    }

    pub const fn instances<T>(attributes: &'a [wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'a> {
        wgpu::VertexBufferLayout {
            array_stride: size_of::<T>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        }
    }
}

pub struct Painter {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl Painter {
    pub fn new(gpu: &Gpu, shader: &Shader, paints: Paints, bindings: &[&dyn Binding]) -> Self {
        let Paints { fragment, format, blend, samples, .. } = paints;
        let label = format!("{} {fragment} {format:?} {blend:?} {samples}", shader.name);
        let mut compiled = gpu.painters.borrow_mut();
        let pipeline = compiled.entry(label.clone()).or_insert_with(|| compile(gpu, &label, shader, paints));
        Self {
            bindings: bind(gpu, &label, &pipeline.get_bind_group_layout(0), bindings),
            pipeline: pipeline.clone(),
        }
    }

    /// Makes this the painter of the pass's next draw calls.
    pub fn apply(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
    }

    /// Draws the one triangle that covers the target.
    pub fn fill(&self, pass: &mut wgpu::RenderPass) {
        self.apply(pass);
        pass.draw(0..3, 0..1);
    }

    /// Draws [`Paints::quads`] for the first `count` of `instances`.
    pub fn draw_quads<T>(&self, pass: &mut wgpu::RenderPass, instances: &Buffer<T>, count: u32) {
        // A browser warns of an empty draw.
        if count > 0 {
            self.apply(pass);
            pass.set_vertex_buffer(0, instances.raw.slice(..));
            pass.draw(0..4, 0..count);
        }
    }
}

fn compile(gpu: &Gpu, label: &str, shader: &Shader, paints: Paints) -> wgpu::RenderPipeline {
    let module = &shader.compile(gpu);
    let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
    let blend = match paints.blend {
        Blend::Replace => None,
        Blend::Add => Some(wgpu::BlendState { color: add, alpha: add }),
        Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: paints.buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(paints.fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: paints.format,
                blend,
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: wgpu::PrimitiveState { topology: paints.topology, ..Default::default() },
        depth_stencil: None,
        multisample: wgpu::MultisampleState { count: paints.samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
