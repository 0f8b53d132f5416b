//! The galaxy's settings.

use super::member::{self, Member};
use super::scenario::{self, has_disc, has_member, is_modelled, is_pair, lone_disc};
use super::units::Units;
use crate::camera::Pose;
use crate::settings::number::parse_number;
use crate::settings::{Kind, Param, Range, Settings, Tier, quoted, start};

/// The hard limit on the count.
pub const MOST_BODIES: u32 = 1 << 23;

fn length_unit(settings: &Settings) -> &'static str {
    settings.get(UNITS).pick("kpc", "")
}

/// Of the scenario's own members, each of which needs a visible body and a dark one.
pub fn own_count(settings: &Settings) -> u32 {
    let fewest = if scenario::is_composed(settings) { 2 * member::MOST_MEMBERS as u32 } else { 1 };
    scenario::fixed_count(settings).unwrap_or(settings.get(BODIES).max(fewest))
}

/// What was thrown in, each with its number of bodies: about as heavy as a disc's, as far as there is room.
pub fn thrown_bodies(settings: &Settings) -> Vec<(Member, u32)> {
    let own = own_count(settings);
    let mut room = MOST_BODIES - own;
    let with_bodies = |member: Member| {
        let share = (member.mass / 6e10).clamp(0.03, 0.25);
        let wanted =
            if member.kind == member::Kind::BlackHole { 1 } else { 200.max((share * f64::from(own)) as u32) };
        let bodies = wanted.min(room);
        room -= bodies;
        (bodies > 0).then_some((member, bodies))
    };
    scenario::thrown(settings).into_iter().filter_map(with_bodies).collect()
}

pub fn count(settings: &Settings) -> u32 {
    own_count(settings) + thrown_bodies(settings).iter().map(|(_, bodies)| bodies).sum::<u32>()
}

/// A halo for a galaxy of under 100,000 suns is taken as none.
pub fn is_in_halo(member: &Member) -> bool {
    member.halo * member.mass >= 1e5
}

pub fn has_live_halo(settings: &Settings) -> bool {
    has_member(settings, is_in_halo)
        && settings.get(HALO) == HaloKind::Live
        && scenario::fixed_count(settings).is_none()
}

/// How many rigid ones there are.
pub fn haloes(settings: &Settings) -> usize {
    match settings.get(HALO) {
        HaloKind::Live | HaloKind::None => 0,
        _ if is_modelled(settings) => scenario::members(settings, 0.0).into_iter().filter(is_in_halo).count(),
        _ => 1,
    }
}

pub fn has_halo(settings: &Settings) -> bool {
    haloes(settings) > 0
}

fn is_built_in_halo(settings: &Settings) -> bool {
    has_member(settings, is_in_halo) && settings.get(HALO) != HaloKind::None
}

fn may_have_gas(settings: &Settings) -> bool {
    has_member(settings, |member| member.gas > 0.0)
}

pub fn has_gas(settings: &Settings) -> bool {
    may_have_gas(settings) && settings.get(GAS) > 0.0
}

const fn members(key: &'static str, label: &'static str) -> Param {
    Param::new(key, label, Kind::Document(|text| member::parse(text, 0.0).map(drop)), "")
        .only_if(|settings| settings.preset.is_some())
        .tier(Tier::Hidden)
}

const fn number(key: &'static str, label: &'static str, range: Range, default: &'static str) -> Param {
    Param::new(key, label, Kind::Number(range), default)
}

crate::choices! {
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum HaloKind {
        Log = ("log", "Logarithmic"),
        Nfw = ("nfw", "NFW"),
        Live = ("live", "Dark bodies"),
        None = ("none", "None"),
    }
}

crate::choices! {
    /// In the order of the constants in shaders/galaxy/view/tint.wgsl.
    pub enum Colouring {
        Natural = ("natural", "Telescope"),
        Age = ("age", "Age"),
        Speed = ("speed", "Speed"),
        LineOfSight = ("line-of-sight", "Line-of-sight velocity"),
        Galaxy = ("galaxy", "Parent galaxy"),
    }
}

