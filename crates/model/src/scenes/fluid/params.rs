//! The scene's parameters and presets.

use super::drawing::{Drawing, parse_ceiling};
use super::floats::{self, Shape};
use super::substance::{Ink, Substance, parse_colour};
use super::tools::Tool;
use super::water::things;
use crate::camera::Pose;
use crate::settings::{Kind, Param, Preset, Range, Settings, Tier};

/// With the room to pour more, the particles fill one storage binding.
pub const MOST_PARTICLES: u32 = 2_000_000;
/// At 16 bytes each, they fill one storage binding.
pub const MOST_SPARKS: u32 = 1 << 23;
/// The top of the colour scale, in m/s.
pub const FULL_SPEED: f32 = 3.0;
/// The top of the colour scale, in Pa.
pub const FULL_PRESSURE: f32 = 10_000.0;

pub fn is_liquid(settings: &Settings) -> bool {
    settings.get(MODE) == Mode::Liquid
}

pub fn is_water(settings: &Settings) -> bool {
    settings.get(MODE) == Mode::Water
}

pub fn is_sparks(settings: &Settings) -> bool {
    settings.get(MODE) == Mode::Sparks
}

/// In either dimension.
fn is_wet(settings: &Settings) -> bool {
    !is_sparks(settings)
}

const fn for_liquid(key: &'static str, label: &'static str, kind: Kind, default: &'static str) -> Param {
    Param::new(key, label, kind, default).live().only_if(is_liquid)
}

crate::choices! {
    pub enum Mode {
        Liquid = ("liquid", "Liquid"),
        Water = ("liquid-3d", "Water in 3D"),
        Sparks = ("sparks", "Sparks"),
    }
}

crate::choices! {
    /// In the order of the constants in views.wgsl.
    pub enum ViewMode {
        Liquid = ("liquid", "Liquid"),
        Particles = ("particles", "Particles"),
        Speed = ("speed", "Speed"),
        Pressure = ("pressure", "Pressure"),
    }
}

crate::choices! {
    pub enum Theme {
        Neon = ("neon", "Neon"),
        Ember = ("ember", "Ember"),
        Aurora = ("aurora", "Aurora"),
        Frost = ("frost", "Frost"),
        Sunset = ("sunset", "Sunset"),
    }
}

