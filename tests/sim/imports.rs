//! No two modules import each other, however indirectly. A folder counts with all that is in it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

fn read_modules(folder: &Path, module: &Module, texts: &mut BTreeMap<Module, String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_string();
        let is_own = ["mod", "lib", "main"].contains(&name.as_str());
        let child = [&module[..], if is_own { &[] } else { std::slice::from_ref(&name) }].concat();
        if path.is_dir() {
            read_modules(&path, &child, texts);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            *texts.entry(child).or_default() += &std::fs::read_to_string(path).unwrap();
        }
    }
}

/// Every path in `text`, with the braces of imports written out.
fn paths_in(text: &str) -> Vec<Module> {
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    let code: String = lines.flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let spaced = code.replace("::{", "::( ").replace('{', " { ").replace('}', " } ");
    let (mut prefixes, mut paths) = (vec![String::new()], Vec::new());
    let is_between = |letter: char| !letter.is_alphanumeric() && !"_:({}".contains(letter);
    for word in spaced.split(is_between) {
        let prefix = prefixes.last().cloned().unwrap_or_default();
        match word {
            "}" => _ = prefixes.pop(),
            "{" => prefixes.push(String::new()),
            _ if word.ends_with("::(") => prefixes.push(prefix + word.trim_end_matches('(')),
            _ => paths.extend(word.split('(').map(|path| format!("{prefix}{path}"))),
        }
    }
    paths.iter().map(|path| path.split("::").map(String::from).collect()).collect()
}

fn resolve(module: &Module, path: &[String]) -> Option<Module> {
    let climbs = path.iter().take_while(|part| *part == "super").count();
    match climbs {
        0 => (path[0] == "crate").then(|| path[1..].to_vec()),
        _ => Some([&module[..module.len() - climbs], &path[climbs..]].concat()),
    }
}

/// The modules that lie on a circle.
fn circles(texts: &BTreeMap<Module, String>) -> Vec<String> {
    let mut imports: BTreeMap<&[String], BTreeSet<&[String]>> = BTreeMap::new();
    for (module, text) in texts {
        for target in paths_in(text).iter().filter_map(|path| resolve(module, path)) {
            let fork = module.iter().zip(&target).position(|(own, other)| own != other);
            if let Some((sibling, _)) = fork.and_then(|fork| texts.get_key_value(&target[..=fork])) {
                imports.entry(&module[..sibling.len()]).or_default().insert(sibling);
            }
        }
    }
    let leads_back = |start: &[String]| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(module) = open.pop() {
            open.extend(imports.get(module).into_iter().flatten().filter(|next| seen.insert(**next)));
        }
        seen.contains(start)
    };
    imports.keys().filter(|module| leads_back(module)).map(|module| module.join("::")).collect()
}

#[test]
fn imports_point_one_way() {
    for root in ["src", "crates/model/src", "crates/orbits/src", "crates/tree/src"] {
        let mut texts = BTreeMap::new();
        read_modules(Path::new(root), &Vec::new(), &mut texts);
        assert_eq!(circles(&texts), [""; 0], "in {root}");
    }
}

#[test]
fn control_a_circle_through_a_folder_is_found() {
    let files = [
        ("a", "use crate::{b, d::D};"),
        ("b", ""),
        ("b::inner", "fn f() { g(super::super::c::C) }"),
        ("c", "use super::{\n    a::{A, B},\n};"),
        ("d", "// use crate::a;"),
    ];
    let texts = files.map(|(module, text)| (module.split("::").map(String::from).collect(), text.into()));
    assert_eq!(circles(&texts.into()), ["a", "b", "c"]);
}
