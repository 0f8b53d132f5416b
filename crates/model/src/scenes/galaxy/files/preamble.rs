//! What stands above a table's first row: titles, comments, counts, the header and its units.

use super::cells::{Separator, is_comment, number};
use super::columns::{Columns, headings_in};
use super::{cells, columns};

const MOST_LINES: usize = 1000;

/// The lines that are not empty, with their numbers.
#[derive(Default)]
pub struct Preamble(pub Vec<(usize, String)>);

pub struct Header {
    /// Each with its unit, wherever that was given.
    pub headings: Vec<String>,
    pub line: usize,
    pub line_of_units: Option<usize>,
}

/// The numbers of a line that holds nothing else.
pub fn figures(line: &str) -> Option<Vec<f64>> {
    Separator::of_numbers(line).1.into_iter().map(number).collect()
}

/// Makes a line's headings match a row of `width` cells, in the ways that writers are known to differ.
fn aligned(line: &str, width: usize) -> Vec<String> {
    let mut headings = headings_in(line);
    let named = headings.iter().filter(|heading| !heading.is_empty()).count();
    if line.contains("\t\t")
        && headings.len() > width
        && [width, columns::known_names(&headings)].contains(&named)
    {
        // Tabs were used to line the names up with wide numbers.
        headings.retain(|heading| !heading.is_empty());
    } else if is_comment(line)
        && headings.len() > width
        && headings[headings.len() - width - 1].ends_with(':')
    {
        headings.drain(..headings.len() - width);
    } else if headings.len() + 1 == width && columns::known_names(&headings) >= 5 {
        // R leaves its row names without a heading.
        headings.insert(0, String::new());
    }
    headings
}

impl Preamble {
    pub fn push(&mut self, at: usize, line: &str) -> Result<(), String> {
        if self.0.len() == MOST_LINES {
            return Err(format!("its first {MOST_LINES} lines hold no row of numbers"));
        }
        self.0.push((at, line.into()));
        Ok(())
    }

    pub fn ends_with_header(&self) -> bool {
        self.0
            .last()
            .is_some_and(|(_, line)| !is_comment(line) && Columns::by_name(headings_in(line)).is_ok())
    }

    /// Looks upwards from the first row, which has `width` cells. NumPy writes a header as a comment.
    pub fn header(&self, separator: Separator, width: usize) -> Option<Header> {
        self.amuse_header().or_else(|| self.header_above_units(separator, width)).or_else(|| {
            self.0.iter().rev().find_map(|(at, line)| {
                let (is_comment, headings) = (is_comment(line), aligned(line, width));
                let known = columns::known_names(&headings);
                let fits = headings.len() == width && known >= 2
                    || separator != Separator::Space && !is_comment && separator.split(line).len() == width;
                (fits || known >= 5 && (!is_comment || known == headings.len())).then(|| Header {
                    headings: self.with_ecsv_units(headings),
                    line: *at,
                    line_of_units: None,
                })
            })
        })
    }

    /// AMUSE puts one more line between the names and the units.
    fn header_above_units(&self, separator: Separator, width: usize) -> Option<Header> {
        let ((line_of_units, units), above) = self.0.split_last()?;
        // Its units have spaces within them, as in `1000.0 * m * s**-1`.
        let units = &units.replace(" * ", "*");
        above.iter().rev().take(2).find_map(|(at, line)| {
            let (names, mut units) = (aligned(line, width), separator.split(cells::uncommented(units)));
            if separator != Separator::Space && units.len() >= cells::FEWEST_NUMBERS {
                units.resize(units.len().max(names.len()), "");
            }
            let headings = columns::with_units(&names, &units)?;
            Some(Header { headings, line: *at, line_of_units: Some(*line_of_units) })
        })
    }

    /// AMUSE's own text gives each column a comment: `#COL:0:mass:on:`, a factor, a system, and the powers of m, kg and s.
    fn amuse_header(&self) -> Option<Header> {
        let heading = |line: &str| {
            let parts: Vec<_> = line.strip_prefix("#COL:")?.split(':').collect();
            let unit = match parts.get(4..8) {
                Some(["1", "0", "1", "0"]) => "kg",
                Some(["1", "1", "0", "0"]) => "m",
                Some(["1", "1", "0", "-1"]) => "m/s",
                _ => return Some(parts.get(1)?.to_string()),
            };
            Some(format!("{} [{} {unit}]", parts[1], parts[3]))
        };
        let (line, _) = self.0.first().filter(|(_, line)| line.starts_with("#AMUSE CSV"))?;
        let mut headings: Vec<_> = self.0.iter().filter_map(|(_, line)| heading(line)).collect();
        if self.0.iter().any(|(_, line)| line == "#KEY IN COLUMN: 0") {
            headings.insert(0, "key".into());
        }
        Some(Header { headings, line: *line, line_of_units: None })
    }

    /// Astropy's ECSV lists each column in a comment, as `- {name: x, unit: pc, datatype: float64}`.
    fn with_ecsv_units(&self, mut headings: Vec<String>) -> Vec<String> {
        let lines = self.0.iter().map(|(_, line)| line).skip_while(|line| !line.starts_with("# %ECSV"));
        let mut column = None;
        for entry in
            lines.take_while(|line| !line.starts_with("# meta:")).flat_map(|line| line.split([',', '{', '}']))
        {
            let Some((key, value)) = entry.trim_start_matches(['#', '-', ' ']).split_once(':') else {
                continue;
            };
            match (key, value.trim_matches([' ', '\'', '"']), column) {
                ("name", name, _) => column = headings.iter().position(|heading| heading == name),
                ("unit", unit, Some(place)) => headings[place] = columns::with_unit(&headings[place], unit),
                _ => {}
            }
        }
        headings
    }
}
