//! The two systems of units, and quantities as people read and type them.

use crate::measure::{AU, AU_PER_DAY, DAY, Dimension, SOLAR_GM};
use crate::settings::number::{parse_number, significant};
use crate::settings::quoted;

/// au / day.
pub const LIGHT_SPEED: f64 = 299_792.458 / AU_PER_DAY;

crate::choices! {
    pub enum Units {
        /// Solar masses, au and days.
        Solar = ("solar", "Solar"),
        NBody = ("nbody", "G = 1"),
    }
}

impl Units {
    pub fn big_g(self) -> f64 {
        if self == Self::Solar { SOLAR_GM } else { 1.0 }
    }

    /// Of its unit, as [`crate::measure`] gives sizes.
    pub fn size(self, dimension: Dimension) -> f64 {
        if self == Self::Solar { [1.0, AU, AU_PER_DAY, DAY][dimension as usize] } else { 1.0 }
    }

    /// The name of the unit that suits `value`, and its size in these units.
    pub fn unit_for(self, dimension: Dimension, value: f64) -> (&'static str, f64) {
        if self == Self::NBody {
            return ("", 1.0);
        }
        let (name, size) = dimension.unit_for(value * self.size(dimension));
        (name, size / self.size(dimension))
    }

    pub fn text(self, dimension: Dimension, value: f64, digits: usize) -> String {
        if self == Self::NBody {
            significant(value, digits)
        } else {
            dimension.text(value * self.size(dimension), digits)
        }
    }

    /// Reads `1.5 au`, or a bare number in the unit that `like` is shown in.
    pub fn parse(self, dimension: Dimension, text: &str, like: f64) -> Result<f64, String> {
        let is_figure = |at: usize, letter: char| {
            let is_exponent = "eE".contains(letter)
                && text[at + 1..].starts_with(|next: char| next.is_ascii_digit() || "+-−".contains(next));
            is_exponent || !letter.is_alphabetic()
        };
        let end = text
            .char_indices()
            .find(|(at, letter)| !is_figure(*at, *letter))
            .map_or(text.len(), |(at, _)| at);
        let (figure, unit) = text.split_at(end);
        let figure = parse_number(figure, false).map_err(|cause| format!("{} {cause}", quoted(text)))?;
        let examples =
            ["kg, Earths, Jupiters or Suns", "km or au", "m/s, km/s or au/day", "s, days or years"];
        match (unit, self) {
            ("", _) => Ok(figure * self.unit_for(dimension, like).1),
            (_, Self::NBody) => Err("with G = 1 nothing has a unit; give a bare number".into()),
            _ => (dimension.size_of(unit).map(|size| figure * (size / self.size(dimension)))).ok_or_else(
                || format!("{} is not a unit for it; try {}", quoted(unit), examples[dimension as usize]),
            ),
        }
    }
}
