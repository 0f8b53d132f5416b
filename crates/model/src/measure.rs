//! Units as files and people write them. Their sizes are in M☉, kpc, km/s and kpc / (km/s).

use crate::settings::number::significant;

const METRE: f64 = 1.0 / 3.085_677_581_491_367e19;
const KILOMETRE: f64 = 1e3 * METRE;
pub const AU: f64 = 149_597_870.7 * KILOMETRE;
const PARSEC: f64 = 1e-3;
const SECOND: f64 = KILOMETRE;
pub const DAY: f64 = 86_400.0 * SECOND;
/// Julian.
pub const YEAR: f64 = 365.25 * DAY;
pub const AU_PER_DAY: f64 = AU / DAY;
const KILOGRAM: f64 = 1.0 / 1.988_41e30;
/// Of JPL's DE421, as are the next two. au³ / day².
pub const SOLAR_GM: f64 = 2.959_122_082_855_911e-4;
pub const EARTH: f64 = 8.887_692_462_968_594e-10 / SOLAR_GM;
/// With its moons.
pub const JUPITER: f64 = 2.825_345_840_855_05e-7 / SOLAR_GM;
pub const BIG_G: f64 = SOLAR_GM * AU * AU_PER_DAY * AU_PER_DAY;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    Mass,
    Length,
    Speed,
    Time,
}

/// For each dimension: [`bare`] names, and sizes. A mass may be given as GM.
const UNITS: [&[(&str, f64)]; 4] = [
    &[
        ("msun msol m☉ mo solar solarmass solarmasses solmass sun suns", 1.0),
        ("mjup mjupiter mj jup jupiter jupiters jupitermass jupitermasses", JUPITER),
        ("mearth me m⊕ earth earths earthmass earthmasses", EARTH),
        ("kg", KILOGRAM),
        ("g", KILOGRAM / 1e3),
        ("au3day2 au3d2", 1.0 / SOLAR_GM),
        ("km3s2", KILOMETRE / BIG_G),
        ("m3s2", 1e-9 * KILOMETRE / BIG_G),
    ],
    &[
        ("kpc", 1.0),
        ("pc parsec parsecs", PARSEC),
        ("mpc", 1e3),
        ("ly lyr", 299_792.458 * YEAR),
        ("au", AU),
        ("rsun rsol r☉ solrad", 695_700.0 * KILOMETRE),
        ("rjup rj jupiterrad", 71_492.0 * KILOMETRE),
        ("rearth r⊕ earthrad", 6378.1 * KILOMETRE),
        ("km", KILOMETRE),
        ("m", METRE),
        ("cm", METRE / 100.0),
    ],
    &[
        ("kms kms1 kmps", 1.0),
        ("ms ms1", 1e-3),
        ("cms", 1e-5),
        ("kmh", 1.0 / 3600.0),
        ("auyr auyear", AU / YEAR),
        ("aud auday", AU_PER_DAY),
        ("pcmyr kpcgyr", 1e-9 / YEAR),
        ("kpcmyr", 1e-6 / YEAR),
    ],
    &[
        ("s", SECOND),
        ("min", 60.0 * SECOND),
        ("h hr hour hours", 3600.0 * SECOND),
        ("d day days", DAY),
        ("yr year years", YEAR),
        ("kyr millennia", 1e3 * YEAR),
        ("myr", 1e6 * YEAR),
        ("gyr", 1e9 * YEAR),
    ],
];

/// The units that figures are shown in, smallest first: each with its size, and the least figure that takes it.
type Ladder = &'static [(&'static str, f64, f64)];
const MASSES: Ladder =
    &[("kg", KILOGRAM, 0.0), ("Earths", EARTH, 1e-3), ("Jupiters", JUPITER, 0.1), ("Suns", 1.0, 0.02)];
const LENGTHS: Ladder =
    &[("m", METRE, 0.0), ("km", KILOMETRE, 1.0), ("au", AU, 0.02), ("pc", PARSEC, 0.05), ("kpc", 1.0, 0.5)];
const SPEEDS: Ladder = &[("m/s", 1e-3, 0.0), ("km/s", 1.0, 0.1)];
const TIMES: Ladder = &[
    ("s", SECOND, 0.0),
    ("min", 60.0 * SECOND, 2.0),
    ("hours", 3600.0 * SECOND, 2.0),
    ("days", DAY, 2.0),
    ("years", YEAR, 2.0),
    ("millennia", 1e3 * YEAR, 10.0),
    ("Myr", 1e6 * YEAR, 1.0),
];

impl Dimension {
    pub const ALL: [Self; 4] = [Self::Mass, Self::Length, Self::Speed, Self::Time];

    pub fn size_of(self, unit: &str) -> Option<f64> {
        let name = bare(unit);
        UNITS[self as usize].iter().find(|(names, _)| is_among(&name, names)).map(|(_, size)| *size)
    }

    /// The name and the size of the unit that suits `value`.
    pub fn unit_for(self, value: f64) -> (&'static str, f64) {
        let ladder = [MASSES, LENGTHS, SPEEDS, TIMES][self as usize];
        let (name, size, _) =
            ladder.iter().rfind(|(_, size, least)| value.abs() >= size * least).unwrap_or(&ladder[0]);
        (name, *size)
    }

    /// As in `27.32 days`.
    pub fn text(self, value: f64, digits: usize) -> String {
        let (name, size) = self.unit_for(value);
        format!("{} {name}", significant(value / size, digits))
    }
}

/// A name in lower case and without punctuation.
pub fn bare(text: &str) -> String {
    let kept = |letter: char| match letter {
        '²' => Some('2'),
        '³' => Some('3'),
        _ => (letter.is_ascii_alphanumeric() || "☉⊕".contains(letter)).then(|| letter.to_ascii_lowercase()),
    };
    text.chars().filter_map(kept).collect()
}

pub fn is_among(word: &str, names: &str) -> bool {
    names.split(' ').any(|name| name == word)
}
