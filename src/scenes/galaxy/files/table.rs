//! Reads a table of bodies as people really save one.

use super::cells::{Separator, number};
use super::columns::{self, Columns, QUANTITIES};
use super::fit::{self, Loaded, Source};
use super::too_many_bodies;
use crate::scenes::galaxy::MOST_BODIES;
use crate::scenes::galaxy::bodies::{Body, Kind};
use crate::settings::quoted;

const LONGEST_LINE: usize = 64 * 1024;
const MOST_LINES_BEFORE_DATA: usize = 1000;
/// A line with fewer numbers is no body. It may give their count or the time.
const FEWEST_NUMBERS: usize = 4;
const COMMENT_MARKS: [char; 4] = ['#', '%', '!', '/'];

#[derive(Default)]
pub struct TableReader {
    line: usize,
    /// Whether the last byte was a carriage return, whose line feed may follow.
    after_return: bool,
    /// Titles, comments, counts and the header, with their line numbers.
    preamble: Vec<(usize, String)>,
    layout: Option<(Separator, Columns)>,
    /// Whether any number has had a decimal point, and a decimal comma.
    marks: [bool; 2],
    bodies: Vec<Body>,
}

fn count_numbers(cells: &[&str]) -> usize {
    cells.iter().filter_map(|cell| number(cell)).count()
}

/// The split of `line` that gives the highest score. The earliest separator wins a tie.
fn best_split<'a, T>(
    line: &'a str,
    read: impl Fn(Vec<&'a str>) -> T,
    score: impl Fn(&T) -> usize,
) -> (Separator, T) {
    let splits = Separator::ALL.into_iter().rev().map(|separator| (separator, read(separator.split(line))));
    splits.max_by_key(|(_, split)| score(split)).expect("there are separators")
}

fn headings_in(line: &str) -> (Separator, Vec<String>) {
    best_split(line.trim_start_matches(COMMENT_MARKS), columns::headings, |headings| {
        columns::known_names(headings)
    })
}