crate::params! {
    MODE: Mode =
        Param::new("mode", "Mode", Kind::Choice(Mode::CHOICES), "liquid")
            .help("An incompressible liquid in two dimensions, water in three, or independent particles with trails.")
            .tier(Tier::Hidden);
    PARTICLES: u32 =
        Param::new(
            "particles",
            "Particles",
            Kind::Number(Range::log(1e3, 4e6).limit(100.0, MOST_SPARKS as f64).whole()),
            "10000",
        )
        .help("How many there are at the start. More make the same liquid finer, up to 2,000,000.")
        .tier(Tier::Main);
    VIEW: ViewMode =
        for_liquid("view", "View", Kind::Choice(ViewMode::CHOICES), "liquid")
            .only_if(is_wet)
            .help("The lit liquid, its particles, or a map of its speed or pressure.")
            .tier(Tier::Main)
            .for_viewing();
    THEME: Theme =
        Param::new("theme", "Colours", Kind::Choice(Theme::CHOICES), "neon")
            .help("The colours of slow and fast sparks.")
            .for_viewing()
            .only_if(is_sparks)
            .tier(Tier::Main);
    PUSH: u32 =
        Param::new("push", "Push", Kind::Number(Range::log(3e3, 1e6).limit(0.0, 1e8).whole()), "150000")
            .help("A pointer accelerates the sparks within 200 px by this over their distance.")
            .unit(|_| "px²/s²")
            .live()
            .only_if(is_sparks)
            .tier(Tier::Main);
    GRAVITY: f64 =
        Param::new("gravity", "Gravity", Kind::Number(Range::linear(0.0, 3.0).limit(0.0, 10.0)), "1")
            .help("In multiples of 9.81 m/s² for the liquid, and of 600 px/s² for sparks.")
            .unit(|_| "g")
            .live()
            .tier(Tier::Main);
    TILT: f64 =
        Param::new("tilt", "Tilt", Kind::Number(Range::linear(-180.0, 180.0).limit(-360.0, 360.0)), "0")
            .help("Turns gravity from straight down towards the right.")
            .unit(|_| "°")
            .live()
            .tier(Tier::Hidden);
    TOOL: Tool =
        Param::new("tool", "Tool", Kind::Choice(Tool::CHOICES), "stir")
            .help("What a finger or the mouse does at first. Sparks are pushed, unless this is `pull`.")
            .for_viewing()
            .tier(Tier::Hidden);
    LIQUID: Substance =
        for_liquid("liquid", "Liquid", Kind::Choice(Substance::CHOICES), "water")
            .help("What is poured.")
            .tier(Tier::Hidden)
            .for_viewing();
    INK: Ink =
        for_liquid("ink", "Ink", Kind::Choice(Ink::CHOICES), "rose")
            .help("The colour of the dye tool.")
            .tier(Tier::Hidden)
            .for_viewing();
    INK_COLOUR: String =
        for_liquid("ink-colour", "Own ink", Kind::Document(|text| parse_colour(text).map(drop)), "")
            .help("Any other colour for the dye tool, as in `ff8800`. It overrides `ink`.")
            .tier(Tier::Hidden)
            .for_viewing();
    BRUSH: f64 =
        for_liquid("brush", "Tool size", Kind::Number(Range::log(0.25, 3.0)), "1")
            .only_if(is_wet)
            .help("Scales every tool, and the thickness of new walls.")
            .unit(|_| "×")
            .for_viewing();
    HEIGHT: f64 =
        for_liquid("height", "Tank height", Kind::Number(Range::linear(0.0, 3.0).limit(0.0, 4.0)), "0")
            .help("0 fits the ceiling to the screen until something is drawn. It always clears the liquid and the walls.")
            .unit(|_| "m");
    // Stokes layers on two panes W apart damp a wave at √(2νω) / W. This is water, with W = 3 cm.
    DRAG: f64 =
        for_liquid("drag", "Drag of the glass", Kind::Number(Range::linear(0.0, 1.0).limit(0.0, 10.0)), "0.1")
            .help("The friction of the tank's front and back panes. At 0, a wave lasts for minutes.")
            .unit(|_| "/s");
    FLIP: f64 =
        for_liquid("flip", "Liveliness", Kind::Number(Range::linear(0.0, 0.99).limit(0.0, 1.0)), "0.96")
            .only_if(is_wet)
            .help("The share of its own velocity that a particle keeps at each step: 0 is PIC and 1 is FLIP.");
    RESTORATION: f64 =
        for_liquid("restoration", "Volume correction", Kind::Number(Range::linear(0.0, 1.0)), "0.5")
            .only_if(is_wet)
            .help("The share of the particles' crowding that each step undoes. At 0, stirred liquid shrinks.");
    ITERATIONS: u32 =
        for_liquid(
            "iterations",
            "Solver iterations",
            Kind::Number(Range::linear(2.0, 12.0).limit(2.0, 24.0).whole()),
            "4",
        )
        .only_if(is_wet)
            .help("Multigrid cycles in each pressure solve. Grids over 256 cells across take more.");
    WALLS: String =
        for_liquid("walls", "Walls", Kind::Document(|text| Drawing::parse(text).map(drop)), "")
            .help("The walls, sources and drains, as the tools draw them.")
            .tier(Tier::Hidden);
    CEILING: String =
        for_liquid("ceiling", "Ceiling", Kind::Document(|text| parse_ceiling(text).map(drop)), "")
            .help("The height of the tank that the walls were drawn in, in millimetres. `height` overrides it.")
            .tier(Tier::Hidden);
    FLOATS: String =
        for_liquid("floats", "Floats", Kind::Document(|text| floats::parse(text).map(drop)), "")
            .help("The balls, boxes, boats and drawn shapes in the liquid, where they were put.")
            .tier(Tier::Hidden);
    SHAPE: Shape =
        for_liquid("shape", "Shape", Kind::Choice(Shape::CHOICES), "ball")
            .only_if(is_wet)
            .help("What the Float tool drops. In 3D, any but a ball is a box.")
            .tier(Tier::Hidden)
            .for_viewing();
    DENSITY: u32 =
        for_liquid("density", "Density of floats", Kind::Number(Range::log(50.0, 3e3).limit(5.0, 4e3).whole()), "400")
            .only_if(is_wet)
            .help("Of what the Float tool drops next. Water's is 1,000. A boat's counts the air in it.")
            .unit(|_| "kg/m³")
            .tier(Tier::Main)
            .for_viewing();
    SOLIDS: String =
        for_liquid("solids", "Solids", Kind::Document(|text| things::parse(text).map(drop)), "")
            .only_if(is_water)
            .help("The blocks, balls and boxes in a 3D tank, where they were put.")
            .tier(Tier::Hidden);
    CAMERA: String =
        Param::new("camera", "Camera", Kind::Document(|text| Pose::parse(text).map(drop)), "")
            .only_if(is_water)
            .help("Turn and elevation in degrees, half the width of the view, and the x, y, z looked at.")
            .for_viewing()
            .tier(Tier::Hidden);
}

