//! The built-in scenarios.

use super::{Pass, Scenario, Start, Textbook};
use crate::settings::Preset;

pub const SCENARIOS: &[Scenario] = &[
    Scenario {
        preset: Preset {
            key: "spiral",
            label: "Spiral",
            summary: "A smooth disc grows arms by itself. Pink clouds mark where its gas is forming stars.",
            pairs: "toomre=0.95&halo-speed=175&halo-radius=7&bulge=0.22&infall=2",
        },
        members: "disc",
        start: Start::AsWritten,
        elevation: 50.0,
        span: 13.0,
    },
    Scenario {
        preset: Preset {
            key: "barred",
            label: "Barred",
            summary: "With little dark matter or bulge to steady it, the disc buckles into a turning bar.",
            pairs: "halo-speed=160&halo-radius=8&bulge=0.08&toomre=1.15&gas=0.2&infall=2",
        },
        members: "disc",
        start: Start::AsWritten,
        elevation: 50.0,
        span: 13.0,
    },
    Scenario {
        preset: Preset {
            key: "milky-way",
            label: "Milky Way",
            summary: "Our galaxy's mass and rotation. The Sun goes round once in about 220 million years.",
            pairs: "halo=nfw&halo-speed=172&halo-radius=13&gas=0.25&bulge=0.2&toomre=1&infall=2",
        },
        members: "disc,mass:5.8e10,size:2.6",
        start: Start::AsWritten,
        elevation: 50.0,
        span: 13.0,
    },
    Scenario {
        preset: Preset {
            key: "whirlpool",
            label: "Whirlpool",
            summary: "As in M51, a small companion swings past and draws out two grand arms.",
            pairs: "mass-ratio=0.3&pericentre=20&tilt=15&friction=0.6&toomre=1.3",
        },
        members: "disc,disc",
        start: Start::Passing(Pass { speed: 0.9, start: 45.0, nodes: [0.0, 70.0] }),
        elevation: 75.0,
        span: 30.0,
    },
    Scenario {
        preset: Preset {
            key: "antennae",
            label: "Antennae",
            summary: "Two equal discs graze, and each throws out a long tidal tail before they merge.",
            pairs: "pericentre=14&tilt=60&friction=0.5",
        },
        members: "disc,disc",
        start: Start::Passing(Pass { speed: 0.85, start: 48.0, nodes: [30.0, 210.0] }),
        elevation: 70.0,
        span: 40.0,
    },
    Scenario {
        preset: Preset {
            key: "andromeda",
            label: "Andromeda",
            summary: "One future of the Milky Way and Andromeda, from just before their first pass: two spirals become one elliptical.",
            pairs: "mass-ratio=0.7&pericentre=18&tilt=70&gas=0.15",
        },
        members: "disc,disc",
        start: Start::Passing(Pass { speed: 0.85, start: 60.0, nodes: [20.0, 130.0] }),
        elevation: 70.0,
        span: 40.0,
    },
    Scenario {
        preset: Preset {
            key: "head-on",
            label: "Head-on",
            summary: "A small galaxy dives through the centre, and a ring of new stars spreads outwards.",
            pairs: "mass-ratio=0.4&pericentre=0&tilt=90&friction=0.3",
        },
        members: "disc,disc",
        start: Start::Passing(Pass { speed: 1.1, start: 40.0, nodes: [0.0, 60.0] }),
        elevation: 12.0,
        span: 28.0,
    },
    Scenario {
        preset: Preset {
            key: "retrograde",
            label: "Retrograde",
            summary: "These discs spin against their orbit, so they merge with hardly any tails.",
            pairs: "pericentre=14&tilt=170&friction=0.5",
        },
        members: "disc,disc",
        start: Start::Passing(Pass { speed: 0.85, start: 48.0, nodes: [30.0, 210.0] }),
        elevation: 70.0,
        span: 40.0,
    },
    Scenario {
        preset: Preset {
            key: "minor-merger",
            label: "Minor merger",
            summary: "A dwarf is torn into streams as it sinks, and leaves the big disc thicker.",
            pairs: "mass-ratio=0.1&pericentre=16&tilt=35&friction=2",
        },
        members: "disc,disc",
        start: Start::Passing(Pass { speed: 0.72, start: 40.0, nodes: [0.0, 100.0] }),
        elevation: 75.0,
        span: 30.0,
    },
    Scenario {
        preset: Preset {
            key: "group",
            label: "Group",
            summary: "Three galaxies trade tails and fall together.",
            pairs: "",
        },
        members: "disc,\
            disc,mass:4.2e10,x:44,y:14,z:4,vx:-130,vy:110,node:40,tilt:35,\
            disc,mass:2.7e10,x:4,y:56,z:-10,vx:-150,vy:-50,vz:30,node:150,tilt:60",
        start: Start::AsWritten,
        elevation: 70.0,
        span: 40.0,
    },
    Scenario {
        preset: Preset {
            key: "collapse",
            label: "Cold collapse",
            summary: "A ball of stars starts at rest, falls through itself and settles into an elliptical.",
            pairs: "units=nbody&halo=none&gas=0&dt=0.005&softening=0.03",
        },
        members: "cold-ball",
        start: Start::Textbook(Textbook::ColdBall),
        elevation: 90.0,
        span: 4.0,
    },
    Scenario {
        preset: Preset {
            key: "figure-eight",
            label: "Figure eight",
            summary: "Three equal masses chase each other along one closed curve, with a period of 6.326.",
            pairs: "units=nbody&halo=none&gas=0&dt=0.01&softening=0&bodies=3&colour=galaxy",
        },
        members: "black-hole,mass:5e10,x:0.97,y:-0.24309,vx:216.19,vy:200.5,\
            black-hole,mass:5e10,x:-0.97,y:0.24309,vx:216.19,vy:200.5,\
            black-hole,mass:5e10,vx:-432.38,vy:-401",
        start: Start::Textbook(Textbook::FigureEight),
        elevation: 90.0,
        span: 1.3,
    },
    Scenario {
        preset: Preset {
            key: "plummer",
            label: "Plummer",
            summary: "Plummer's star cluster is in balance. Every star moves, yet the whole should not change.",
            pairs: "units=nbody&halo=none&gas=0&dt=0.01&softening=0.01",
        },
        members: "cluster,mass:5e10,size:1.3",
        start: Start::Textbook(Textbook::Plummer),
        elevation: 90.0,
        span: 4.0,
    },
    Scenario {
        preset: Preset {
            key: "standard-disc",
            label: "Standard disc",
            summary: "The benchmark: a disc of stars with no gas and no bulge.",
            pairs: "gas=0&bulge=0&softening=0.05",
        },
        members: "disc,mass:5e10,size:3",
        start: Start::AsWritten,
        elevation: 50.0,
        span: 13.0,
    },
];

pub static PRESETS: [Preset; SCENARIOS.len()] = {
    let mut presets = [SCENARIOS[0].preset; SCENARIOS.len()];
    let mut index = 0;
    while index < presets.len() {
        presets[index] = SCENARIOS[index].preset;
        index += 1;
    }
    presets
};
