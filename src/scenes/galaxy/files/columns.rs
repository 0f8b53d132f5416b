//! What each column of a table means, by its name or by its position.

use super::cells;
use crate::scenes::galaxy::units::AU_PER_KPC;
use crate::settings::quoted;

pub const QUANTITIES: [&str; 7] = ["m", "x", "y", "z", "vx", "vy", "vz"];
const KIND: usize = 7;
/// Other names, in lower case and without punctuation. The last row is for `KIND`.
const NAMES: [&str; 8] = [
    "m mass masses",
    "x posx xpos rx positionx xposition",
    "y posy ypos ry positiony yposition",
    "z posz zpos rz positionz zposition",
    "vx velx xvel velocityx xvelocity u",
    "vy vely yvel velocityy yvelocity v",
    "vz velz zvel velocityz zvelocity w",
    "kind",
];
pub const KILOGRAM: f64 = 1.0 / 1.988_41e30;
pub const METRE: f64 = 1.0 / 3.085_677_581e19;
/// For mass, length and speed: names written as `NAMES` are, and sizes in M☉, kpc and km/s.
const UNITS: [&[(&str, f64)]; 3] = [
    &[("msun msol m☉ mo solar solarmass solarmasses solmass", 1.0), ("kg", KILOGRAM), ("g", KILOGRAM / 1e3)],
    &[
        ("kpc", 1.0),
        ("pc", 1e-3),
        ("mpc", 1e3),
        ("ly", 3.066_014e-4),
        ("au", 1.0 / AU_PER_KPC),
        ("km", 1e3 * METRE),
        ("m", METRE),
        ("cm", METRE / 100.0),
    ],
    &[
        ("kms kms1 kmps", 1.0),
        ("ms ms1", 1e-3),
        ("cms", 1e-5),
        ("auyr auyear", 4.740_47),
        ("aud auday", 1731.457),
        ("pcmyr", 0.977_79),
        ("kpcgyr", 0.977_79),
        ("kpcmyr", 977.79),
    ],
];

fn bare(text: &str) -> String {
    text.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '☉').map(|c| c.to_ascii_lowercase()).collect()
}

fn is_among(word: &str, names: &str) -> bool {
    names.split(' ').any(|name| name == word)
}

/// Mass, length or speed.
fn dimension(quantity: usize) -> usize {
    quantity.div_ceil(3)
}

/// The size of a unit such as `pc` or `1e10 Msun`.
fn unit_size(quantity: usize, unit: &str) -> Option<f64> {
    let multiple = unit
        .split_once([' ', '*'])
        .and_then(|(factor, rest)| Some((cells::number(&factor.replace("10^", "1e"))?, rest)));
    let (factor, name) = multiple.unwrap_or((1.0, unit));
    UNITS
        .get(dimension(quantity))?
        .iter()
        .find(|(names, _)| is_among(&bare(name), names))
        .map(|(_, size)| factor * size)
}

/// The quantity and the unit in a heading such as `x [kpc]`, `Mass (Msun)`, `v_x` or `x_pc`.
fn meaning(heading: &str) -> Option<(usize, &str)> {
    let quantity = |name: &str| NAMES.iter().position(|names| is_among(&bare(name), names));
    if let Some((name, unit)) = heading.split_once(['[', '(']) {
        return Some((quantity(name)?, unit.trim_end_matches([']', ')']).trim()));
    }
    let with_suffix = |(at, _)| {
        let (found, unit) = (quantity(&heading[..at])?, &heading[at + 1..]);
        unit_size(found, unit).map(|_| (found, unit))
    };
    quantity(heading)
        .map(|found| (found, ""))
        .or_else(|| heading.match_indices(['_', ' ', '/']).find_map(with_suffix))
}

pub fn known_names(headings: &[String]) -> usize {
    headings.iter().filter_map(|heading| meaning(heading)).count()
}

/// A line's cells, with each unit that spaces had cut off joined to its name again.
pub fn headings(cells: Vec<&str>) -> Vec<String> {
    let mut headings: Vec<String> = Vec::new();
    for cell in cells {
        match headings.last_mut() {
            Some(last)
                if cell.starts_with(['[', '('])
                    || last.contains(['[', '(']) && !last.contains([']', ')']) =>
            {
                *last += &format!(" {cell}")
            }
            _ => headings.push(cell.into()),
        }
    }
    headings
}

