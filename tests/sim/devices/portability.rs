//! No shader has a construct that some browser or driver is known to refuse. docs/browsers.md lists them.

use std::collections::BTreeSet;
use std::path::Path;

use freefall::scenes::code_of;
use freefall_model::engine::Processor;
use freefall_model::scenes;
use freefall_model::settings::Settings;
use naga::{AddressSpace, Block, Expression, Function, Handle, Literal, Module, Statement, Type, TypeInner};

use super::pipelines_of;

fn is_array_or_struct(module: &Module, ty: Handle<Type>) -> bool {
    matches!(module.types[ty].inner, TypeInner::Array { .. } | TypeInner::Struct { .. })
}

fn holds_array(module: &Module, inner: &TypeInner) -> bool {
    match inner {
        TypeInner::Array { .. } => true,
        TypeInner::Struct { members, .. } => {
            members.iter().any(|member| holds_array(module, &module.types[member.ty].inner))
        }
        _ => false,
    }
}

fn statements<'a>(block: &'a Block) -> Vec<&'a Statement> {
    let inner = |statement: &'a Statement| match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    };
    block
        .iter()
        .flat_map(|statement| inner(statement).into_iter().flat_map(statements).chain([statement]))
        .collect()
}

/// The components of a constant expression. Naga has folded any arithmetic.
fn constant(
    module: &Module,
    arena: &naga::Arena<Expression>,
    handle: Handle<Expression>,
) -> Option<Vec<f64>> {
    match &arena[handle] {
        Expression::Literal(Literal::F32(value)) => Some(vec![(*value).into()]),
        Expression::Literal(Literal::I32(value)) => Some(vec![(*value).into()]),
        Expression::Constant(named) => {
            constant(module, &module.global_expressions, module.constants[*named].init)
        }
        Expression::ZeroValue(_) => Some(vec![0.0; 4]),
        Expression::Splat { value, .. } => Some(constant(module, arena, *value)?.repeat(4)),
        Expression::Compose { components, .. } => Some(
            components
                .iter()
                .map(|part| constant(module, arena, *part))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        ),
        _ => None,
    }
}

fn faults_in(module: &Module, function: &Function, info: &naga::valid::FunctionInfo) -> Vec<&'static str> {
    let (all, mut faults) = (statements(&function.body), Vec::new());
    let constant = |handle| constant(module, &function.expressions, handle).unwrap_or_default();
    for (handle, expression) in function.expressions.iter() {
        match *expression {
            Expression::Math { fun: naga::MathFunction::SmoothStep, arg, arg1: Some(high), .. }
                if constant(arg).iter().zip(constant(high)).any(|(low, high)| *low >= high) =>
            {
                faults.push("falling smoothstep");
            }
            Expression::Select { accept, reject, .. }
                if [accept, reject]
                    .into_iter()
                    .flat_map(constant)
                    .any(|value| value == f64::from(i32::MIN)) =>
            {
                faults.push("select with the least i32");
            }
            _ if holds_array(module, info[handle].ty.inner_with(&module.types)) => {
                faults.push("array as a value")
            }
            _ => {}
        }
    }
    let is_exchange = |statement: &&Statement| {
        matches!(
            statement,
            Statement::Atomic { fun: naga::AtomicFunction::Exchange { compare: Some(_) }, .. }
        )
    };
    faults.extend(all.iter().any(is_exchange).then_some("compare-exchange"));
    // Inlining turns each of these into a local that is assigned in a branch.
    let has_variable = function.local_variables.iter().any(|(_, local)| is_array_or_struct(module, local.ty));
    faults.extend(has_variable.then_some("array or struct variable"));
    let returns = all.iter().filter(|statement| matches!(statement, Statement::Return { .. })).count();
    let gives_struct = function.result.as_ref().is_some_and(|result| is_array_or_struct(module, result.ty));
    faults.extend((gives_struct && returns > 1).then_some("struct returned from a branch"));
    faults
}