impl TableReader {
    /// Reads all the whole lines in `bytes`, and returns how many bytes those were.
    pub fn read(&mut self, bytes: &[u8]) -> Result<usize, String> {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        if self.layout.is_none() && bytes.contains(&0) {
            return Err(
                "this is neither Tipsy nor UTF-8 text; from a spreadsheet, save it as CSV UTF-8".into()
            );
        }
        let mut used = 0;
        for piece in bytes.split_inclusive(is_break) {
            if piece.len() > LONGEST_LINE {
                return Err(format!("line {} is longer than the limit of 64 KB", self.line + 1));
            }
            let Some((end, line)) = piece.split_last().filter(|(end, _)| is_break(end)) else { break };
            used += piece.len();
            if !(std::mem::replace(&mut self.after_return, *end == b'\r') && piece == b"\n") {
                self.line += 1;
                self.read_line(String::from_utf8_lossy(line).trim_start_matches(['\u{feff}', ' ']))?;
            }
        }
        Ok(used)
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        if line.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c)) {
            return Ok(());
        }
        // A spreadsheet's #N/A or #DIV/0! is a bad cell and no comment.
        let is_comment = line.trim_start_matches('"').starts_with(COMMENT_MARKS)
            && !["#N/A", "#DIV/", "#REF!", "#VALUE!", "#NAME?", "#NUM!"]
                .iter()
                .any(|error| line.starts_with(error));
        let data = line.split_once(" # ").map_or(line, |(data, _)| data);
        if self.layout.is_none() && !is_comment {
            let (separator, row) = best_split(data, |cells| cells, |cells| count_numbers(cells));
            let numbers = count_numbers(&row);
            let follows_header = self.preamble.last().is_some_and(|(_, above)| {
                !above.starts_with(COMMENT_MARKS) && Columns::by_name(&headings_in(above).1).is_ok()
            });
            if numbers >= FEWEST_NUMBERS && (2 * numbers > row.len() || follows_header)
                || follows_header && numbers > 0 && row.len() >= FEWEST_NUMBERS
            {
                self.layout = Some((separator, self.find_columns(separator, &row)?));
            }
        }
        match self.layout {
            Some(_) if is_comment => Ok(()),
            Some(_) => self.read_row(data),
            None if self.preamble.len() == MOST_LINES_BEFORE_DATA => {
                Err(format!("its first {MOST_LINES_BEFORE_DATA} lines hold no row of numbers"))
            }
            None => {
                self.preamble.push((self.line, line.into()));
                Ok(())
            }
        }
    }

    /// Looks upwards from the first row for a header. NumPy writes one as a comment.
    fn find_columns(&self, separator: Separator, row: &[&str]) -> Result<Columns, String> {
        if let [.., (_, names), (at, units)] = &self.preamble[..]
            && let Some(headings) = columns::with_units(
                &headings_in(names).1,
                &separator.split(units.trim_start_matches(COMMENT_MARKS)),
                row.len(),
            )
        {
            return Columns::by_name(&headings).map_err(|cause| format!("line {at}: {cause}"));
        }
        for (at, line) in self.preamble.iter().rev() {
            let (is_comment, mut headings) = (line.starts_with(COMMENT_MARKS), headings_in(line).1);
            if is_comment
                && headings.len() > row.len()
                && headings[headings.len() - row.len() - 1].ends_with(':')
            {
                headings.drain(..headings.len() - row.len());
            } else if headings.len() + 1 == row.len() && columns::known_names(&headings) >= 5 {
                // R leaves its row names without a heading.
                headings.insert(0, String::new());
            }
            let known = columns::known_names(&headings);
            let fits = headings.len() == row.len() && known >= 2
                || separator != Separator::Space && !is_comment && separator.split(line).len() == row.len();
            if fits || known >= 5 && (!is_comment || known == headings.len()) {
                return Columns::by_name(&headings).map_err(|cause| format!("line {at}: {cause}"));
            }
        }
        Columns::by_position(row).map_err(|cause| format!("line {}: {cause}", self.line))
    }

    fn read_row(&mut self, line: &str) -> Result<(), String> {
        let (separator, columns) = self.layout.as_ref().expect("the first row has set the layout");
        let cells = separator.split(line);
        let fault = |place: usize, cause: &str| format!("line {}, column {}: {cause}", self.line, place + 1);
        if cells.len() > columns.width {
            return Err(fault(
                columns.width,
                &format!("this row has {} cells, and the table {}", cells.len(), columns.width),
            ));
        }
        let mut values = [0.0; 7];
        for (quantity, place) in
            columns.places.iter().enumerate().filter_map(|(quantity, place)| Some((quantity, (*place)?)))
        {
            let cell = cells
                .get(place)
                .filter(|cell| !cell.is_empty())
                .ok_or_else(|| fault(place, &format!("{} is missing", QUANTITIES[quantity])))?;
            let bad = |cause: &str| fault(place, &format!("{} {cause}", quoted(cell)));
            let value =
                number(cell).filter(|value| value.is_finite()).ok_or_else(|| bad("is not a number"))?;
            self.marks = [self.marks[0] || cell.contains('.'), self.marks[1] || cell.contains(',')];
            values[quantity] = (value * columns.sizes.map_or(1.0, |sizes| sizes[quantity])) as f32;
            match values[quantity] {
                _ if self.marks == [true; 2] => {
                    return Err(bad(
                        "is ambiguous, because the table mixes points and commas in its numbers",
                    ));
                }
                value if !value.is_finite() => return Err(bad("is too large")),
                ..0.0 if quantity == 0 && columns.is_named => return Err(bad("is a negative mass")),
                ..0.0 if quantity == 0 => {
                    return Err(bad("is a negative mass; if the mass is in another column, add a header"));
                }
                _ => {}
            }
        }
        let kind = match columns.kind.and_then(|place| Some((place, *cells.get(place)?))) {
            None | Some((_, "")) => Kind::Star,
            Some((place, cell)) => *Kind::ALL
                .iter()
                .find(|kind| kind.name().eq_ignore_ascii_case(cell))
                .ok_or_else(|| fault(place, &format!("{} is not star, gas or dark", quoted(cell))))?,
        };
        if self.bodies.len() == MOST_BODIES as usize {
            return Err(too_many_bodies());
        }
        self.bodies.push(fit::body(values, kind));
        Ok(())
    }

    pub fn finish(mut self, mut last_line: Vec<u8>) -> Result<Loaded, String> {
        last_line.push(b'\n');
        self.read(&last_line)?;
        let (separator, columns) =
            self.layout.as_ref().ok_or("the file holds no row of numbers such as m x y z vx vy vz")?;
        self.check_count()?;
        let counts_up =
            self.bodies.len() > 3 && self.bodies.windows(2).all(|pair| pair[1].mass == pair[0].mass + 1.0);
        if counts_up && !columns.is_named && columns.width != 8 {
            return Err("the first column counts up like an index, where the mass should be; add a header that names the columns".into());
        }
        let format = format!(
            "A table separated by {}{}",
            separator.name(),
            if self.marks[1] { ", with decimal commas" } else { "" }
        );
        let source = if columns.sizes.is_some() { Source::TableWithUnits } else { Source::PlainTable };
        Ok(Loaded { understood: vec![format, columns.description()], bodies: self.bodies, source })
    }

    /// A short line of numbers must be the count, or it would be a broken row that went unnoticed.
    fn check_count(&self) -> Result<(), String> {
        let short_lines = self.preamble.iter().filter_map(|(at, line)| {
            let (_, cells) = best_split(line, |cells| cells, |cells| count_numbers(cells));
            Some((at, cells.iter().map(|cell| number(cell)).collect::<Option<Vec<_>>>()?))
        });
        let (short_lines, count) = (short_lines.collect::<Vec<_>>(), self.bodies.len());
        match short_lines.first() {
            Some((at, _)) if !short_lines.iter().any(|(_, numbers)| numbers.contains(&(count as f64))) => {
                Err(format!(
                    "line {at} is too short for a body, and is not the count of the {count} that follow"
                ))
            }
            _ => Ok(()),
        }
    }
}
