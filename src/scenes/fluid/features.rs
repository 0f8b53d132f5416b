//! What each of the fluid's pipelines is for, and what runs in its place where it fails.

use freefall_model::scenes::fluid::params::ViewMode;
use freefall_model::scenes::fluid::{is_liquid, is_sparks, is_water, params};

use crate::fallback::{Fallback, Feature};

pub static ALL: &[&Feature] =
    &[&PRESSURE, &STEP, &POURING, &POCKETS, &FLOATS, &SURFACE, &DOTS, &SPARKS, &WATER, &WATER_PICTURE];

pub static PRESSURE: Feature = Feature {
    name: "the liquid's pressure solve",
    pipelines: &["fluid/liquid/multigrid", "fluid/liquid/conjugate"],
    is_used: is_liquid,
    fallback: None,
};

pub static STEP: Feature = Feature {
    name: "the liquid's step",
    pipelines: &[
        "fluid/liquid/advect",
        "fluid/liquid/carve",
        "fluid/liquid/measure",
        "fluid/liquid/project",
        "fluid/liquid/scatter",
        "fluid/liquid/survey",
        "fluid/liquid/viscosity",
    ],
    is_used: is_liquid,
    fallback: None,
};

pub static POURING: Feature = Feature {
    name: "pouring",
    pipelines: &["fluid/liquid/pour"],
    is_used: is_liquid,
    fallback: Some(Fallback { pairs: "", effect: "taps and the Pour tool do not work" }),
};

pub static POCKETS: Feature = Feature {
    name: "the search for sealed pockets",
    pipelines: &["fluid/liquid/label", "fluid/liquid/balance"],
    is_used: is_liquid,
    fallback: Some(Fallback { pairs: "", effect: "liquid that walls seal in may stir the rest" }),
};

pub static FLOATS: Feature = Feature {
    name: "floating bodies",
    pipelines: &["fluid/liquid/float/"],
    is_used: is_liquid,
    fallback: Some(Fallback { pairs: "", effect: "nothing floats" }),
};

pub static SURFACE: Feature = Feature {
    name: "the liquid's surface",
    pipelines: &["fluid/view/splat", "fluid/view/surface", "fluid/view/present"],
    is_used: |settings| is_liquid(settings) && settings.get(params::VIEW) != ViewMode::Particles,
    fallback: Some(Fallback { pairs: "view=particles", effect: "it draws the particles" }),
};

pub static DOTS: Feature = Feature {
    name: "the view of particles",
    pipelines: &["fluid/view/dots", "fluid/view/present"],
    is_used: |settings| is_liquid(settings) && settings.get(params::VIEW) == ViewMode::Particles,
    fallback: Some(Fallback { pairs: "view=liquid", effect: "it draws the liquid's surface" }),
};

pub static SPARKS: Feature =
    Feature { name: "the sparks", pipelines: &["fluid/sparks/"], is_used: is_sparks, fallback: None };

pub static WATER: Feature = Feature {
    name: "the 3D water",
    pipelines: &[
        "fluid/water/advect",
        "fluid/water/buoy",
        "fluid/water/conjugate",
        "fluid/water/measure",
        "fluid/water/multigrid",
        "fluid/water/pour",
        "fluid/water/project",
        "fluid/water/rigid",
        "fluid/water/scatter",
        "fluid/water/survey",
    ],
    is_used: is_water,
    fallback: None,
};

pub static WATER_PICTURE: Feature = Feature {
    name: "the 3D water's picture",
    pipelines: &["fluid/water/view/"],
    is_used: is_water,
    fallback: None,
};
