//! What each of the galaxy's pipelines is for, and what runs in its place where it fails.

use freefall_model::scenes::galaxy::method::Method;
use freefall_model::scenes::galaxy::params;
use freefall_model::scenes::galaxy::params::{Picture, has_gas, has_halo};
use freefall_model::scenes::galaxy::rules::Supply;
use freefall_model::scenes::galaxy::scenario::is_encounter;

use crate::fallback::{Fallback, Feature};

pub static ALL: &[&Feature] = &[
    &TREE,
    &ALL_PAIRS,
    &LEAPFROG,
    &ENERGY,
    &GAS,
    &INFALL,
    &HALOES,
    &RICH_PICTURE,
    &PLAIN_PICTURE,
    &PICK,
    &PLANETS,
];

pub static TREE: Feature = Feature {
    name: "the gravity tree",
    pipelines: &["galaxy/tree/", "galaxy/leapfrog remember_field"],
    is_used: |settings| Method::of(settings) == Method::Tree,
    fallback: Some(Fallback { pairs: "solver=direct", effect: "it sums all pairs, which is slower" }),
};

pub static ALL_PAIRS: Feature = Feature {
    name: "the sum over all pairs",
    pipelines: &["galaxy/direct"],
    is_used: |settings| Method::of(settings) == Method::Direct,
    fallback: Some(Fallback { pairs: "solver=tree", effect: "it uses the gravity tree" }),
};

pub static LEAPFROG: Feature = Feature {
    name: "the step that moves the bodies",
    pipelines: &["galaxy/leapfrog drift", "galaxy/leapfrog kick_and_drift"],
    is_used: |_| true,
    fallback: None,
};

pub static ENERGY: Feature = Feature {
    name: "the energy sums",
    pipelines: &["galaxy/energy"],
    is_used: |_| true,
    fallback: Some(Fallback { pairs: "", effect: "it shows no energies or counts of stars" }),
};

pub static GAS: Feature = Feature {
    name: "the gas",
    pipelines: &["galaxy/gas"],
    is_used: has_gas,
    fallback: Some(Fallback { pairs: "gas=0", effect: "the discs are all stars" }),
};

pub static INFALL: Feature = Feature {
    name: "gas from outside",
    pipelines: &["galaxy/infall"],
    is_used: |settings| Supply::of(settings).is_some(),
    fallback: Some(Fallback { pairs: "infall=0", effect: "none falls in" }),
};

pub static HALOES: Feature = Feature {
    name: "moving haloes",
    pipelines: &["galaxy/orbits"],
    is_used: |settings| has_halo(settings) && is_encounter(settings),
    fallback: Some(Fallback { pairs: "halo=live", effect: "the haloes are made of dark bodies" }),
};

pub static RICH_PICTURE: Feature = Feature {
    name: "the rich picture",
    pipelines: &[
        "galaxy/view/splat",
        "galaxy/view/blur",
        "galaxy/view/choose",
        "galaxy/view/billboards",
        "galaxy/view/develop",
    ],
    is_used: |settings| settings.get(params::PICTURE) == Picture::Rich,
    fallback: Some(Fallback { pairs: "picture=plain", effect: "it draws plain points" }),
};

pub static PLAIN_PICTURE: Feature = Feature {
    name: "the plain picture",
    pipelines: &["galaxy/view/plain"],
    is_used: |settings| settings.get(params::PICTURE) == Picture::Plain,
    fallback: Some(Fallback { pairs: "picture=rich", effect: "it draws the rich one" }),
};

pub static PICK: Feature = Feature {
    name: "the search for a tapped star",
    pipelines: &["galaxy/visit/pick"],
    is_used: |_| true,
    fallback: Some(Fallback { pairs: "", effect: "a tap follows none" }),
};

pub static PLANETS: Feature = Feature {
    name: "the picture of planets",
    pipelines: &["orrery/"],
    is_used: |_| true,
    fallback: Some(Fallback { pairs: "", effect: "a star's planets or their orbits are not drawn" }),
};
