//! Everything that describes a scene on screen, and so everything that a link carries.

pub mod common;
mod info;
mod key;
pub mod link;
pub mod number;
mod param;
pub mod start;
mod stray;

pub use info::{Computation, Count, Pacing, SceneInfo};
pub use key::{Key, Typed};
pub use param::{Kind, Param, Range, Rejected, Tier, Value, quoted};

/// A named starting point.
#[derive(Clone, Copy)]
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
            settings.set_value(&key, param.parse(&text).expect("the value is valid"));
        }
        settings
    }

    /// These settings, with some of the values of `other`, which are of the same scene.
    pub fn taking_from(&self, other: &Self, is_taken: impl Fn(&Param) -> bool) -> Self {
        let mut settings = self.clone();
        for param in self.scene.all_params().filter(|param| is_taken(param)) {
            settings.set_value(param.key, other.value(param.key).clone());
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

    /// The key must be this scene's, or a common one.
    pub fn get<T: Typed>(&self, key: Key<T>) -> T {
        T::read(self.value(key.name))
    }

    pub fn set<T: Typed>(&mut self, key: Key<T>, value: T) {
        self.set_value(key.name, value.write());
    }

    /// For code that treats all parameters alike.
    pub fn value(&self, key: &str) -> &Value {
        &self.values[self.index(key)]
    }

    pub fn set_value(&mut self, key: &str, value: Value) {
        let index = self.index(key);
        self.values[index] = value;
    }

    pub fn set_documents(&mut self, documents: Vec<(&'static str, String)>) {
        for (key, text) in documents {
            self.set_value(key, Value::Text(text));
        }
    }

    pub fn preset_key(&self) -> &'static str {
        self.preset.map_or("", |preset| preset.key)
    }

    /// Whether a scene that is running under `self` has to start again to follow `next`.
    pub fn needs_restart_for(&self, next: &Settings) -> bool {
        self.scene.key != next.scene.key
            || self.preset_key() != next.preset_key()
            || self
                .scene
                .all_params()
                .any(|param| !param.live && self.value(param.key) != next.value(param.key))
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