impl Drawing {
    pub fn of(settings: &Settings) -> Self {
        let valid = "settings hold valid documents";
        let mut drawing = Self::parse(&settings.get(WALLS)).expect(valid);
        drawing.floats = floats::parse(&settings.get(FLOATS)).expect(valid);
        drawing.set_ceiling(parse_ceiling(&settings.get(CEILING)).expect(valid));
        drawing
    }

    /// The keys that hold it in a link, and their texts.
    pub fn documents(&self) -> [(&'static str, String); 3] {
        [
            (WALLS.name, self.to_string()),
            (CEILING.name, self.ceiling_text()),
            (FLOATS.name, floats::write(&self.floats)),
        ]
    }
}

pub static PRESETS: &[Preset] = &[
    Preset {
        key: "splash",
        label: "Splash",
        summary: "Dyed drops fall into a wave. Stir it, or pick another tool.",
        pairs: "",
    },
    Preset {
        key: "dam-break",
        label: "Dam break",
        summary: "A column 0.4 m wide and 0.8 m high collapses, and races the 1952 experiment.",
        pairs: "",
    },
    Preset {
        key: "slosh",
        label: "Slosh",
        summary: "A standing wave in a tank 1 m long and 0.5 m deep. Theory gives it a period of 1.18 s.",
        pairs: "",
    },
    Preset {
        key: "still",
        label: "Still",
        summary: "Calm water, 0.4 m deep, to draw and pour in.",
        pairs: "",
    },
    Preset {
        key: "oil-and-water",
        label: "Oil and water",
        summary: "Oil starts underneath and syrup on top. Watch them find their order.",
        pairs: "liquid=oil",
    },
    Preset {
        key: "boat",
        label: "Boat",
        summary: "Pour into the boat until it sinks. With Stir or Float, pick things up and throw them.",
        pairs: "tool=pour&floats=1h450,560,440,440,180o250,160,560,120b600,1010,520,170,105,20",
    },
    Preset {
        key: "fountain",
        label: "Fountain",
        summary: "A jet fills two bowls, and the drains keep the pool level.",
        pairs: "walls=1w9,410,470,450,425,520,405w9,790,470,750,425,680,405w9,230,340,280,280,370,255,470,250\
                w9,970,340,920,280,830,255,730,250s11,600,210,90,330,0d26,26,170d26,1174,170",
    },
    Preset {
        key: "hourglass",
        label: "Hourglass",
        summary: "Water drains through a narrow neck. Turn gravity over to send it back.",
        pairs: "walls=1w10,0,790,40,710,130,635,270,565,323,520,323,480,270,435,130,365,40,290,0,210\
                w10,700,790,660,710,570,635,430,565,377,520,377,480,430,435,570,365,660,290,700,210",
    },
    Preset {
        key: "deep",
        label: "Deep tank",
        summary: "A metre of water. The pressure grows by 9.81 kPa from top to bottom.",
        pairs: "view=pressure",
    },
    Preset {
        key: "pool",
        label: "Pool (3D)",
        summary: "Stir the water, or throw what floats in it. Drag beside the tank to look around.",
        pairs: "mode=liquid-3d&solids=1o500,560,720,190,250b1100,420,250,240,140,180,500,15",
    },
    Preset {
        key: "marin",
        label: "Flood (3D)",
        summary: "MARIN's dam break hits a box. Two gauges follow the water's height, as in the 2005 experiment.",
        pairs: "mode=liquid-3d",
    },
    Preset {
        key: "waves",
        label: "Waves (3D)",
        summary: "A paddle sends waves up a beach.",
        pairs: "mode=liquid-3d&solids=1o900,480,400,170,300",
    },
    Preset {
        key: "waterfall",
        label: "Waterfall (3D)",
        summary: "A spring pours down two ledges, and an overflow keeps the pool level.",
        pairs: "mode=liquid-3d",
    },
    Preset {
        key: "sparks",
        label: "Sparks",
        summary: "Particles that ignore each other and flee the pointer. The Pull tool lifts them and draws them in.",
        pairs: "mode=sparks",
    },
];
