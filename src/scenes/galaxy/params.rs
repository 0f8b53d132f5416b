//! The galaxy's settings.

use super::models::{has_disc, is_encounter, is_pair};
use super::units::Units;
use crate::render::camera::Pose;
use crate::settings::number::parse_number;
use crate::settings::{Kind, Param, Range, Settings, Tier, quoted, start};

/// The hard limit on the count.
pub const MOST_BODIES: u32 = 1 << 22;

fn length_unit(settings: &Settings) -> &'static str {
    Units::of(settings).pick("kpc", "")
}

pub fn has_halo(settings: &Settings) -> bool {
    matches!(settings.text("halo"), "log" | "nfw")
}

fn has_disc_in_halo(settings: &Settings) -> bool {
    has_disc(settings) && settings.text("halo") != "none"
}

pub fn has_gas(settings: &Settings) -> bool {
    has_disc(settings) && settings.number("gas") > 0.0
}

const fn number(key: &'static str, label: &'static str, range: Range, default: &'static str) -> Param {
    Param::new(key, label, Kind::Number(range), default)
}

const HALOES: &[(&str, &str)] =
    &[("log", "Logarithmic"), ("nfw", "NFW"), ("live", "Dark bodies"), ("none", "None")];
const COLOURS: &[(&str, &str)] =
    &[("natural", "Telescope"), ("age", "Age"), ("speed", "Speed"), ("galaxy", "Parent galaxy")];
const PICTURES: &[(&str, &str)] = &[("rich", "Rich"), ("plain", "Plain")];
const SOLVERS: &[(&str, &str)] = &[("auto", "Automatic"), ("direct", "All pairs"), ("tree", "Tree")];
const UNITS: &[(&str, &str)] = &[("galactic", "Galactic"), ("nbody", "G = 1")];
const MOST: f64 = MOST_BODIES as f64;

