//! A scenario as data: a preset's members or the user's own, and those thrown in later.

mod presets;

use serde::{Deserialize, Serialize};

pub use self::presets::PRESETS;
use self::presets::SCENARIOS;
use super::member;
use super::member::{Kind, Member};
use crate::settings::{Preset, Settings, Value};

/// The keys of the lists of members.
pub const COMPOSED: &str = "members";
pub const THROWN: &str = "thrown";

pub struct Scenario {
    pub preset: Preset,
    /// As in a link, with the main one first.
    pub members: &'static str,
    pub start: Start,
    /// Of the camera at the start: its height over the xy plane in degrees, and half the width of its view.
    pub elevation: f64,
    pub span: f64,
}

#[derive(Clone, Copy)]
pub enum Start {
    AsWritten,
    /// The second member is on its way past the first. The settings give its mass, its closest approach, and
    /// the tilt of both.
    Passing(Pass),
    /// An exact state, of which the members are only a likeness for the composer.
    Textbook(Textbook),
}

#[derive(Clone, Copy)]
pub struct Pass {
    /// At the closest approach, as a share of the escape speed.
    pub speed: f64,
    /// How far apart the two start, at most. kpc.
    pub start: f64,
    /// The direction about which each of the two is tilted, in degrees from the closest approach.
    pub nodes: [f64; 2],
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Textbook {
    Plummer,
    ColdBall,
    /// Three bodies, whatever the count.
    FigureEight,
}

impl Scenario {
    /// `None` for bodies from a file.
    pub fn of(settings: &Settings) -> Option<&'static Self> {
        SCENARIOS.iter().find(|scenario| scenario.preset.key == settings.preset_key())
    }
}

fn listed(settings: &Settings, key: &str, disc_gas: f64) -> Vec<Member> {
    let text = settings.scene.param(key).and(settings.preset).map(|_| settings.value(key).to_string());
    member::parse(&text.unwrap_or_default(), disc_gas).unwrap_or_default()
}

/// In any scene, whether the user's own members take the place of the preset's.
pub fn is_composed(settings: &Settings) -> bool {
    !listed(settings, COMPOSED, 0.0).is_empty()
}

/// As they are written, and none for a file. A disc that names no gas gets `disc_gas`.
pub fn members(settings: &Settings, disc_gas: f64) -> Vec<Member> {
    match Scenario::of(settings).filter(|_| !is_composed(settings)) {
        Some(scenario) => member::parse(scenario.members, disc_gas).expect("a preset is valid"),
        None => listed(settings, COMPOSED, disc_gas),
    }
}

/// They bring neither gas nor a halo.
pub fn thrown(settings: &Settings) -> Vec<Member> {
    let mut thrown = listed(settings, THROWN, 0.0);
    thrown.iter_mut().for_each(|member| (member.gas, member.halo) = (0.0, 0.0));
    thrown
}

/// For any scene.
pub fn without_thrown(mut settings: Settings) -> Settings {
    if settings.scene.param(THROWN).is_some() {
        settings.set_value(THROWN, Value::Text(String::new()));
    }
    settings
}

pub fn start(settings: &Settings) -> Start {
    Scenario::of(settings)
        .filter(|_| !is_composed(settings))
        .map_or(Start::AsWritten, |scenario| scenario.start)
}

pub fn textbook(settings: &Settings) -> Option<Textbook> {
    if let Start::Textbook(textbook) = start(settings) { Some(textbook) } else { None }
}

/// Whether the bodies come from models of the members, and not from a file or a textbook.
pub fn is_modelled(settings: &Settings) -> bool {
    settings.preset.is_some() && textbook(settings).is_none()
}

/// A disc counts as having gas, unless it names none.
pub fn has_member(settings: &Settings, is_wanted: fn(&Member) -> bool) -> bool {
    members(settings, 1.0).iter().any(is_wanted)
}

/// The number of bodies, where every member is a single one.
pub fn fixed_count(settings: &Settings) -> Option<u32> {
    let count = members(settings, 0.0).len() as u32;
    (count > 0 && !has_member(settings, |member| member.kind != Kind::BlackHole)).then_some(count)
}

/// The galaxy whose halo the settings describe: the preset's first disc, or else the usual one.
pub fn main_galaxy(settings: &Settings) -> Member {
    let members = member::parse(Scenario::of(settings).map_or("", |scenario| scenario.members), 0.0);
    let first = members.unwrap_or_default().first().copied();
    first.filter(|first| first.kind == Kind::Disc).unwrap_or(Member::usual(Kind::Disc, 0.0))
}

/// The body that is the Sun, if there is one.
pub fn sun(settings: &Settings) -> Option<u32> {
    let (first, main) = (*members(settings, 0.0).first()?, main_galaxy(settings));
    let is_main = (first.kind, first.mass, first.size) == (main.kind, main.mass, main.size);
    (is_main && settings.preset_key() == "milky-way").then_some(0)
}

pub fn has_disc(settings: &Settings) -> bool {
    has_member(settings, |member| member.kind == Kind::Disc)
}

pub fn lone_disc(settings: &Settings) -> Option<Member> {
    match members(settings, 0.0)[..] {
        [disc] if disc.kind == Kind::Disc && thrown(settings).is_empty() => Some(disc),
        _ => None,
    }
}

pub fn is_pair(settings: &Settings) -> bool {
    matches!(start(settings), Start::Passing(_))
}

/// Whether it starts with several members, whose haloes therefore move.
pub fn is_encounter(settings: &Settings) -> bool {
    is_modelled(settings) && members(settings, 0.0).len() > 1
}
