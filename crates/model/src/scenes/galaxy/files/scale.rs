//! Units as files and people write them.

use super::cells;
use crate::measure::{Dimension, bare, is_among};
use crate::scenes::galaxy::body::Body;
use crate::scenes::galaxy::units::{BIG_G, Units};
use crate::settings::quoted;

/// Words that are hardly ever anything but a unit.
const TELLTALES: &str = "msun msol m☉ solar solmass kg kilograms kpc pc mpc parsec parsecs au km kms metres meters \
    kilometres kilometers auyr auday";

/// The size of a unit such as `pc` or `1e10 Msun`.
pub fn unit_size(dimension: Dimension, unit: &str) -> Option<f64> {
    let multiple = unit
        .split_once([' ', '*'])
        .and_then(|(factor, rest)| Some((cells::number(&factor.replace("10^", "1e"))?, rest)));
    let (factor, name) = multiple.unwrap_or((1.0, unit));
    Some(factor * dimension.size_of(name)?).filter(|size| size.is_finite() && *size > 0.0)
}

/// A word of `text` that names a unit.
pub fn unit_named_in(text: &str) -> Option<&str> {
    text.split(|c: char| !c.is_alphanumeric() && !"/☉".contains(c))
        .find(|word| is_among(&bare(word), TELLTALES))
}

/// Units that a file may be in, when it does not say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub units: Units,
    /// Mass, length and speed, in `units`.
    pub(super) sizes: [f64; 3],
}

impl Scale {
    pub const NBODY: Self = Self { units: Units::NBody, sizes: [1.0; 3] };
    pub const GALACTIC: Self = Self { units: Units::Galactic, sizes: [1.0; 3] };

    /// Reads the name of a system, or a length, a mass and a speed or a time, in any order.
    pub fn parse(text: &str) -> Result<Self, String> {
        let list = match bare(text).as_str() {
            "nbody" | "g1" => return Ok(Self::NBODY),
            "galactic" => return Ok(Self::GALACTIC),
            "si" | "mks" => "m, m/s, kg",
            "cgs" => "cm, cm/s, g",
            _ => text,
        };
        let advice =
            "give a length, a speed and a mass, such as pc,km/s,Msun, or one of si, cgs, galactic, nbody";
        let mut sizes = [None; 4];
        let separators: &[char] = if list.contains([',', ';']) { &[',', ';'] } else { &[' '] };
        for unit in list.split(separators).map(str::trim).filter(|unit| !unit.is_empty()) {
            let (dimension, size) = Dimension::ALL
                .into_iter()
                .find_map(|dimension| Some((dimension, unit_size(dimension, unit)?)))
                .ok_or_else(|| format!("{} is not a known unit; {advice}", quoted(unit)))?;
            if sizes[dimension as usize].replace(size).is_some() {
                return Err(format!("{} measures the same as a unit before it; {advice}", quoted(unit)));
            }
        }
        let [mass, length, speed, time] = sizes;
        match [mass, length, speed.or_else(|| Some(length? / time?))] {
            [Some(mass), Some(length), Some(speed)] => {
                Ok(Self { sizes: [mass, length, speed], ..Self::GALACTIC })
            }
            _ => Err(format!("{} lacks a unit; {advice}", quoted(text))),
        }
    }

    pub(super) fn apply(self, bodies: &mut [Body]) {
        let [mass, length, speed] = self.sizes;
        for body in bodies {
            body.mass *= mass;
            body.position *= length;
            body.velocity *= speed;
        }
    }

    /// With the unit of mass that makes G = 1.
    pub(super) fn with_unit_gravity(self) -> Self {
        let [_, length, speed] = self.sizes;
        self.units.pick(Self { sizes: [length * speed * speed / BIG_G, length, speed], ..self }, self)
    }
}
