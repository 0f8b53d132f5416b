//! Settings as form-encoded pairs: `v=1&scene=galaxy&preset=spiral&bodies=50000`.

use super::{Settings, Value, quoted};
use crate::scene::SceneInfo;

/// Fixes the defaults that a link was made with. Changing a default needs a new version, and a
/// table that gives older links their old values.
pub const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 64 * 1024;
/// Names the text chunk in which a saved picture carries its link.
pub const PNG_KEYWORD: &str = "Freefall link";

/// A pair that could not be taken as written.
#[derive(Debug)]
pub struct Problem {
    /// Starts with the key.
    pub cause: String,
    /// What the settings hold instead.
    pub remedy: String,
}

pub struct Reading {
    pub settings: Settings,
    pub problems: Vec<Problem>,
    /// Whether the link says how many bodies or particles it wants.
    pub names_count: bool,
}

/// Reads a whole address or only its pairs. What can be understood applies, whatever else is
/// wrong. The first of `scenes` is the default.
pub fn read(link: &str, scenes: &[&'static SceneInfo]) -> Reading {
    let mut problems = Vec::new();
    let mut report = |cause: String, remedy: String| problems.push(Problem { cause, remedy });
    let pairs = if link.len() <= MAX_BYTES {
        pairs_of(link)
    } else {
        report("link: it is longer than the limit of 64 KB".into(), "It was not opened.".into());
        Vec::new()
    };
    let given = |key: &str| pairs.iter().rev().find(|(name, _)| name == key).map(|(_, text)| text.trim());

    if let Some(text) = given("v").filter(|text| text.parse() != Ok(VERSION)) {
        let cause = format!("v: {} is not a link version that this Freefall knows", quoted(text));
        report(cause, format!("Reading it as version {VERSION}."));
    }
    let mut choose = |key: &str, names: Vec<&str>| {
        let Some(text) = given(key) else { return 0 };
        names.iter().position(|name| name.eq_ignore_ascii_case(text)).unwrap_or_else(|| {
            if let Some(first) = names.first() {
                report(
                    format!("{key}: {} is not one of {}", quoted(text), names.join(", ")),
                    format!("Using {first}."),
                );
            }
            0
        })
    };
    let scene = scenes[choose("scene", scenes.iter().map(|scene| scene.key).collect())];
    let preset = scene.presets.get(choose("preset", scene.presets.iter().map(|preset| preset.key).collect()));

    let mut settings = Settings::new(scene, preset);
    for param in scene.all_params() {
        match given(param.key).map(|text| param.parse(text)) {
            None => {}
            Some(Ok(value)) => settings.set(param.key, value),
            Some(Err(rejected)) => {
                let used = rejected.nearest.unwrap_or_else(|| settings.get(param.key).clone());
                let shown =
                    if used == Value::Text(String::new()) { "the default".into() } else { used.to_string() };
                report(format!("{}: {}", param.key, rejected.reason), format!("Using {shown}."));
                settings.set(param.key, used);
            }
        }
    }
    let names_count = scene.count.as_ref().is_some_and(|count| given(count.key).is_some());
    Reading { settings, problems, names_count }
}

/// Whether `text` sets anything at all in any of `scenes`, and so is a Freefall link.
pub fn is_link(text: &str, scenes: &[&'static SceneInfo]) -> bool {
    let is_known = |key: &str| {
        ["scene", "preset"].contains(&key) || scenes.iter().any(|scene| scene.param(key).is_some())
    };
    pairs_of(text).iter().any(|(key, _)| is_known(key))
}

/// Whether `link` gives a value for `key`.
pub fn names(link: &str, key: &str) -> bool {
    pairs_of(link).iter().any(|(name, _)| name == key)
}

/// The query's pairs and then the fragment's, so that the fragment wins. Keys are in lower case.
fn pairs_of(link: &str) -> Vec<(String, String)> {
    let link = link.trim().replace("&amp;", "&");
    let (address, fragment) = link.split_once('#').unwrap_or((&link, ""));
    let query = address.split_once('?').map_or(address, |(_, query)| query);
    [query, fragment]
        .into_iter()
        .flat_map(|part| form_urlencoded::parse(part.as_bytes()))
        .map(|(key, text)| (key.trim().to_ascii_lowercase(), text.into_owned()))
        .collect()
}

/// The pairs that reproduce `settings`. The count is always among them, because without it each
/// device would pick its own.
pub fn write(settings: &Settings) -> String {
    let scene = settings.scene;
    let baseline = Settings::new(scene, settings.preset);
    let mut pairs = form_urlencoded::Serializer::new(format!("v={VERSION}"));
    pairs.append_pair("scene", scene.key);
    if let Some(preset) = settings.preset {
        pairs.append_pair("preset", preset.key);
    }
    for param in scene.all_params() {
        let value = settings.get(param.key);
        let always = scene.count.as_ref().is_some_and(|count| [count.key, "seed"].contains(&param.key));
        if always || value != baseline.get(param.key) {
            pairs.append_pair(param.key, &value.to_string());
        }
    }
    // A comma is safe in a fragment, and a third as long as its escape.
    pairs.finish().replace("%2C", ",")
}
