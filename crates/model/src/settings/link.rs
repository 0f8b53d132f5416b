//! Settings as form-encoded pairs: `v=2&scene=galaxy&preset=spiral&bodies=50000`.

use super::stray::Stray;
use super::{Preset, SceneInfo, Settings, Value, common, quoted};

/// Fixes the defaults that a link was made with. Changing a default needs a new version, and a
/// row in [`OLD_DEFAULTS`].
pub const VERSION: u32 = 2;
/// A scene, and pairs that its links of this version and earlier mean unless they say otherwise. Newest first.
const OLD_DEFAULTS: &[(&str, u32, &str)] = &[("galaxy", 1, "infall=0")];
pub const MAX_BYTES: usize = 64 * 1024;
/// Names the text chunk in which a saved picture carries its link.
pub const PNG_KEYWORD: &str = "Freefall link";
/// Stands for the preset in a link to a run of the user's own file.
pub const FROM_FILE: &str = "file";
const IGNORED: &str = "It was ignored.";

/// A pair that could not be taken as written.
#[derive(Debug)]
pub struct Problem {
    /// Starts with the key.
    pub cause: String,
    /// What the settings hold instead.
    pub remedy: String,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}. {}", self.cause, self.remedy)
    }
}

pub struct Reading {
    pub settings: Settings,
    pub problems: Vec<Problem>,
    /// Signs that the link does not say what its writer meant. [`unused`] finds more.
    pub warnings: Vec<Problem>,
    /// Whether the link says how many bodies or particles it wants.
    pub names_count: bool,
    /// The sender's settings, if they ran a file. They suit no preset, so `settings` is then the default.
    pub for_file: Option<Settings>,
}

/// Reads a whole address or only its pairs. What can be understood applies, whatever else is
/// wrong. The first of `scenes` is the default.
pub fn read(link: &str, scenes: &[&'static SceneInfo]) -> Reading {
    let mut problems = Vec::new();
    let mut report = |cause: String, remedy: String| problems.push(Problem { cause, remedy });
    let (pairs, was_encoded) = if link.len() <= MAX_BYTES {
        decode(link)
    } else {
        report("link: it is longer than the limit of 64 KB".into(), "It was not opened.".into());
        (Vec::new(), false)
    };
    let given = |key: &str| pairs.iter().rev().find(|(name, _)| name == key).map(|(_, text)| text.trim());

    let version = given("v").map_or(VERSION, |text| {
        text.parse().ok().filter(|version| (1..=VERSION).contains(version)).unwrap_or_else(|| {
            let cause = format!("v: {} is not a link version that this Freefall knows", quoted(text));
            report(cause, format!("Reading it as version {VERSION}."));
            VERSION
        })
    });
    let scene_keys: Vec<_> = scenes.iter().map(|scene| scene.key).collect();
    let scene = given("scene").map_or(0, |text| {
        position(text, &scene_keys).unwrap_or_else(|| {
            let cause = format!("scene: {} is not one of {}", quoted(text), scene_keys.join(", "));
            report(cause, format!("Using {}.", scene_keys[0]));
            0
        })
    });
    let scene = scenes[scene];

    let mut warnings = Vec::new();
    let mut warn = |cause: String, remedy: &str| warnings.push(Problem { cause, remedy: remedy.into() });
    if was_encoded {
        warn(
            "link: its #, & or = were percent-encoded, as some mail programs do".into(),
            "They were decoded.",
        );
    }
    let is_from_file =
        scene.runs_files && given("preset").is_some_and(|text| text.eq_ignore_ascii_case(FROM_FILE));
    let mut preset = scene.presets.first().filter(|_| !is_from_file);
    if let Some(text) = given("preset").filter(|_| !is_from_file) {
        match (find_preset(text, scene, scenes), preset) {
            (Ok(found), _) => preset = Some(found),
            (Err(cause), Some(first)) => report(cause, format!("Using {}.", first.key)),
            (Err(cause), None) => warn(cause, IGNORED),
        }
    }
    for (key, _) in &pairs {
        if let Some(stray) =
            Stray::of(key, scene, scenes).filter(|stray| stray.is_slip(given("scene").is_some()))
        {
            warn(stray.cause(key), IGNORED);
        }
    }

    let mut settings = Settings::new(scene, preset);
    for (_, _, pairs) in OLD_DEFAULTS.iter().filter(|(key, last, _)| *key == scene.key && version <= *last) {
        settings = settings.with(pairs);
    }
    for param in scene.all_params() {
        match given(param.key).map(|text| param.parse(text)) {
            None => {}
            Some(Ok(value)) => settings.set_value(param.key, value),
            Some(Err(rejected)) => {
                let used = rejected.nearest.unwrap_or_else(|| settings.value(param.key).clone());
                let shown =
                    if used == Value::Text(String::new()) { "the default".into() } else { used.to_string() };
                report(format!("{}: {}", param.key, rejected.reason), format!("Using {shown}."));
                settings.set_value(param.key, used);
            }
        }
    }
    let names_count = scene.count.as_ref().is_some_and(|count| given(count.key.name).is_some());
    if is_from_file {
        let for_file = Some(settings);
        return Reading {
            settings: Settings::default_for(scene),
            problems,
            warnings,
            names_count: false,
            for_file,
        };
    }
    Reading { settings, problems, warnings, names_count, for_file: None }
}

fn position(text: &str, keys: &[&str]) -> Option<usize> {
    keys.iter().position(|key| key.eq_ignore_ascii_case(text))
}

fn find_preset(text: &str, scene: &SceneInfo, scenes: &[&SceneInfo]) -> Result<&'static Preset, String> {
    let keys = |scene: &SceneInfo| scene.presets.iter().map(|preset| preset.key).collect::<Vec<_>>();
    if let Some(index) = position(text, &keys(scene)) {
        return Ok(&scene.presets[index]);
    }
    let cause = if let Some(owner) = scenes.iter().find(|other| position(text, &keys(other)).is_some()) {
        format!("belongs to another scene; try scene={}", owner.key)
    } else if !scene.presets.is_empty() {
        format!("is not one of {}", keys(scene).join(", "))
    } else if let Some(param) = scene.params.iter().find(|param| param.parse(text).is_ok()) {
        format!("is not a preset; try {}={text}", param.key)
    } else {
        format!("is not a preset, and scene={} has none", scene.key)
    };
    Err(format!("preset: {} {cause}", quoted(text)))
}

