//! Makes the site's shaders smaller: short names, and no comments or spaces. naga validates the result.

use std::collections::{BTreeMap, BTreeSet};

use naga::keywords::wgsl::{BUILTIN_IDENTIFIERS, RESERVED};

use crate::{Files, code_of};

/// Members of the structs that built-in functions return.
const BUILT_IN_MEMBERS: [&str; 5] = ["exchanged", "exp", "fract", "old_value", "whole"];
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_built_in(word: &str) -> bool {
    // naga lists `vec3`, but not `vec3f`.
    let is_alias = word.starts_with("vec") || word.starts_with("mat");
    let stem = word.strip_suffix(['f', 'i', 'u']).filter(|_| is_alias).unwrap_or(word);
    RESERVED.contains(&word) || BUILTIN_IDENTIFIERS.contains(&stem)
}

/// Keeps a space only where two words or two operators would run together, as in `a - -b`.
pub fn squeeze(source: &str) -> String {
    assert!(!source.contains("/*"), "shaders use only line comments");
    let is_operator = |letter: char| "+-*/%&|^<>=!".contains(letter);
    let code = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let mut squeezed = String::new();
    for piece in code.flat_map(str::split_whitespace) {
        if (squeezed.ends_with(is_word) && piece.starts_with(is_word))
            || (squeezed.ends_with(is_operator) && piece.starts_with(is_operator))
        {
            squeezed.push(' ');
        }
        squeezed.push_str(piece);
    }
    squeezed
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Punctuation, a number, or a word of the language.
    Fixed,
    /// Declares an entry point or a binding, which Rust calls by name.
    Exported,
    /// Declares something else outside a function.
    Global,
    Member,
    Other,
}

struct Token {
    text: String,
    role: Role,
    starts_function: bool,
}

fn tokens(code: &str) -> Vec<Token> {
    let letters: Vec<char> = code.chars().collect();
    let texts: Vec<String> =
        letters.chunk_by(|a, b| is_word(*a) && is_word(*b)).map(String::from_iter).collect();
    let (mut depth, mut is_struct, mut is_exported, mut awaits_name) = (0, false, false, false);
    let mut is_in_attribute = false;
    let mut tokens = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let (text, before) = (text.as_str(), index.checked_sub(1).map_or("", |index| &texts[index]));
        let is_member = before == "." || is_struct && texts.get(index + 1).is_some_and(|next| next == ":");
        match text {
            "{" => depth += 1,
            "}" => (depth, is_struct) = (depth - 1, false),
            ")" => is_in_attribute = false,
            "builtin" | "interpolate" if before == "@" => is_in_attribute = true,
            "binding" | "compute" | "fragment" | "vertex" if before == "@" => is_exported = true,
            "alias" | "const" | "fn" | "struct" | "var" if depth == 0 => {
                (awaits_name, is_struct) = (true, text == "struct");
            }
            _ => {}
        }
        let is_swizzle = ["xyzw", "rgba"].iter().any(|axes| text.chars().all(|axis| axes.contains(axis)));
        let role = if !text.starts_with(char::is_alphabetic) || before == "@" || is_in_attribute {
            Role::Fixed
        } else if is_member {
            if is_swizzle || BUILT_IN_MEMBERS.contains(&text) { Role::Fixed } else { Role::Member }
        } else if is_built_in(text) {
            Role::Fixed
        } else if awaits_name {
            if is_exported { Role::Exported } else { Role::Global }
        } else {
            Role::Other
        };
        if matches!(role, Role::Exported | Role::Global) || matches!(text, "{" | ";") {
            (awaits_name, is_exported) = (false, false);
        }
        tokens.push(Token { text: text.into(), role, starts_function: text == "fn" });
    }
    tokens
}

/// Hands out short names. Those of one function start with a small letter and all others with a capital.
#[derive(Default)]
struct Names<'a>(BTreeMap<&'a str, String>);

impl<'a> Names<'a> {
    fn shorten(&mut self, name: &'a str, first: u8) -> &str {
        let count = self.0.len();
        self.0.entry(name).or_insert_with(|| {
            let mut short = String::from(char::from(first + (count % 26) as u8));
            // A digit before a second small letter keeps clear of `as`, `do`, `fn`, `if` and `of`.
            let mut rest = count / 26;
            while rest > 0 {
                rest -= 1;
                if first == b'a' {
                    short.push('0');
                }
                short.push(char::from(LETTERS[rest % LETTERS.len()]));
                rest /= LETTERS.len();
            }
            short
        })
    }
}

/// A name is the same in every file, since any may import any other. Each function starts again from `a`,
/// which makes functions look alike to gzip.
pub fn shorten_names(files: &Files) -> Files {
    let parsed: Vec<_> = files.values().map(|text| tokens(&squeeze(&code_of(text)))).collect();
    let declared = |role| -> BTreeSet<_> {
        parsed.iter().flatten().filter(|token| token.role == role).map(|token| &token.text).collect()
    };
    let (exported, global) = (declared(Role::Exported), declared(Role::Global));
    assert!(exported.iter().all(|name| name.len() > 1), "one letter could be taken for a short name");

    let [mut globals, mut members, mut locals] = [(); 3].map(|_| Names::default());
    let mut shortened = Files::new();
    for ((name, text), tokens) in files.iter().zip(&parsed) {
        let directives = text.lines().filter(|line| line.starts_with('#'));
        let mut code: String = directives.flat_map(|line| [line, "\n"]).collect();
        for Token { text, role, starts_function } in tokens {
            if *starts_function {
                locals = Names::default();
            }
            code += match role {
                Role::Fixed => text,
                Role::Member => members.shorten(text, b'A'),
                _ if exported.contains(text) => text,
                _ if global.contains(text) => globals.shorten(text, b'A'),
                _ => locals.shorten(text, b'a'),
            };
        }
        shortened.insert(name.clone(), code);
    }
    shortened
}
