//! Turns shaders/ into the module `freefall::shaders`. Each shader is joined with the files that it names
//! in `#import` lines, and validated. It gets a struct of its bindings, with a method for each entry point.
//! One that is marked `#webgl` gets another for WebGL 2, and one marked `#webgl_only` gets only that.
//! The `site` build also minifies them, and leaves a wasm that can be split.

mod build {
    pub mod glsl;
    pub mod minify;
}

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Each file's text, by its path under shaders/ without the extension.
type Files = BTreeMap<String, String>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=shaders");
    if is_site() {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
    let mut files = Files::new();
    let mut rust = String::new();
    read_folder(Path::new("shaders"), &mut files)?;
    if is_site() {
        files = build::minify::shorten_names(&files);
    }
    let only_translated = only_translated(&files)?;
    for (name, text) in files.iter().filter(|(name, _)| !only_translated.contains(&name.as_str())) {
        let code = as_shipped(&code_of(text));
        writeln!(rust, "static {}: &str = {code:?};", static_name(name))?;
    }
    rust += &modules_under("", &files)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("shaders.rs"), rust)?)
}

fn is_site() -> bool {
    cfg!(feature = "site") && env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32")
}

fn as_shipped(code: &str) -> String {
    if is_site() { build::minify::squeeze(code) } else { code.into() }
}

fn read_folder(folder: &Path, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            read_folder(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "wgsl") {
            let name = path.strip_prefix("shaders")?.with_extension("").to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read_to_string(path)?);
        }
    }
    Ok(())
}

fn static_name(file: &str) -> String {
    file.replace('/', "_").to_uppercase()
}

/// Directives become blank lines, so that line numbers hold.
fn code_of(text: &str) -> String {
    text.lines().flat_map(|line| [if line.starts_with('#') { "" } else { line }, "\n"]).collect()
}

fn add_with_imports<'a>(name: &'a str, files: &'a Files, parts: &mut Vec<&'a str>) -> Result<()> {
    if !parts.contains(&name) {
        let text = files.get(name).ok_or(format!("{parts:?} imports {name}, which is not in shaders/"))?;
        parts.push(name);
        for import in text.lines().filter_map(|line| line.strip_prefix("#import ")) {
            add_with_imports(import.trim(), files, parts)?;
        }
    }
    Ok(())
}

fn is_shader(text: &str) -> bool {
    text.contains("@compute") || text.contains("@fragment")
}

/// The files that only WebGL 2 runs. Their WGSL is not shipped.
fn only_translated(files: &Files) -> Result<Vec<&str>> {
    let (mut translated, mut shipped) = (Vec::new(), Vec::new());
    for (name, text) in files.iter().filter(|(_, text)| is_shader(text)) {
        add_with_imports(
            name,
            files,
            if text.contains("#webgl_only") { &mut translated } else { &mut shipped },
        )?;
    }
    translated.retain(|name| !shipped.contains(name));
    Ok(translated)
}

/// A Rust module for each folder, and for each file that has a kernel or a fragment shader.
fn modules_under(folder: &str, files: &Files) -> Result<String> {
    let children = files.keys().filter_map(|name| name.strip_prefix(folder)?.split('/').next());
    let mut rust = String::new();
    for child in children.collect::<BTreeSet<_>>() {
        let name = format!("{folder}{child}");
        let contents = match files.get(&name) {
            Some(text) if is_shader(text) => shader(&name, files)?,
            Some(_) => continue,
            None => modules_under(&format!("{name}/"), files)?,
        };
        writeln!(rust, "pub mod {child} {{\n{contents}}}")?;
    }
    Ok(rust)
}

/// Line numbers in an error are those of the shader itself, since it comes before its imports.
fn validate(name: &str, source: &str) -> (Module, ModuleInfo) {
    let path = format!("shaders/{name}.wgsl");
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(source, &path)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::default())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(source, &path)));
    (module, info)
}

fn shader(name: &str, files: &Files) -> Result<String> {
    let mut parts = Vec::new();
    add_with_imports(name, files, &mut parts)?;
    let (module, info) = validate(name, &parts.iter().map(|part| code_of(&files[*part])).collect::<String>());
    let is_marked = |directive| files[name].lines().any(|line| line == directive);
    let mut rust = String::new();
    if is_marked("#webgl") || is_marked("#webgl_only") {
        rust += &build::glsl::bindings(name, &module, as_shipped)?;
    }
    if !is_marked("#webgl_only") {
        rust += &bindings(name, &parts, &module, &info, is_marked("#on_demand"))?;
    }
    Ok(rust)
}

/// The struct `Bindings`, with a method for each kernel and fragment shader.
fn bindings(
    name: &str,
    parts: &[&str],
    module: &Module,
    info: &ModuleInfo,
    is_on_demand: bool,
) -> Result<String> {
    let is_vertex = |index: usize| module.entry_points[index].stage == ShaderStage::Vertex;

    let (mut fields, mut methods) = (BTreeSet::new(), String::new());
    for (index, entry) in module.entry_points.iter().enumerate().filter(|(index, _)| !is_vertex(*index)) {
        let is_painter = entry.stage == ShaderStage::Fragment;
        let stages =
            (0..module.entry_points.len()).filter(|other| *other == index || is_painter && is_vertex(*other));
        let mut bound = String::new();
        for (handle, global) in module.global_variables.iter() {
            if let (Some(field), Some(place)) = (&global.name, &global.binding)
                && stages.clone().any(|stage| !info.get_entry_point(stage)[handle].is_empty())
            {
                fields.insert(format!("pub {field}: &'a dyn Binding,"));
                write!(bound, "({}, self.{field}),", place.binding)?;
            }
        }
        let (entry, [x, y, _]) = (&entry.name, entry.workgroup_size);
        methods += &if is_painter {
            format!(
                "pub fn {entry}(&self, gpu: &Gpu, paints: Paints) -> Painter {{ \
                Painter::new(gpu, &SHADER, {entry:?}, paints, &[{bound}]) }}\n"
            )
        } else {
            format!(
                "pub fn {entry}(&self, gpu: &Gpu) -> Kernel {{ \
                Kernel::new(gpu, &SHADER, {entry:?}, [{x}, {y}], &[{bound}]) }}\n"
            )
        };
    }
    let parts: String = parts.iter().map(|part| format!("crate::shaders::{},", static_name(part))).collect();
    Ok(format!(
        "use crate::gpu::*;\n\
        static SHADER: Shader = Shader {{ name: {name:?}, parts: &[{parts}], is_on_demand: {is_on_demand} }};\n\
        pub struct Bindings<'a> {{ {} }}\n\
        impl Bindings<'_> {{\n{methods}}}\n",
        fields.into_iter().collect::<String>()
    ))
}
