//! What each column of a table means, by its name or by its position.

use super::cells::Separator;
use super::scale::unit_size;
use super::{ReadProblem, Scale, cells};
use crate::measure::{BIG_G, Dimension, bare, is_among};
use crate::scenes::galaxy::body::Body;
use crate::scenes::galaxy::units::Units;
use crate::settings::quoted;

pub const QUANTITIES: [&str; 7] = ["m", "x", "y", "z", "vx", "vy", "vz"];
const KIND: usize = 7;
/// Other names, in lower case and without punctuation. The last row is for `KIND`.
const NAMES: [&str; 8] = [
    "m mass masses gm",
    "x posx xpos rx positionx xposition",
    "y posy ypos ry positiony yposition",
    "z posz zpos rz positionz zposition",
    "vx velx xvel velocityx xvelocity u",
    "vy vely yvel velocityy yvelocity v",
    "vz velz zvel velocityz zvelocity w",
    "kind",
];
/// Beside a `vx`, these are something else, such as internal energy, speed or weight.
const SHORT_VELOCITIES: &str = "u v w";
const LABELS: &str = "name names body object planet label target targetname";
const TIMES: &str = "t time date epoch jd mjd jdtdb step frame snapshot";
/// The most that a description lists.
const MOST_LISTED: usize = 20;

/// Mass, length or speed.
fn dimension(quantity: usize) -> Dimension {
    Dimension::ALL[quantity.div_ceil(3)]
}

/// A heading without its unit in brackets.
fn stem(heading: &str) -> String {
    bare(heading.split(['[', '(']).next().unwrap_or_default())
}

fn is_gm(heading: &str) -> bool {
    stem(heading).starts_with("gm")
}

/// The unit in a heading such as `radius [km]` or `radius_km`, which is empty if it has none.
fn unit_of_radius(heading: &str) -> Option<&str> {
    let (name, unit) = heading.split_at_checked("radius".len())?;
    let is_radius = name.eq_ignore_ascii_case("radius") && !unit.starts_with(char::is_alphanumeric);
    is_radius.then(|| unit.trim_matches([' ', '_', '/', '[', ']', '(', ')']))
}

/// The quantity and the unit in a heading such as `x [kpc]`, `Mass (Msun)`, `v_x` or `x_pc`.
fn meaning(heading: &str) -> Option<(usize, &str)> {
    let quantity = |name: &str| NAMES.iter().position(|names| is_among(&bare(name), names));
    if let Some((name, unit)) = heading.split_once(['[', '(']) {
        return Some((quantity(name)?, unit.trim_end_matches([']', ')']).trim()));
    }
    let with_suffix = |(at, _)| {
        let (found, unit) = (quantity(&heading[..at]).filter(|found| *found != KIND)?, &heading[at + 1..]);
        unit_size(dimension(found), unit).map(|_| (found, unit))
    };
    quantity(heading)
        .map(|found| (found, ""))
        .or_else(|| heading.match_indices(['_', ' ', '/']).find_map(with_suffix))
}

pub fn known_names(headings: &[String]) -> usize {
    headings.iter().filter_map(|heading| meaning(heading)).count()
}

