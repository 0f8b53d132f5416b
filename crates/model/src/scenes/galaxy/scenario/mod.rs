//! A scenario as data: its members, and where each starts. Units are kpc, km/s, solar masses and degrees.

mod presets;

pub use self::presets::PRESETS;
use self::presets::SCENARIOS;
use crate::settings::{Preset, Settings};

pub struct Scenario {
    pub preset: Preset,
    /// Heaviest first. Either discs, or one cluster.
    pub members: &'static [Member],
    /// Of the camera at the start: its height over the xy plane, and half the width of its view.
    pub elevation: f64,
    pub span: f64,
}

pub struct Member {
    pub kind: Kind,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Disc(Disc),
    Plummer,
    /// Uniform, and at rest.
    ColdBall,
    /// Three bodies, whatever the count.
    FigureEight,
}

/// A spiral galaxy at a weight of 1. The settings give its gas, bulge and halo.
#[derive(Clone, Copy)]
pub struct Disc {
    /// Of its stars and gas.
    pub mass: f64,
    pub scale: f64,
    pub has_sun: bool,
}

pub enum Place {
    At(Placing),
    /// On its way past the first member. The settings give its weight, its closest approach, and the tilt of both.
    Passing(Pass),
}

pub struct Placing {
    /// Mass, relative to the first member's.
    pub weight: f64,
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    /// The direction of the line about which it is tilted, from the x axis.
    pub node: f64,
    pub tilt: f64,
}

impl Placing {
    pub const ORIGIN: Self =
        Self { weight: 1.0, position: [0.0; 3], velocity: [0.0; 3], node: 0.0, tilt: 0.0 };
}

pub struct Pass {
    /// At the closest approach, as a share of the escape speed.
    pub speed: f64,
    /// How far apart the two start, at most.
    pub start: f64,
    /// The direction about which each of the two is tilted, from the closest approach.
    pub nodes: [f64; 2],
}

impl Scenario {
    /// `None` for bodies from a file.
    pub fn of(settings: &Settings) -> Option<&'static Self> {
        SCENARIOS.iter().find(|scenario| scenario.preset.key == settings.preset_key())
    }

    pub fn fixed_count(&self) -> Option<u32> {
        matches!(self.members[0].kind, Kind::FigureEight).then_some(3)
    }
}

fn members(settings: &Settings) -> &'static [Member] {
    Scenario::of(settings).map_or(&[], |scenario| scenario.members)
}

/// The body that is the Sun, if there is one.
pub fn sun(settings: &Settings) -> Option<u32> {
    matches!(members(settings).first()?.kind, Kind::Disc(Disc { has_sun: true, .. })).then_some(0)
}

pub fn has_disc(settings: &Settings) -> bool {
    members(settings).iter().any(|member| matches!(member.kind, Kind::Disc(_)))
}

pub fn lone_disc(settings: &Settings) -> Option<Disc> {
    if let [Member { kind: Kind::Disc(disc), .. }] = members(settings) { Some(*disc) } else { None }
}

pub fn is_pair(settings: &Settings) -> bool {
    members(settings).iter().any(|member| matches!(member.place, Place::Passing(_)))
}

/// Whether there are several galaxies, each with a halo that moves.
pub fn is_encounter(settings: &Settings) -> bool {
    members(settings).len() > 1
}
