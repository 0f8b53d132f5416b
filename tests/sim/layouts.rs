//! Every struct that Rust shares with WGSL has the same fields, offsets and size on both sides.

use std::path::Path;

use freefall::scenes;
use freefall_model::layout::Layout;

fn all_layouts() -> Vec<&'static Layout> {
    [scenes::galaxy::LAYOUTS, scenes::fluid::LAYOUTS, scenes::dash::LAYOUTS].into_iter().flatten().collect()
}

fn text_under(folder: &Path) -> String {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| if path.is_dir() { text_under(&path) } else { std::fs::read_to_string(path).unwrap() })
        .collect()
}

/// Size, and each field's name, offset and size.
type Description = (usize, Vec<(String, usize, usize)>);

fn in_rust(layout: &Layout) -> Description {
    let fields = layout.fields.iter().filter(|(name, ..)| !name.starts_with('_'));
    (layout.size, fields.map(|&(name, offset, size)| (name.into(), offset, size)).collect())
}

fn in_wgsl(module: &naga::Module, name: &str) -> Description {
    let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
    let size = |member: &naga::StructMember| module.types[member.ty].inner.size(module.to_ctx()) as usize;
    let fields =
        members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize, size(member)));
    (*span as usize, fields.collect())
}

#[test]
fn shared_structs_match_their_wgsl_twins() {
    let shaders = text_under(Path::new("shaders"));
    let definition = |layout: &&Layout| {
        let opening = format!("struct {} {{", layout.name);
        assert_eq!(shaders.matches(&opening).count(), 1, "{} must be written once in WGSL", layout.name);
        let from_opening = &shaders[shaders.find(&opening).unwrap()..];
        from_opening[..from_opening.find("\n}").unwrap() + 2].to_string()
    };
    let source: String = all_layouts().iter().map(definition).collect();
    let module = naga::front::wgsl::parse_str(&source).unwrap();
    for layout in all_layouts() {
        assert_eq!(in_rust(layout), in_wgsl(&module, layout.name), "{}", layout.name);
    }
}

#[test]
fn no_shared_struct_is_left_out() {
    let source = text_under(Path::new("src")) + &text_under(Path::new("crates/model/src"));
    assert_eq!(source.matches("shared_struct! {").count(), all_layouts().len());
}

#[test]
#[should_panic(expected = "WORKGROUP_SIZE in common/dispatch")]
fn control_a_constant_that_differs_is_caught() {
    crate::support::check_constants("common/dispatch", &[("WORKGROUP_SIZE", 6.0)]);
}

#[test]
fn control_a_tightly_packed_vec3_is_caught() {
    let module = naga::front::wgsl::parse_str("struct Probe { mass: f32, place: vec3f }").unwrap();
    let packed = Layout { name: "Probe", size: 16, fields: &[("mass", 0, 4), ("place", 4, 12)] };
    assert_ne!(in_rust(&packed), in_wgsl(&module, "Probe"));
}
