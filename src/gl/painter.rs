//! A vertex and a fragment shader together with the resources they read.

use std::cell::OnceCell;
use std::rc::Rc;

use web_sys::{WebGlBuffer, WebGlProgram, WebGlTexture};

use super::{Context, Gl, Pass, Program, Scalar, Shader, Vertices};
use crate::gpu::Blend;

pub enum Resource {
    Uniform(Option<WebGlBuffer>),
    Texture(Option<WebGlTexture>),
}

/// Whatever a shader can read.
pub trait Binding {
    fn resource(&self) -> Resource;
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// Squares of so many pixels a side.
    Points(f32),
    Triangles,
    Strip,
}

/// It draws nothing until it has compiled.
pub struct Painter {
    gl: Gl,
    program: Rc<Program>,
    blend: Blend,
    /// With their names in GLSL. Each takes the unit or binding point of its index.
    resources: Vec<(&'static str, Resource)>,
    numbered: OnceCell<()>,
}

impl Painter {
    /// Called by the methods of [`crate::shaders`].
    pub fn new(
        gl: &Gl,
        shader: &'static Shader,
        blend: Blend,
        bindings: &[(&'static str, &dyn Binding)],
    ) -> Self {
        let resources = bindings.iter().map(|(name, binding)| (*name, binding.resource())).collect();
        Self { gl: gl.clone(), program: gl.program(shader), blend, resources, numbered: OnceCell::new() }
    }

    /// Draws the one triangle that covers the target.
    pub fn fill(&self, pass: &Pass) {
        self.draw(pass, Shape::Triangles, &[], 3, 1);
    }

    /// Draws a strip of four vertices for each of the first `count` elements of `buffers`.
    pub fn draw_quads(&self, pass: &Pass, buffers: &[&dyn Vertices], count: u32) {
        self.draw(pass, Shape::Strip, buffers, 4, count);
    }

    /// Of one pixel each.
    pub fn draw_points(&self, pass: &Pass, buffers: &[&dyn Vertices], count: u32) {
        self.draw(pass, Shape::Points(1.0), buffers, count, 1);
    }

    /// The vertex shader's inputs, in order and tightly packed, make up an element of each of `buffers` in turn.
    /// There is an element for each point, and with other shapes for each instance.
    pub fn draw(&self, pass: &Pass, shape: Shape, buffers: &[&dyn Vertices], vertices: u32, instances: u32) {
        let context = self.gl.context();
        // A browser warns of an empty draw.
        if vertices > 0
            && instances > 0
            && let Some(Ok(linked)) = self.program.outcome(&self.gl)
        {
            context.use_program(Some(&linked.raw));
            context.uniform1f(linked.canvas_height.as_ref(), pass.canvas_height);
            self.numbered.get_or_init(|| self.number_resources(&linked.raw));
            self.bind_resources();
            self.set_blend();
            let mode = match shape {
                Shape::Points(side) => {
                    context.uniform1f(linked.point_side.as_ref(), side);
                    Context::POINTS
                }
                Shape::Triangles => Context::TRIANGLES,
                Shape::Strip => Context::TRIANGLE_STRIP,
            };
            self.feed(buffers, (mode != Context::POINTS).into());
            context.draw_arrays_instanced(mode, 0, vertices as i32, instances as i32);
            for attribute in self.program.shader.attributes {
                context.disable_vertex_attrib_array(attribute.location);
            }
        }
    }

    /// A driver may have optimised any of them away.
    fn number_resources(&self, program: &WebGlProgram) {
        let context = self.gl.context();
        for (number, (name, resource)) in (0..).zip(&self.resources) {
            match resource {
                Resource::Texture(_) => {
                    context.uniform1i(context.get_uniform_location(program, name).as_ref(), number as i32)
                }
                Resource::Uniform(_) => match context.get_uniform_block_index(program, name) {
                    Context::INVALID_INDEX => {}
                    block => context.uniform_block_binding(program, block, number),
                },
            }
        }
    }

    fn bind_resources(&self) {
        let context = self.gl.context();
        for (number, (_, resource)) in (0..).zip(&self.resources) {
            match resource {
                Resource::Uniform(raw) => {
                    context.bind_buffer_base(Context::UNIFORM_BUFFER, number, raw.as_ref())
                }
                Resource::Texture(raw) => {
                    context.active_texture(Context::TEXTURE0 + number);
                    context.bind_texture(Context::TEXTURE_2D, raw.as_ref());
                }
            }
        }
    }

    fn set_blend(&self) {
        let context = self.gl.context();
        let kept = match self.blend {
            Blend::Replace => return context.disable(Context::BLEND),
            Blend::Add => Context::ONE,
            Blend::Over => Context::ONE_MINUS_SRC_ALPHA,
        };
        context.enable(Context::BLEND);
        context.blend_func(Context::ONE, kept);
    }

    fn feed(&self, buffers: &[&dyn Vertices], divisor: u32) {
        let (context, mut attributes) = (self.gl.context(), self.program.shader.attributes.iter());
        for buffer in buffers {
            let (stride, mut offset) = (buffer.bind(), 0);
            while offset < stride {
                let attribute = attributes.next().expect("the shader declares all of each element");
                let (location, size, scalar) = (attribute.location, attribute.size, attribute.scalar as u32);
                match attribute.scalar {
                    Scalar::Float => {
                        context.vertex_attrib_pointer_with_i32(location, size, scalar, false, stride, offset)
                    }
                    _ => context.vertex_attrib_i_pointer_with_i32(location, size, scalar, stride, offset),
                }
                context.vertex_attrib_divisor(location, divisor);
                context.enable_vertex_attrib_array(location);
                offset += 4 * size;
            }
        }
    }
}