/// The keys of `link` that do nothing in a run under `running`, besides those that [`read`] warns of. A page
/// lets these pass, since one link may serve several scenes. A key that repeats `baseline` asks for nothing.
pub fn unused(
    link: &str,
    baseline: &Settings,
    running: &Settings,
    scenes: &[&'static SceneInfo],
) -> Vec<Problem> {
    let (scene, names_scene) = (running.scene, names(link, "scene"));
    let cause = |(key, text): (String, String)| match scene.param(&key) {
        Some(param) => {
            let is_read = (param.applies)(running) || (param.shapes_start)(running);
            let is_news = param.parse(&text).is_ok_and(|value| value != *baseline.value(&key));
            let run = running
                .preset
                .map_or("this run".into(), |preset| format!("preset={} as it is set", preset.key));
            (is_news && !is_read).then(|| format!("{key}: it has no effect on {run}"))
        }
        None => Stray::of(&key, scene, scenes)
            .filter(|stray| !stray.is_slip(names_scene))
            .map(|stray| stray.cause(&key)),
    };
    pairs_of(link)
        .into_iter()
        .filter_map(cause)
        .map(|cause| Problem { cause, remedy: IGNORED.into() })
        .collect()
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

fn pairs_of(link: &str) -> Vec<(String, String)> {
    decode(link).0
}

/// The query's pairs and then the fragment's, so that the fragment wins. Keys are in lower case.
/// Also tells whether the fragment's own punctuation had been percent-encoded.
fn decode(link: &str) -> (Vec<(String, String)>, bool) {
    let link = link.trim().replace("&amp;", "&");
    let encoded_split = link.split_once("%23").filter(|(address, _)| !address.contains(['=', '#']));
    let (address, fragment) = encoded_split.or(link.split_once('#')).unwrap_or((&link, ""));
    // Pairs may come without a `#`, and an address without pairs.
    let (query, fragment) = match address.split_once('?') {
        Some((_, query)) => (query, fragment),
        None if !address.contains('=') && address.contains(['/', '.']) && !address.contains("%3") => {
            ("", fragment)
        }
        None if fragment.is_empty() => ("", address),
        None => (address, fragment),
    };
    // No value holds one of these, so decoding them early loses nothing.
    let mended = fragment.replace("%26", "&").replace("%3D", "=").replace("%3d", "=");
    let pairs = [query, &mended]
        .into_iter()
        .flat_map(|part| form_urlencoded::parse(part.as_bytes()))
        .map(|(key, text)| (key.trim().to_ascii_lowercase(), text.into_owned()))
        .collect();
    (pairs, encoded_split.is_some() || mended != fragment)
}

/// The pairs that reproduce `settings`. The count is always among them, because without it each
/// device would pick its own.
pub fn write(settings: &Settings) -> String {
    let scene = settings.scene;
    let baseline = Settings::new(scene, settings.preset);
    let mut pairs = form_urlencoded::Serializer::new(format!("v={VERSION}"));
    pairs.append_pair("scene", scene.key);
    if let Some(preset) = settings.preset.map(|preset| preset.key).or(scene.runs_files.then_some(FROM_FILE)) {
        pairs.append_pair("preset", preset);
    }
    for param in scene.all_params() {
        let value = settings.value(param.key);
        let always = scene
            .count
            .as_ref()
            .is_some_and(|count| [count.key.name, common::SEED.name].contains(&param.key));
        if always || value != baseline.value(param.key) {
            pairs.append_pair(param.key, &value.to_string());
        }
    }
    // These are safe in a fragment, and a third as long as their escapes.
    pairs.finish().replace("%2C", ",").replace("%3A", ":")
}
