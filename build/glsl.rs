//! Translates a shader's vertex and fragment entry points to GLSL ES 3.00, and writes their bindings for `src/gl`.

use std::collections::BTreeSet;
use std::fmt::Write;

use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Binding, EntryPoint, Handle, Module, ScalarKind, ShaderStage, TypeInner};

use crate::Result;

/// naga flips y, so that a texture's rows lie as WebGPU's do. Only the canvas is shown the other way up.
/// `canvas_height` is 0 while a texture is drawn on.
const VERTEX_MAIN: &str = "uniform float point_side;
void main() {
    shade();
    gl_PointSize = point_side;
    if (canvas_height > 0.0) gl_Position.y = -gl_Position.y;
}";
const FRAGMENT_POSITION: &str = "vec4(gl_FragCoord.x, abs(canvas_height - gl_FragCoord.y), gl_FragCoord.zw)";

struct Stage {
    /// Without the `#version` line.
    code: String,
    /// The name of each uniform and texture in WGSL, and in GLSL.
    bindings: BTreeSet<(String, String)>,
}

/// The struct `GlBindings`, with a method for each fragment entry point.
pub fn bindings(name: &str, module: &Module, finish: fn(&str) -> String) -> Result<String> {
    let of_stage = |stage| module.entry_points.iter().filter(move |entry| entry.stage == stage);
    let translate = |entry: &EntryPoint| {
        translate(module, entry).map_err(|error| format!("{name} {} as GLSL: {error}", entry.name))
    };
    let entry = of_stage(ShaderStage::Vertex).next().ok_or(format!("{name} has no vertex shader"))?;
    let (vertex, attributes) = (translate(entry)?, attributes(module, entry)?);

    let (mut fields, mut methods) = (BTreeSet::new(), String::new());
    for entry in of_stage(ShaderStage::Fragment) {
        let fragment = translate(entry)?;
        let mut bound = String::new();
        for (field, glsl_name) in vertex.bindings.iter().chain(&fragment.bindings) {
            fields.insert(format!("pub {field}: &'a dyn crate::gl::Binding,"));
            write!(bound, "({glsl_name:?}, self.{field}),")?;
        }
        let (entry, [vertex, fragment]) =
            (&entry.name, [&vertex.code, &fragment.code].map(|code| finish(code)));
        writeln!(
            methods,
            "pub fn {entry}(&self, gl: &crate::gl::Gl, blend: crate::gpu::Blend) -> crate::gl::Painter {{ \
            use crate::gl::*; \
            static SHADER: Shader = Shader {{ \
            name: \"{name} {entry}\", vertex: {vertex:?}, fragment: {fragment:?}, attributes: &[{attributes}] }}; \
            Painter::new(gl, &SHADER, blend, &[{bound}]) }}"
        )?;
    }
    let (cfg, fields) = ("#[cfg(target_arch = \"wasm32\")]", fields.into_iter().collect::<String>());
    Ok(format!("{cfg} pub struct GlBindings<'a> {{ {fields} }}\n{cfg} impl GlBindings<'_> {{\n{methods}}}\n"))
}

/// Only what `entry` reaches, so that a shader may import from files that WebGL could not run.
fn translate(module: &Module, entry: &EntryPoint) -> Result<Stage> {
    let mut module = Module { entry_points: vec![entry.clone()], ..module.clone() };
    compact(&mut module, KeepUnused::No);
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)?;
    let options = Options {
        version: Version::Embedded { version: 300, is_webgl: true },
        writer_flags: WriterFlags::ADJUST_COORDINATE_SPACE,
        ..Default::default()
    };
    let pipeline =
        PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut code = String::new();
    let names = Writer::new(&mut code, &module, &info, &options, &pipeline, Default::default())?.write()?;

    let (_version, code) = code.split_once('\n').ok_or("naga wrote nothing")?;
    let code = match entry.stage {
        ShaderStage::Vertex => code.replace("void main()", "void shade()") + VERTEX_MAIN,
        _ => code.replace("gl_FragCoord", FRAGMENT_POSITION),
    };
    let textures = names.texture_mapping.into_iter().map(|(name, mapping)| (mapping.texture, name));
    let named = |(global, name): (Handle<_>, _)| Some((module.global_variables[global].name.clone()?, name));
    Ok(Stage {
        code: format!("uniform highp float canvas_height;\n{code}"),
        bindings: names.uniforms.into_iter().chain(textures).filter_map(named).collect(),
    })
}

/// The vertex shader's inputs in their order, as `gl::Attribute`s.
fn attributes(module: &Module, vertex: &EntryPoint) -> Result<String> {
    let inputs =
        vertex.function.arguments.iter().flat_map(|argument| match &module.types[argument.ty].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().map(|member| (member.ty, &member.binding)).collect()
            }
            _ => vec![(argument.ty, &argument.binding)],
        });
    let mut rust = String::new();
    for (ty, binding) in inputs {
        if let Some(Binding::Location { location, .. }) = binding {
            let (size, scalar) = module.types[ty].inner.vector_size_and_scalar().ok_or("a matrix input")?;
            let scalar = match scalar.kind {
                ScalarKind::Uint => "Uint",
                ScalarKind::Sint => "Int",
                _ => "Float",
            };
            let size = size.map_or(1, u32::from);
            write!(rust, "Attribute {{ location: {location}, size: {size}, scalar: Scalar::{scalar} }},")?;
        }
    }
    Ok(rust)
}
