//! Keys that a link's scene does not have, and what their writer may have meant.

use super::{SceneInfo, quoted};

/// Those that are no scene's parameters.
const GENERAL_KEYS: [&str; 3] = ["v", "scene", "preset"];

pub enum Stray {
    /// Holds the key that it is close to.
    Misspelt(&'static str),
    /// Holds the scene that has it.
    Foreign(&'static str),
    Unknown,
}

/// Sites and mail programs add these to links that pass through them.
fn is_for_tracking(key: &str) -> bool {
    key.ends_with("clid")
        || ["utm_", "mc_", "gad_", "_"].iter().any(|prefix| key.starts_with(prefix))
        || ["igsh", "igshid", "si", "ref", "gbraid", "wbraid"].contains(&key)
}

impl Stray {
    /// `None` for a key that `scene` has, or that was never meant for it.
    pub fn of(key: &str, scene: &SceneInfo, scenes: &[&'static SceneInfo]) -> Option<Self> {
        let own = || scene.all_params().map(|param| param.key).chain(GENERAL_KEYS);
        if is_for_tracking(key) || own().any(|known| known == key) {
            return None;
        }
        if let Some(owner) = scenes.iter().find(|other| other.param(key).is_some()) {
            return Some(Self::Foreign(owner.key));
        }
        // Any two very short words are close.
        let most_edits = (key.len() + 1) / 4;
        let closest = own().map(|known| (strsim::osa_distance(key, known), known)).min_by_key(|pair| pair.0);
        Some(
            closest
                .filter(|(edits, _)| *edits <= most_edits)
                .map_or(Self::Unknown, |(_, known)| Self::Misspelt(known)),
        )
    }

    /// Whether the writer very likely meant something else.
    pub fn is_slip(&self, link_names_scene: bool) -> bool {
        match self {
            Self::Misspelt(_) => true,
            Self::Foreign(_) => !link_names_scene,
            Self::Unknown => false,
        }
    }

    pub fn cause(&self, key: &str) -> String {
        match self {
            Self::Misspelt(known) => format!("link: {} is not a key; try {known}", quoted(key)),
            Self::Foreign(scene) => format!("{key}: it belongs to another scene; try scene={scene}"),
            Self::Unknown => format!("link: {} is not a key", quoted(key)),
        }
    }
}