/// A line's cells, with each unit that spaces had cut off joined to its name again.
fn headings(cells: Vec<&str>) -> Vec<String> {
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

/// The split of `line` that gives the most known names.
pub fn headings_in(line: &str) -> Vec<String> {
    Separator::best(cells::uncommented(line), headings, |headings| known_names(headings)).1
}

/// A heading that has a unit already keeps it.
pub fn with_unit(heading: &str, unit: &str) -> String {
    match meaning(heading).map(|(_, own)| own).or(unit_of_radius(heading)) {
        Some("") if !unit.is_empty() => format!("{heading} [{unit}]"),
        _ => heading.into(),
    }
}

/// Joins a header with another line's cells, if those are a row of units, or of dashes that stand for none.
pub fn with_units(names: &[String], units: &[&str]) -> Option<Vec<String>> {
    let units: Vec<_> = units.iter().map(|unit| unit.trim_matches(['[', ']', '(', ')', '-'])).collect();
    let is_known =
        |unit: &&&str| Dimension::ALL[..3].iter().any(|dimension| unit_size(*dimension, unit).is_some());
    let (known, given) =
        (units.iter().filter(is_known).count(), units.iter().filter(|unit| !unit.is_empty()).count());
    let are_units = given == 0 || known > 0 && 2 * (given - known) < names.len();
    (are_units && units.len() == names.len() && known_names(names) >= 5)
        .then(|| names.iter().zip(units).map(|(name, unit)| with_unit(name, unit)).collect())
}

pub struct Columns {
    /// For each of [`QUANTITIES`]. A flat table has none for z and vz.
    pub places: [Option<usize>; 7],
    /// What turns each into M☉, kpc or km/s, where it or a sibling has a unit.
    pub sizes: [Option<f64>; 7],
    pub kind: Option<usize>,
    pub width: usize,
    /// None if the columns are known by their position.
    pub headings: Vec<String>,
}

impl Columns {
    pub fn by_position(row: &[&str]) -> Result<Self, String> {
        let is_id = cells::number(row[0]).is_none_or(|id| id.fract() == 0.0);
        let places = match row.len() {
            5 => [Some(0), Some(1), Some(2), None, Some(3), Some(4), None],
            7 => std::array::from_fn(Some),
            8 if is_id => std::array::from_fn(|quantity| Some(quantity + 1)),
            width => return Err(format!("{width} columns without names are ambiguous")),
        };
        Ok(Self { places, sizes: [None; 7], kind: None, width: row.len(), headings: Vec::new() })
    }

    pub fn by_name(headings: Vec<String>) -> Result<Self, String> {
        let is_short = |heading: &str| is_among(&stem(heading), SHORT_VELOCITIES);
        let has_vx =
            headings.iter().any(|heading| matches!(meaning(heading), Some((4, _))) && !is_short(heading));
        let has_mass =
            headings.iter().any(|heading| matches!(meaning(heading), Some((0, _))) && !is_gm(heading));
        let is_spare = |heading: &str| has_vx && is_short(heading) || has_mass && is_gm(heading);
        let (mut places, mut units) = ([None; 8], [None; 7]);
        for (place, heading) in headings.iter().enumerate().filter(|(_, heading)| !is_spare(heading)) {
            let Some((quantity, unit)) = meaning(heading) else { continue };
            if let Some(earlier) = places[quantity].replace(place) {
                return Err(format!(
                    "the columns {} and {} mean the same",
                    quoted(&headings[earlier]),
                    quoted(heading)
                ));
            }
            if quantity != KIND && !unit.is_empty() {
                let example = ["Msun or kg", "kpc, pc, au or m", "km/s or m/s"][dimension(quantity) as usize];
                let size = unit_size(dimension(quantity), unit)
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
                "no column is named {}; a table needs m, x, y, vx and vy, and z and vz in 3D",
                QUANTITIES[missing]
            ));
        }
        let sizes = std::array::from_fn(|quantity| {
            let mut siblings = (0..7).filter(|other| dimension(*other) == dimension(quantity));
            units[quantity].or_else(|| siblings.find_map(|other| units[other]))
        });
        Ok(Self { places, sizes, kind, width: headings.len(), headings })
    }

    pub fn is_named(&self) -> bool {
        !self.headings.is_empty()
    }

    pub fn has_all_units(&self) -> bool {
        !self.sizes.contains(&None)
    }

    /// What turns each of [`QUANTITIES`] into which units. `scale` is for the columns that have no unit of their own.
    pub fn sizes_in(&self, scale: Option<Scale>) -> Result<([f64; 7], Units), ReadProblem> {
        let (has_units, given) = (self.sizes.iter().any(Option::is_some), scale.unwrap_or(Scale::NBODY));
        let lacks_unit =
            |quantity: &usize| self.sizes[*quantity].is_none() && !(*quantity == 0 && self.has_bare_gm());
        if let Some(lacking) = (0..7).find(lacks_unit).filter(|_| has_units && given.units == Units::NBody) {
            return Err(ReadProblem::about_units(format!(
                "{} has no unit while other columns do",
                QUANTITIES[lacking]
            )));
        }
        let units = if has_units { Units::Galactic } else { given.units };
        let mut sizes: [f64; 7] = std::array::from_fn(|quantity| {
            self.sizes[quantity].unwrap_or(given.sizes[dimension(quantity) as usize])
        });
        if self.has_bare_gm() && units == Units::Galactic {
            sizes[0] = sizes[1] * sizes[4] * sizes[4] / BIG_G;
        }
        Ok((sizes, units))
    }

    /// Refuses an index that was taken for the masses, which have been multiplied by `size`.
    pub fn check_masses(&self, bodies: &[Body], size: f64) -> Result<(), String> {
        // Rounding in a change of units would hide the pattern.
        let follows = |pair: &[Body]| (pair[1].mass - pair[0].mass - size).abs() <= 1e-6 * pair[1].mass;
        if !self.is_named() && self.width != 8 && bodies.len() > 3 && bodies.windows(2).all(follows) {
            return Err("the first column counts up like an index, where the mass should be".into());
        }
        Ok(())
    }

    /// The column of names. Without a header it is the id, where that is a word.
    pub fn label(&self) -> Option<usize> {
        let named = self.headings.iter().position(|heading| is_among(&stem(heading), LABELS));
        named.or((!self.is_named() && self.width == 8).then_some(0))
    }

    /// The column of radii, and their unit.
    pub fn radius(&self) -> Option<(usize, &str)> {
        self.headings.iter().enumerate().find_map(|(place, heading)| Some((place, unit_of_radius(heading)?)))
    }

    /// Whether masses are given as GM, in whatever units the lengths and speeds have.
    fn has_bare_gm(&self) -> bool {
        self.sizes[0].is_none()
            && self.places[0].and_then(|place| self.headings.get(place)).is_some_and(|heading| is_gm(heading))
    }

    /// The column that says when each row holds.
    pub fn time(&self) -> Option<usize> {
        self.headings.iter().position(|heading| is_among(&stem(heading), TIMES))
    }

    /// Whether these are the columns that Freefall saves.
    pub fn are_our_own(&self) -> bool {
        self.headings
            .iter()
            .map(|heading| stem(heading))
            .eq("id kind m x y z vx vy vz ax ay az phi".split(' '))
    }

    fn name(&self, place: usize) -> Option<&'static str> {
        let quantity = self.places.iter().position(|found| *found == Some(place));
        let others = [
            (self.kind, "kind"),
            (self.label().filter(|_| self.is_named()), "name"),
            (self.radius().map(|(place, _)| place), "radius"),
        ];
        let other = others.into_iter().find(|(own, _)| *own == Some(place)).map(|(_, name)| name);
        quantity.map(|quantity| QUANTITIES[quantity]).or(other)
    }

    /// A dash stands for a column that is ignored.
    pub fn description(&self) -> String {
        let names: Vec<_> =
            (0..self.width.min(MOST_LISTED)).map(|place| self.name(place).unwrap_or("–")).collect();
        let ignored: Vec<_> = (self.headings.iter().enumerate().take(MOST_LISTED))
            .filter(|(place, heading)| self.name(*place).is_none() && !bare(heading).is_empty())
            .map(|(_, heading)| quoted(heading))
            .collect();
        let rest =
            if ignored.is_empty() { String::new() } else { format!(", ignoring {}", ignored.join(", ")) };
        format!("Columns by {}: {}{rest}", if self.is_named() { "name" } else { "position" }, names.join(" "))
    }
}
