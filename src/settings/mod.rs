//! Everything that describes a scene on screen, and so everything that a link carries.

pub mod link;
pub mod number;
mod param;
pub mod start;
mod stray;

pub use param::{Kind, Param, Range, Rejected, Tier, Value, quoted};

use crate::scene::SceneInfo;

/// The parameters that every scene has.
pub static COMMON: [Param; 6] = [
    Param::new("speed", "Speed", Kind::Number(Range::log(0.1, 8.0).limit(0.0, 100.0)), "1")
        .help("How many steps are taken each second. It never changes the size of a step.")
        .unit(|_| "×")
        .live()
        .tier(Tier::Hidden),
    Param::new("paused", "Paused", Kind::Switch, "0").help("Stops the clock.").live().tier(Tier::Hidden),
    Param::new("ui", "Controls", Kind::Choice(&[("full", "Full"), ("none", "None")]), "full")
        .help("`none` shows the scene alone, for embedding.")
        .live()
        .tier(Tier::Hidden),
    Param::new(
        "seed",
        "Seed",
        Kind::Number(Range::linear(1.0, 100.0).limit(0.0, u32::MAX as f64).whole()),
        "1",
    )
    .help("Picks the random starting state.")
    .only_if(|settings| settings.scene.count.is_some()),
    Param::new("lesson", "Lesson", Kind::Choice(crate::lessons::KEYS), "none")
        .help("Starts a guided lesson, which sets the scene itself.")
        .live()
        .tier(Tier::Hidden),
    Param::new("lesson-step", "Step", Kind::Number(Range::linear(0.0, 99.0).whole()), "0")
        .help("The lesson's step, from 1. A link that names a preset too keeps its own settings there.")
        .live()
        .tier(Tier::Hidden),
];

/// A named starting point.
pub struct Preset {
    pub key: &'static str,
    pub label: &'static str,
    /// One line on what to watch.
    pub summary: &'static str,
    /// What differs from the defaults, written as in a link.
    pub pairs: &'static str,
}

#[derive(Clone)]
pub struct Settings {
    pub scene: &'static SceneInfo,
    pub preset: Option<&'static Preset>,
    /// In the order of [`SceneInfo::all_params`].
    values: Vec<Value>,
}

impl Settings {
    /// The scene's defaults with `preset` applied.
    pub fn new(scene: &'static SceneInfo, preset: Option<&'static Preset>) -> Self {
        let default = |param: &Param| param.parse(param.default).expect("a default is valid");
        let values = scene.all_params().map(default).collect();
        Self { scene, preset, values }.with(preset.map_or("", |preset| preset.pairs))
    }

    /// These settings changed by `pairs`, which are written as in a link and come from the source code.
    pub fn with(&self, pairs: &str) -> Self {
        let mut settings = self.clone();
        for (key, text) in form_urlencoded::parse(pairs.as_bytes()) {
            let param = self.scene.param(&key).expect("the key is declared");
            settings.set(&key, param.parse(&text).expect("the value is valid"));
        }
        settings
    }

    /// The scene as it first opens.
    pub fn default_for(scene: &'static SceneInfo) -> Self {
        Self::new(scene, scene.presets.first())
    }

    fn index(&self, key: &str) -> usize {
        self.scene
            .all_params()
            .position(|param| param.key == key)
            .unwrap_or_else(|| panic!("no parameter {key}"))
    }

    pub fn get(&self, key: &str) -> &Value {
        &self.values[self.index(key)]
    }

    pub fn set(&mut self, key: &str, value: Value) {
        let index = self.index(key);
        self.values[index] = value;
    }

    pub fn number(&self, key: &str) -> f64 {
        match self.get(key) {
            Value::Number(number) => *number,
            Value::Text(_) => panic!("{key} is not a number"),
        }
    }

    pub fn text(&self, key: &str) -> &str {
        match self.get(key) {
            Value::Text(text) => text,
            Value::Number(_) => panic!("{key} is not text"),
        }
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.number(key) != 0.0
    }

    pub fn preset_key(&self) -> &'static str {
        self.preset.map_or("", |preset| preset.key)
    }

    /// Whether a scene that is running under `self` has to start again to follow `next`.
    pub fn needs_restart_for(&self, next: &Settings) -> bool {
        self.scene.key != next.scene.key
            || self.preset_key() != next.preset_key()
            || self.scene.all_params().any(|param| !param.live && self.get(param.key) != next.get(param.key))
            || self.contradicts_start_of(next)
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.scene.key == other.scene.key
            && self.preset_key() == other.preset_key()
            && self.values == other.values
    }
}

impl std::fmt::Debug for Settings {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&link::write(self))
    }
}
