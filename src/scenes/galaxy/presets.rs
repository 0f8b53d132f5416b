//! The scenarios. models/mod.rs says what each is made of.

use crate::settings::Preset;

const fn preset(
    key: &'static str,
    label: &'static str,
    summary: &'static str,
    pairs: &'static str,
) -> Preset {
    Preset { key, label, summary, pairs }
}

pub static PRESETS: &[Preset] = &[
    preset(
        "spiral",
        "Spiral",
        "A smooth disc grows arms by itself. Pink clouds mark where its gas is forming stars.",
        "toomre=0.95&halo-speed=175&halo-radius=7&bulge=0.22",
    ),
    preset(
        "barred",
        "Barred",
        "With little dark matter or bulge to steady it, the disc buckles into a turning bar.",
        "halo-speed=160&halo-radius=8&bulge=0.08&toomre=1.15&gas=0.2",
    ),
    preset(
        "milky-way",
        "Milky Way",
        "Our galaxy's mass and rotation. The Sun goes round once in about 220 million years.",
        "halo=nfw&halo-speed=172&halo-radius=13&gas=0.25&bulge=0.2&toomre=1",
    ),
    preset(
        "whirlpool",
        "Whirlpool",
        "As in M51, a small companion swings past and draws out two grand arms.",
        "mass-ratio=0.3&pericentre=20&tilt=15&friction=0.6&toomre=1.3",
    ),
    preset(
        "antennae",
        "Antennae",
        "Two equal discs graze, and each throws out a long tidal tail before they merge.",
        "pericentre=14&tilt=60&friction=0.5",
    ),
    preset(
        "andromeda",
        "Andromeda",
        "One future of the Milky Way and Andromeda, from just before their first pass: two spirals become one elliptical.",
        "mass-ratio=0.7&pericentre=18&tilt=70&gas=0.15",
    ),
    preset(
        "head-on",
        "Head-on",
        "A small galaxy dives through the centre, and a ring of new stars spreads outwards.",
        "mass-ratio=0.4&pericentre=0&tilt=90&friction=0.3",
    ),
    preset(
        "retrograde",
        "Retrograde",
        "These discs spin against their orbit, so they merge with hardly any tails.",
        "pericentre=14&tilt=170&friction=0.5",
    ),
    preset(
        "minor-merger",
        "Minor merger",
        "A dwarf is torn into streams as it sinks, and leaves the big disc thicker.",
        "mass-ratio=0.1&pericentre=16&tilt=35&friction=2",
    ),
    preset("group", "Group", "Three galaxies trade tails and fall together.", ""),
    preset(
        "collapse",
        "Cold collapse",
        "A ball of stars starts at rest, falls through itself and settles into an elliptical.",
        "units=nbody&halo=none&gas=0&dt=0.005&softening=0.03",
    ),
    preset(
        "figure-eight",
        "Figure eight",
        "Three equal masses chase each other along one closed curve, with a period of 6.326.",
        "units=nbody&halo=none&gas=0&dt=0.01&softening=0&bodies=3&colour=galaxy",
    ),
    preset(
        "plummer",
        "Plummer",
        "Plummer's star cluster is in balance. Every star moves, yet the whole should not change.",
        "units=nbody&halo=none&gas=0&dt=0.01&softening=0.01",
    ),
    preset(
        "standard-disc",
        "Standard disc",
        "The benchmark: a disc of stars with no gas and no bulge.",
        "gas=0&bulge=0&softening=0.05",
    ),
];
