//! Orbits' settings.

use super::units::Units;
use super::{calendar, code};
use crate::camera::Pose;
use crate::settings::{Kind, Param, Range, Settings, Tier};

/// What `follow` says in place of a body's name.
pub const CENTRE_OF_MASS: &str = "centre-of-mass";

/// Only the user's own bodies have a choice.
pub fn units(settings: &Settings) -> Units {
    match settings.preset_key() {
        "figure-eight" | "pythagorean" => Units::NBody,
        "empty" | "" => settings.get(UNITS),
        _ => Units::Solar,
    }
}

pub fn is_dated(settings: &Settings) -> bool {
    settings.preset_key() == "solar-system"
}

/// The date at time 0, in days from J2000.
pub fn epoch(settings: &Settings) -> Option<f64> {
    calendar::parse_start(&settings.get(DATE)).ok().flatten().filter(|_| is_dated(settings))
}

/// Gives today's date to a Solar System that has none. Returns whether it did.
pub fn date_today(settings: &mut Settings, unix_time: f64) -> bool {
    let lacks_date = is_dated(settings) && epoch(settings).is_none();
    if lacks_date {
        let [today, _] = calendar::written(calendar::UNIX_EPOCH + unix_time / 86_400.0);
        // A device's clock may be far out.
        settings.set(DATE, if calendar::parse_start(&today).is_ok() { today } else { "2000-01-01".into() });
    }
    lacks_date
}

const fn switch(key: &'static str, label: &'static str, default: &'static str) -> Param {
    Param::new(key, label, Kind::Switch, default).for_viewing().tier(Tier::Main)
}

const fn name(key: &'static str, label: &'static str) -> Param {
    Param::new(key, label, Kind::Document(|_| Ok(())), "").for_viewing().tier(Tier::Hidden)
}

crate::choices! {
    pub enum Trails {
        None = ("none", "None"),
        Short = ("short", "Short"),
        Lasting = ("lasting", "Lasting"),
    }
}

crate::params! {
    PACE: f64 =
        Param::new("pace", "Time a second", Kind::Number(Range::log(1e-4, 1e6).limit(1e-12, 1e12)), "40")
            .help("How much time passes each second at speed 1. It never changes the orbits.")
            .unit(|settings| if units(settings) == Units::Solar { "days" } else { "" })
            .for_viewing()
            .tier(Tier::Main);
    TRAILS: Trails =
        Param::new("trails", "Trails", Kind::Choice(Trails::CHOICES), "lasting")
            .help("Where bodies have been.")
            .for_viewing()
            .tier(Tier::Main);
    ELLIPSES: bool = switch("ellipses", "Ellipses", "0").help("The orbit that each body would keep with its primary alone.");
    VELOCITIES: bool = switch("velocities", "Velocity arrows", "0").help("In green, from whatever is followed.");
    FORCES: bool = switch("forces", "Force arrows", "0").help("In orange: the sum of all pulls on each body.");
    TRUE_SIZES: bool = switch("true-sizes", "True sizes", "0").help("Otherwise small bodies are enlarged.");
    NAMES: bool = switch("names", "Names", "1").help("Labels the bodies.").tier(Tier::Advanced);
    CENTRE: bool = switch("centre", "Centre of mass", "0").help("Marks it with a cross.").tier(Tier::Advanced);
    AREAS: bool = switch("areas", "Swept areas", "0").help("What the chosen body sweeps out in equal times.").tier(Tier::Advanced);
    BACKWARDS: bool = switch("backwards", "Backwards", "0").help("Runs time backwards.").tier(Tier::Hidden);
    RELATIVITY: bool =
        Param::new("relativity", "Relativity", Kind::Switch, "0")
            .help("Adds the heaviest body's first post-Newtonian term.")
            .live()
            .only_if(|settings| units(settings) == Units::Solar);
    MERGE: bool =
        Param::new("merge", "Merge on contact", Kind::Switch, "1").help("Otherwise bodies are points.").live();
    UNITS: Units =
        Param::new("units", "Units", Kind::Choice(Units::CHOICES), "solar")
            .help("Solar masses, au and days, or G = 1.")
            .tier(Tier::Hidden)
            .only_if(|settings| ["empty", ""].contains(&settings.preset_key()));
    DATE: String =
        Param::new("date", "Date", Kind::Document(|text| calendar::parse_start(text).map(drop)), "")
            .help("When the Solar System starts, in TDB, from 1900 to 2100. Without it, today.")
            .live()
            .tier(Tier::Hidden)
            .only_if(is_dated);
    SYSTEM: String =
        Param::new("system", "Bodies", Kind::Document(|text| code::read(text).map(drop)), "")
            .help("The bodies, in place of the preset's.")
            .live()
            .tier(Tier::Hidden);
    BODY: String = name("body", "Body").help("The name of the chosen body.");
    FOLLOW: String = name("follow", "Follow").help("A body's name, or `centre-of-mass`.");
    TURN_WITH: String = name("turn-with", "Turn with").help("The view turns with this body and its primary.");
    CAMERA: String =
        Param::new("camera", "Camera", Kind::Document(|text| Pose::parse(text).map(drop)), "")
            .help("Turn and elevation in degrees, half the width of the view, and the x, y, z looked at.")
            .for_viewing()
            .tier(Tier::Hidden);
}
