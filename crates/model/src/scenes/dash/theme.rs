//! A level's colours and its tune.

use super::colour::Colour;
use super::music::Tune;

pub struct Theme {
    pub key: &'static str,
    pub label: &'static str,
    /// Overhead, and at the horizon.
    pub sky: [Colour; 2],
    /// The horizon, the grid and the edges of blocks.
    pub neon: Colour,
    pub planet: Colour,
    pub tune: Tune,
}

const fn sky(overhead: u32, horizon: u32) -> [Colour; 2] {
    [Colour::rgb(overhead), Colour::rgb(horizon)]
}

/// The order is part of the link format: add new themes at the end.
pub static THEMES: [Theme; 5] = [
    Theme {
        key: "midnight",
        label: "Midnight",
        sky: sky(0x050818, 0x23307a),
        neon: Colour::rgb(0x4fd8ff),
        planet: Colour::rgb(0x8f9dff),
        tune: Tune {
            tonic: 45,
            chords: [0, 5, 2, 6],
            bass: "x..x..x.x..x..x.",
            melody: "4-..7-.6 4-2-4-.. 5-..7-.9 7-5-4-.. 4-..6-.9 8-6-4-.. 6-..8-.6 3-4-1---",
        },
    },
    Theme {
        key: "aurora",
        label: "Aurora",
        sky: sky(0x030d16, 0x0d5558),
        neon: Colour::rgb(0x5cffc0),
        planet: Colour::rgb(0x7fe0d0),
        tune: Tune {
            tonic: 50,
            chords: [2, 6, 0, 5],
            bass: "x.....x...x.x...",
            melody: "2.4.6.9- ..8.6-.. 1.3.6.8- ..6.3-.. 0.2.4.7- ..9.7-.. 5.7.9-7. 5-4-2---",
        },
    },
    Theme {
        key: "nebula",
        label: "Nebula",
        sky: sky(0x0b0418, 0x4c1f7c),
        neon: Colour::rgb(0xc79bff),
        planet: Colour::rgb(0xf09be0),
        tune: Tune {
            tonic: 42,
            chords: [0, 3, 5, 4],
            bass: "x.xx..x.x.xx..x.",
            melody: "0.2.4.7. 9-7.4-2. 3.5.7.5. 3---.... 9.7.5.2. 0-2.5-7. 8.6.4.6. 8---6-4-",
        },
    },
    Theme {
        key: "ember",
        label: "Ember",
        sky: sky(0x10050c, 0x63241c),
        neon: Colour::rgb(0xffb066),
        planet: Colour::rgb(0xff8f66),
        tune: Tune {
            tonic: 40,
            chords: [0, 0, 5, 6],
            bass: "x.xxx.xxx.xxx.xx",
            melody: "77.7.4.7 9-8.7.4. 77.7.4.7 6-4.3.4. 55.5.2.5 9-7.5.7. 88.8.6.3 6-8-9-8-",
        },
    },
    Theme {
        key: "zenith",
        label: "Zenith",
        sky: sky(0x020510, 0x14487c),
        neon: Colour::rgb(0xbfe6ff),
        planet: Colour::rgb(0x5fb8ff),
        tune: Tune {
            tonic: 47,
            chords: [5, 6, 0, 2],
            bass: "x.x.x.x.x.x.x.xx",
            melody: "2--5--7- 9---7-5- 3--6--8- 9-8-6--- 4--7--9- 8-7-4-7- 9--6--4- 6-7-8-9-",
        },
    },
];
