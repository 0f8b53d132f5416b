//! Prepares the `site` build: shaders without comments or spaces, and a wasm that can be split.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo names its folders"));
    let mut shaders = folder("CARGO_MANIFEST_DIR").join("shaders");
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "site") && env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rerun-if-changed=shaders");
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
        let minified = folder("OUT_DIR").join("shaders");
        minify_folder(&shaders, &minified)?;
        shaders = minified;
    }
    println!("cargo::rustc-env=FREEFALL_SHADERS={}", shaders.display());
    Ok(())
}

fn minify_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            minify_folder(&source, &target)?;
        } else if source.extension().is_some_and(|extension| extension == "wgsl") {
            fs::write(target, minify(&fs::read_to_string(source)?))?;
        }
    }
    Ok(())
}

/// Keeps a space only where two words or two operators would run together, as in `a - -b`.
fn minify(source: &str) -> String {
    assert!(!source.contains("/*"), "shaders use only line comments");
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_operator = |letter: char| "+-*/%&|^<>=!".contains(letter);
    let code = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let mut minified = String::new();
    for piece in code.flat_map(str::split_whitespace) {
        if (minified.ends_with(is_word) && piece.starts_with(is_word))
            || (minified.ends_with(is_operator) && piece.starts_with(is_operator))
        {
            minified.push(' ');
        }
        minified.push_str(piece);
    }
    minified
}