/// Joins a header with the line below it, if that is a row of units, one for each of `width` columns.
pub fn with_units(names: &[String], units: &[&str], width: usize) -> Option<Vec<String>> {
    let units: Vec<_> = units.iter().map(|unit| unit.trim_matches(['[', ']', '(', ')', '-'])).collect();
    let is_unit = |unit: &&str| {
        unit.is_empty() || [0, 1, 4].iter().any(|quantity| unit_size(*quantity, unit).is_some())
    };
    let is_row_of_units = names.len() == width
        && units.len() == width
        && 2 * units.iter().copied().filter(is_unit).count() > width;
    (is_row_of_units && known_names(names) >= 5)
        .then(|| names.iter().zip(units).map(|(name, unit)| format!("{name} [{unit}]")).collect())
}

pub struct Columns {
    /// For each of [`QUANTITIES`]. A flat table has none for z and vz.
    pub places: [Option<usize>; 7],
    /// What turns each into M☉, kpc or km/s, if the header gave units.
    pub sizes: Option<[f64; 7]>,
    pub kind: Option<usize>,
    pub width: usize,
    pub is_named: bool,
}

impl Columns {
    pub fn by_position(row: &[&str]) -> Result<Self, String> {
        let is_id = cells::number(row[0]).is_none_or(|id| id.fract() == 0.0);
        let places = match row.len() {
            5 => [Some(0), Some(1), Some(2), None, Some(3), Some(4), None],
            7 => std::array::from_fn(Some),
            8 if is_id => std::array::from_fn(|quantity| Some(quantity + 1)),
            width => {
                return Err(format!(
                    "{width} columns without names are ambiguous; add a header such as m x y z vx vy vz"
                ));
            }
        };
        Ok(Self { places, sizes: None, kind: None, width: row.len(), is_named: false })
    }

    pub fn by_name(headings: &[String]) -> Result<Self, String> {
        let (mut places, mut units) = ([None; 8], [None; 7]);
        for (place, heading) in headings.iter().enumerate() {
            let Some((quantity, unit)) = meaning(heading) else { continue };
            if let Some(earlier) = places[quantity].replace(place) {
                return Err(format!(
                    "the columns {} and {} mean the same",
                    quoted(&headings[earlier]),
                    quoted(heading)
                ));
            }
            if quantity != KIND && !unit.is_empty() {
                let example = ["Msun or kg", "kpc, pc, au or m", "km/s or m/s"][dimension(quantity)];
                let size = unit_size(quantity, unit)
                    .ok_or(format!("the unit of {} is not known; try {example}", quoted(heading)))?;
                units[quantity] = Some(size);
            }
        }
        let [places @ .., kind] = places;
        let is_flat = places[3].is_none() && places[6].is_none();
        if let Some(missing) =
            (0..7).find(|&quantity| places[quantity].is_none() && !(is_flat && [3, 6].contains(&quantity)))
        {
            return Err(format!(
                "no column is named {}; a header needs m, x, y, vx and vy, and z and vz in 3D",
                QUANTITIES[missing]
            ));
        }
        Ok(Self { places, sizes: complete(units)?, kind, width: headings.len(), is_named: true })
    }

    /// A dash stands for a column that is ignored.
    pub fn description(&self) -> String {
        let named = |place| {
            QUANTITIES.iter().zip(self.places).find(|(_, found)| *found == Some(place)).map(|(name, _)| *name)
        };
        let names: Vec<_> = (0..self.width.min(20))
            .map(|place| named(place).unwrap_or(if self.kind == Some(place) { "kind" } else { "–" }))
            .collect();
        format!("Columns by {}: {}", if self.is_named { "name" } else { "position" }, names.join(" "))
    }
}

/// A column without a unit takes that of its siblings.
fn complete(units: [Option<f64>; 7]) -> Result<Option<[f64; 7]>, String> {
    if units == [None; 7] {
        return Ok(None);
    }
    let mut sizes = [1.0; 7];
    for (quantity, size) in sizes.iter_mut().enumerate() {
        let sibling =
            (0..7).filter(|other| dimension(*other) == dimension(quantity)).find_map(|other| units[other]);
        *size = units[quantity].or(sibling).ok_or(format!(
            "{} has no unit while other columns do; give units to all or to none",
            QUANTITIES[quantity]
        ))?;
    }
    Ok(Some(sizes))
}