/// Each with the name of what has it.
fn faults(source: &str) -> BTreeSet<String> {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::all());
    let info = validator.validate(&module).unwrap();
    let functions = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module
        .entry_points
        .iter()
        .enumerate()
        .map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    let mut found = BTreeSet::new();
    for (function, info) in functions.chain(entries) {
        let name = function.name.as_ref().unwrap();
        found.extend(faults_in(&module, function, info).iter().map(|fault| format!("{name}: {fault}")));
    }
    for (_, global) in module.global_variables.iter() {
        if global.space == AddressSpace::Private && is_array_or_struct(&module, global.ty) {
            found.insert(format!("{}: array or struct variable", global.name.as_ref().unwrap()));
        }
    }
    found
}

/// Each compute and fragment entry point under `folder`, written as its pipeline's label begins.
fn entry_points(folder: &Path) -> Vec<String> {
    let in_file = |path: &Path| {
        let (text, shader) = (
            std::fs::read_to_string(path).unwrap(),
            path.strip_prefix("shaders").unwrap().with_extension(""),
        );
        if text.contains("#webgl_only") {
            return Vec::new();
        }
        let starts = ["@compute", "@fragment"].into_iter().flat_map(|stage| text.split(stage).skip(1));
        let name = |rest: &str| rest.split_once("fn ").unwrap().1.split_once('(').unwrap().0.to_string();
        starts.map(|rest| format!("{} {}", shader.display(), name(rest))).collect()
    };
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { entry_points(&path) } else { in_file(&path) }).collect()
}

#[test]
fn every_pipeline_is_checked_belongs_to_a_feature_and_is_portable() {
    let mut unchecked = entry_points(Path::new("shaders"));
    for scene in scenes::ALL {
        for (label, source) in pipelines_of(scene) {
            assert_eq!(faults(&source), BTreeSet::new(), "{label}");
            let mut starts = code_of(&Settings::default_for(scene), Processor::Gpu)
                .features
                .iter()
                .flat_map(|feature| feature.pipelines);
            assert!(starts.any(|start| label.starts_with(start)), "{label} belongs to no feature");
            unchecked.retain(|entry| !format!("{label} ").starts_with(&format!("{entry} ")));
        }
    }
    assert_eq!(unchecked, ["common/probe work"]);
    assert_eq!(faults(&std::fs::read_to_string("shaders/common/probe.wgsl").unwrap()), BTreeSet::new());
}

#[test]
fn control_each_refused_construct_is_found() {
    for (source, fault) in [
        (
            "var<workgroup> a: atomic<u32>; fn f() { if true { _ = atomicCompareExchangeWeak(&a, 0u, 1u); } }",
            "f: compare-exchange",
        ),
        (
            "fn f(x: i32) -> i32 { return select(x, i32(-2147483648), x > 0); }",
            "f: select with the least i32",
        ),
        ("fn f(x: f32) -> f32 { return smoothstep(8.0, 2.0, x); }", "f: falling smoothstep"),
        (
            "const E = vec2f(1.0, 4.0); fn f(x: vec2f) -> vec2f { return smoothstep(E, vec2f(2.0), x); }",
            "f: falling smoothstep",
        ),
        ("fn f(x: f32) -> array<f32, 2> { return array(x, x); }", "f: array as a value"),
        (
            "struct S { x: f32 } fn f(x: f32) -> S { var s = S(); if x > 0.0 { s = S(x); } return s; }",
            "f: array or struct variable",
        ),
        (
            "struct S { x: f32 } fn f(x: f32) -> S { if x > 0.0 { return S(x); } return S(); }",
            "f: struct returned from a branch",
        ),
        ("var<private> p: array<f32, 2>;", "p: array or struct variable"),
    ] {
        assert_eq!(faults(source), BTreeSet::from([fault.to_string()]));
    }
}

/// The tests' device has compatibility mode's limits, so every other test runs within them too.
#[test]
fn control_a_workgroup_of_256_is_refused() {
    let device = crate::support::gpu().device.clone();
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let source = wgpu::ShaderSource::Wgsl("@compute @workgroup_size(256) fn f() {}".into());
    _ = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    assert!(pollster::block_on(scope.pop()).is_some());
}
