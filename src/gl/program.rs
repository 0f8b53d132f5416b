//! Shaders, and their compilation in the background. Any question about a program would wait for the
//! compiler, so none is asked until it has finished.

use std::cell::OnceCell;

use web_sys::{WebGlProgram, WebGlShader, WebGlUniformLocation};

use super::{Context, Fence, Gl};

/// Of `KHR_parallel_shader_compile`.
const COMPLETION_STATUS: u32 = 0x91b1;

/// Made by build.rs.
pub struct Shader {
    /// Its path under shaders/, and its fragment entry point.
    pub name: &'static str,
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub attributes: &'static [Attribute],
}

/// An input of a vertex shader.
pub struct Attribute {
    pub location: u32,
    /// Scalars, of four bytes each.
    pub size: i32,
    pub scalar: Scalar,
}

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Scalar {
    Float = Context::FLOAT,
    Int = Context::INT,
    Uint = Context::UNSIGNED_INT,
}

pub(super) struct Linked {
    pub raw: WebGlProgram,
    pub canvas_height: Option<WebGlUniformLocation>,
    pub point_side: Option<WebGlUniformLocation>,
}

pub(super) struct Program {
    pub shader: &'static Shader,
    raw: Option<WebGlProgram>,
    stages: [Option<WebGlShader>; 2],
    /// A driver that does not compile in parallel has finished once this is passed.
    asked: Fence,
    outcome: OnceCell<Result<Linked, String>>,
}

impl Program {
    pub fn new(context: &Context, shader: &'static Shader) -> Self {
        let raw = context.create_program();
        let compile = |(kind, code)| {
            let stage = context.create_shader(kind)?;
            context.shader_source(&stage, &format!("#version 300 es\n{code}"));
            context.compile_shader(&stage);
            context.attach_shader(raw.as_ref()?, &stage);
            Some(stage)
        };
        let stages = [(Context::VERTEX_SHADER, shader.vertex), (Context::FRAGMENT_SHADER, shader.fragment)]
            .map(compile);
        if let Some(raw) = &raw {
            context.link_program(raw);
        }
        Self { shader, raw, stages, asked: Fence::new(context), outcome: OnceCell::new() }
    }

    /// `None` while it compiles, and for good if the context is lost first.
    pub fn outcome(&self, gl: &Gl) -> Option<&Result<Linked, String>> {
        if self.outcome.get().is_none() {
            let (context, raw) = (gl.context(), self.raw.as_ref()?);
            let is = |status| context.get_program_parameter(raw, status).as_bool();
            if self.asked.is_passed() && (!gl.0.compiles_in_parallel || is(COMPLETION_STATUS)?) {
                let outcome = if is(Context::LINK_STATUS)? {
                    let [canvas_height, point_side] =
                        ["canvas_height", "point_side"].map(|name| context.get_uniform_location(raw, name));
                    Ok(Linked { raw: raw.clone(), canvas_height, point_side })
                } else {
                    Err(self.complaints(context, raw))
                };
                return Some(self.outcome.get_or_init(|| outcome));
            }
        }
        self.outcome.get()
    }

    fn complaints(&self, context: &Context, raw: &WebGlProgram) -> String {
        let of_stages = self.stages.iter().flatten().filter_map(|stage| context.get_shader_info_log(stage));
        let logs: String = of_stages.chain(context.get_program_info_log(raw)).collect();
        format!("{}: {logs}", self.shader.name)
    }
}