crate::choices! {
    pub enum Picture {
        Rich = ("rich", "Rich"),
        Plain = ("plain", "Plain"),
    }
}

crate::choices! {
    pub enum SolverChoice {
        Auto = ("auto", "Automatic"),
        Direct = ("direct", "All pairs"),
        Tree = ("tree", "Tree"),
    }
}

const MOST: f64 = MOST_BODIES as f64;

crate::params! {
    BODIES: u32 =
        number("bodies", "Bodies", Range::log(1000.0, MOST).limit(1.0, MOST).whole(), "25000")
            .help("How many bodies share the mass. More give finer detail and less noise.")
            .only_if(|settings| settings.preset.is_some() && scenario::fixed_count(settings).is_none())
            .tier(Tier::Main);
    GRAVITY: f64 =
        number("gravity", "Gravity", Range::linear(0.1, 3.0).limit(0.001, 1000.0), "1")
            .help("Multiplies the constant of gravity, for the halo too.")
            .unit(|_| "× G")
            .shapes_start_if(|settings| settings.preset.is_some())
            .live()
            .tier(Tier::Main);
    HALO_SPEED: f64 =
        number("halo-speed", "Halo strength", Range::linear(0.0, 350.0).limit(0.0, 2000.0), "190")
            .help("The fastest circular orbit that the dark halo alone would hold. At 0 there is no dark matter.")
            .unit(|_| "km/s")
            .only_if(has_halo)
            .shapes_start_if(is_built_in_halo)
            .live()
            .tier(Tier::Main);
    GAS: f64 =
        number("gas", "Gas", Range::linear(0.0, 1.0), "0.3")
            .help("The share of the disc that starts as gas, which cools and forms stars. At 0 no member has any.")
            .only_if(may_have_gas)
            .tier(Tier::Main);
    MASS_RATIO: f64 =
        number("mass-ratio", "Mass ratio", Range::log(0.05, 1.0).limit(0.01, 1.0), "1")
            .help("The companion's mass, as a share of the main galaxy's.")
            .only_if(is_pair)
            .tier(Tier::Main);
    PERICENTRE: f64 =
        number("pericentre", "Closest approach", Range::linear(0.0, 40.0).limit(0.0, 200.0), "15")
            .help("How near the centres would first pass if there were no friction.")
            .unit(length_unit)
            .only_if(is_pair)
            .tier(Tier::Main);
    TILT: f64 =
        number("tilt", "Tilt", Range::linear(0.0, 180.0), "0")
            .help("The angle between the discs and the orbit. Past 90° they spin against it.")
            .unit(|_| "°")
            .only_if(is_pair)
            .tier(Tier::Main);
    COLOUR: Colouring =
        Param::new("colour", "Colour", Kind::Choice(Colouring::CHOICES), "natural")
            .help("What the colours show.")
            .for_viewing()
            .tier(Tier::Main);
    EXPOSURE: f64 =
        number("exposure", "Exposure", Range::log(0.1, 10.0).limit(0.001, 1000.0), "1")
            .help("Brightens or dims the picture.")
            .unit(|_| "×")
            .for_viewing();
    PICTURE: Picture =
        Param::new("picture", "Picture", Kind::Choice(Picture::CHOICES), "rich")
            .help("Glow, dust and nebulae, or only a point for each body, which costs a device far less.")
            .for_viewing();
    TOOMRE: f64 =
        number("toomre", "Toomre Q", Range::linear(0.5, 3.0).limit(0.0, 10.0), "1.5")
            .help("The disc's random motion, as σκ / 3.36GΣ. Below 1 it clumps, and above 2 it stays smooth.")
            .only_if(|settings| has_disc(settings) || has_gas(settings));
    BULGE: f64 =
        number("bulge", "Bulge", Range::linear(0.0, 0.6).limit(0.0, 1.0), "0.15")
            .help("The share of the galaxy's visible mass that lies in the bulge.")
            .only_if(has_disc);
    HALO: HaloKind =
        Param::new("halo", "Halo", Kind::Choice(HaloKind::CHOICES), "log")
            .help("A rigid halo with a flat core or a cusp, or one made from half of the bodies.");
    HALO_RADIUS: f64 =
        number("halo-radius", "Halo size", Range::log(1.0, 40.0).limit(0.01, 1000.0), "5")
            .help("The halo's core radius, or its scale radius if it is NFW.")
            .unit(length_unit)
            .only_if(has_halo)
            .shapes_start_if(is_built_in_halo)
            .live();
    SHOW_HALO: bool =
        Param::new("show-halo", "Show the halo", Kind::Switch, "0")
            .help("Draws the dark matter in violet.")
            .only_if(|settings| settings.get(HALO) != HaloKind::None || settings.preset.is_none())
            .for_viewing();
    FRICTION: f64 =
        number("friction", "Friction", Range::linear(0.0, 5.0).limit(0.0, 20.0), "1")
            .help("The Coulomb logarithm of the dynamical friction between rigid haloes.")
            .only_if(|settings| haloes(settings) > 1)
            .live();
    COOLING: f64 =
        number("cooling", "Cooling", Range::linear(0.0, 3.0).limit(0.0, 100.0), "1")
            .help("How quickly gas loses its random motion.")
            .unit(|_| "×")
            .only_if(has_gas)
            .live();
    INFALL: f64 =
        number("infall", "Infall", Range::linear(0.0, 10.0).limit(0.0, 100.0), "0")
            .help("How fast fresh gas settles on a lone galaxy's outer disc. It keeps the arms alive.")
            .unit(|_| "M☉/yr")
            .only_if(|settings| has_gas(settings) && lone_disc(settings).is_some())
            .live();
    SOLVER: SolverChoice =
        Param::new("solver", "Solver", Kind::Choice(SolverChoice::CHOICES), "auto")
            .help("How gravity is summed. Automatic takes the faster.");
    SOFTENING: f64 =
        number("softening", "Softening", Range::log(0.005, 1.0).limit(0.0, 1e9), "0.2")
            .help("Bodies closer than this pull on each other more weakly than points would.")
            .unit(length_unit)
            .shapes_start_if(is_modelled)
            .live();
    DT: f64 =
        number("dt", "Time step", Range::log(0.005, 2.0).limit(1e-15, 1e9), "0.5")
            .help("The length of one step. Shorter steps are more accurate.")
            .unit(|settings| settings.get(UNITS).pick("Myr", ""))
            .live();
    UNITS: Units =
        Param::new("units", "Units", Kind::Choice(Units::CHOICES), "galactic")
            .help("kpc, km/s, solar masses and Myr, or N-body units.")
            .tier(Tier::Hidden);
    MEMBERS: String =
        members(scenario::COMPOSED, "Members")
            .help("Up to eight members of your own, in place of the preset's: `disc,dwarf,mass:5e9,x:40,vy:150`.");
    THROWN: String =
        members(scenario::THROWN, "Thrown")
            .help("Up to eight more, without gas or a halo, that were thrown in. A link adds them at the start.");
    BUILT_WITH: String =
        Param::new(start::KEY, "Built with", Kind::Document(|text| start::parse(text, ALL).map(drop)), "")
            .help("The values that set the starting speeds, where they are not the present ones: `halo-speed:172,gravity:1`.")
            .only_if(|settings| settings.preset.is_some())
            .live()
            .tier(Tier::Hidden);
    CAMERA: String =
        Param::new("camera", "Camera", Kind::Document(|text| Pose::parse(text).map(drop)), "")
            .help("Turn and elevation in degrees, half the width of the view, and the x, y, z looked at.")
            .for_viewing()
            .tier(Tier::Hidden);
    PLANET: String =
        Param::new("planet", "Planet", Kind::Document(|text| parse_planet(text).map(drop)), "")
            .help("The planet of `star` that is in the middle of the view, from 1 for the innermost.")
            .for_viewing()
            .tier(Tier::Hidden);
    STAR: String =
        Param::new("star", "Star", Kind::Document(|text| parse_star(text).map(drop)), "")
            .help("The id of the body that the camera follows. The camera's x, y, z are then measured from it.")
            .for_viewing()
            .tier(Tier::Hidden);
}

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