pub static PARAMS: &[Param] = &[
    number("bodies", "Bodies", Range::log(1000.0, MOST).limit(1.0, MOST).whole(), "25000")
        .help("How many bodies share the mass. More give finer detail and less noise.")
        .only_if(|settings| !matches!(settings.preset_key(), "" | "figure-eight"))
        .tier(Tier::Main),
    number("gravity", "Gravity", Range::linear(0.1, 3.0).limit(0.001, 1000.0), "1")
        .help("Multiplies the constant of gravity, for the halo too.")
        .unit(|_| "× G")
        .shapes_start_if(|settings| settings.preset.is_some())
        .live()
        .tier(Tier::Main),
    number("halo-speed", "Halo strength", Range::linear(0.0, 350.0).limit(0.0, 2000.0), "190")
        .help("The fastest circular orbit that the dark halo alone would hold. At 0 there is no dark matter.")
        .unit(|_| "km/s")
        .only_if(has_halo)
        .shapes_start_if(has_disc_in_halo)
        .live()
        .tier(Tier::Main),
    number("gas", "Gas", Range::linear(0.0, 1.0), "0.3")
        .help("The share of the disc that starts as gas, which cools and forms stars.")
        .only_if(has_disc)
        .tier(Tier::Main),
    number("mass-ratio", "Mass ratio", Range::log(0.05, 1.0).limit(0.01, 1.0), "1")
        .help("The companion's mass, as a share of the main galaxy's.")
        .only_if(is_pair)
        .tier(Tier::Main),
    number("pericentre", "Closest approach", Range::linear(0.0, 40.0).limit(0.0, 200.0), "15")
        .help("How near the centres would first pass if there were no friction.")
        .unit(length_unit)
        .only_if(is_pair)
        .tier(Tier::Main),
    number("tilt", "Tilt", Range::linear(0.0, 180.0), "0")
        .help("The angle between the discs and the orbit. Past 90° they spin against it.")
        .unit(|_| "°")
        .only_if(is_pair)
        .tier(Tier::Main),
    Param::new("colour", "Colour", Kind::Choice(COLOURS), "natural")
        .help("What the colours show.")
        .live()
        .tier(Tier::Main),
    number("exposure", "Exposure", Range::log(0.1, 10.0).limit(0.001, 1000.0), "1")
        .help("Brightens or dims the picture.")
        .unit(|_| "×")
        .live(),
    Param::new("picture", "Picture", Kind::Choice(PICTURES), "rich")
        .help("Glow, dust and nebulae, or only a point for each body, which costs a device far less.")
        .live(),
    number("toomre", "Toomre Q", Range::linear(0.5, 3.0).limit(0.0, 10.0), "1.5")
        .help("The disc's random motion, as σκ / 3.36GΣ. Below 1 it clumps, and above 2 it stays smooth.")
        .only_if(has_disc),
    number("bulge", "Bulge", Range::linear(0.0, 0.6).limit(0.0, 1.0), "0.15")
        .help("The share of the galaxy's visible mass that lies in the bulge.")
        .only_if(has_disc),
    Param::new("halo", "Halo", Kind::Choice(HALOES), "log")
        .help("A rigid halo with a flat core or a cusp, or one made from half of the bodies."),
    number("halo-radius", "Halo size", Range::log(1.0, 40.0).limit(0.01, 1000.0), "5")
        .help("The halo's core radius, or its scale radius if it is NFW.")
        .unit(length_unit)
        .only_if(has_halo)
        .shapes_start_if(has_disc_in_halo)
        .live(),
    Param::new("show-halo", "Show the halo", Kind::Switch, "0")
        .help("Draws the dark matter in violet.")
        .only_if(|settings| settings.text("halo") != "none" || settings.preset.is_none())
        .live(),
    number("friction", "Friction", Range::linear(0.0, 5.0).limit(0.0, 20.0), "1")
        .help("The Coulomb logarithm of the dynamical friction between rigid haloes.")
        .only_if(|settings| has_halo(settings) && is_encounter(settings))
        .live(),
    number("cooling", "Cooling", Range::linear(0.0, 3.0).limit(0.0, 100.0), "1")
        .help("How quickly gas loses its random motion.")
        .unit(|_| "×")
        .only_if(has_gas)
        .live(),
    Param::new("solver", "Solver", Kind::Choice(SOLVERS), "auto")
        .help("How gravity is summed. Automatic takes the faster."),
    number("softening", "Softening", Range::log(0.005, 1.0).limit(0.0, 1e9), "0.2")
        .help("Bodies closer than this pull on each other more weakly than points would.")
        .unit(length_unit)
        .shapes_start_if(has_disc)
        .live(),
    number("dt", "Time step", Range::log(0.005, 2.0).limit(1e-12, 1e9), "0.5")
        .help("The length of one step. Shorter steps are more accurate.")
        .unit(|settings| Units::of(settings).pick("Myr", ""))
        .live(),
    Param::new("units", "Units", Kind::Choice(UNITS), "galactic")
        .help("kpc, km/s, solar masses and Myr, or N-body units.")
        .tier(Tier::Hidden),
    Param::new(start::BUILT_WITH, "Built with", Kind::Document(|text| start::parse(text, PARAMS).map(drop)), "")
        .help("The values that set the starting speeds, where they are not the present ones: `halo-speed:172,gravity:1`.")
        .only_if(|settings| settings.preset.is_some())
        .live()
        .tier(Tier::Hidden),
    Param::new("camera", "Camera", Kind::Document(|text| Pose::parse(text).map(drop)), "")
        .help("Turn and elevation in degrees, half the width of the view, and the x, y, z looked at.")
        .live()
        .tier(Tier::Hidden),
    Param::new("planet", "Planet", Kind::Document(|text| parse_planet(text).map(drop)), "")
        .help("The planet of `star` that is in the middle of the view, from 1 for the innermost.")
        .live()
        .tier(Tier::Hidden),
    Param::new("star", "Star", Kind::Document(|text| parse_star(text).map(drop)), "")
        .help("The id of the body that the camera follows. The camera's x, y, z are then measured from it.")
        .live()
        .tier(Tier::Hidden),
];

/// Gives its index. An empty text names no planet.
pub fn parse_planet(text: &str) -> Result<Option<usize>, String> {
    match text.parse::<usize>() {
        Ok(number @ 1..) => Ok(Some(number - 1)),
        _ if text.is_empty() => Ok(None),
        _ => Err(format!("{} is not a planet's number, from 1 for the innermost", quoted(text))),
    }
}

/// An empty text names no star.
pub fn parse_star(text: &str) -> Result<Option<u32>, String> {
    let id = parse_number(text, true).ok().filter(|id| id.fract() == 0.0 && (0.0..MOST).contains(id));
    if id.is_none() && !text.is_empty() {
        return Err(format!("{} is not a body's id, from 0 to {}", quoted(text), MOST_BODIES - 1));
    }
    Ok(id.map(|id| id as u32))
}
