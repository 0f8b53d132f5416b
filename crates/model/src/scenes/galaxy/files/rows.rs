//! Turns the rows of a table into bodies, once its columns are known.

use super::cells::{Separator, is_comment, number, uncommented};
use super::columns::{Columns, QUANTITIES};
use super::fit::{Loaded, Source};
use super::marks::{Marks, has_thousands};
use super::skipped::Skipped;
use super::verbatim::Verbatim;
use super::{Question, ReadProblem, Scale, cells, fit, too_many_bodies};
use crate::scenes::galaxy::MOST_BODIES;
use crate::scenes::galaxy::body::{Body, Kind};
use crate::scenes::galaxy::units::Units;
use crate::settings::quoted;

/// What a spreadsheet's last row is called when it adds up the others.
const TOTALS: [&str; 5] = ["total", "totals", "total:", "sum", "grand total"];

pub struct Rows {
    pub separator: Separator,
    columns: Columns,
    /// What turns each of [`QUANTITIES`] into `units`.
    sizes: [f64; 7],
    units: Units,
    /// Whether the units are only the default.
    are_units_assumed: bool,
    /// What to ask if the columns turn out to be wrong.
    question: Question,
    bodies: Vec<Body>,
    verbatim: Verbatim,
    marks: Marks,
    skipped: Skipped,
    /// The column of times, and its first cell, until another time turns up.
    time: Option<(usize, Option<String>)>,
    /// The first `kind` that is none of ours.
    other_kind: Option<String>,
    /// The fewest cells in any row, and the line that first had so few.
    shortest: (usize, usize),
    warnings: Vec<ReadProblem>,
}

impl Rows {
    /// `scale` is for the columns that have no unit of their own.
    pub fn new(
        separator: Separator,
        columns: Columns,
        scale: Option<Scale>,
        question: Question,
    ) -> Result<Self, ReadProblem> {
        let (sizes, units) = columns.sizes_in(scale)?;
        Ok(Self {
            separator,
            sizes,
            units,
            verbatim: Verbatim::new(&columns, sizes),
            are_units_assumed: units == Units::NBody && scale.is_none(),
            question,
            bodies: Vec::new(),
            marks: Marks::default(),
            skipped: Skipped::default(),
            time: columns.time().map(|place| (place, None)),
            other_kind: None,
            shortest: (columns.width, 0),
            warnings: Vec::new(),
            columns,
        })
    }

    pub fn count(&self) -> usize {
        self.bodies.len()
    }

    /// For each quantity of the table, whether `line` has a number in its column.
    fn filled(&self, line: &str) -> Vec<bool> {
        let cells = self.separator.split(line);
        self.columns
            .places
            .iter()
            .flatten()
            .map(|place| cells.get(*place).and_then(|cell| number(cell)).is_some())
            .collect()
    }

    pub fn skip(&mut self, at: usize, line: &str) {
        self.skipped.add_prose(at, line);
    }

    pub fn skip_comment(&mut self, at: usize, line: &str) {
        if self.filled(uncommented(line)).contains(&false) {
            self.skip(at, line);
        } else {
            self.skipped.commented_rows.add(at);
        }
    }

    /// Takes a line above the first row that is neither a comment nor a header. It may be a row with gaps.
    pub fn skip_title(&mut self, at: usize, line: &str, is_below_header: bool) -> Result<(), ReadProblem> {
        let has_figures = self.separator != Separator::Space && self.filled(line).contains(&true);
        match (is_below_header, has_figures) {
            (true, true) => return self.read(at, line),
            (false, false) => self.skip(at, line),
            _ => self.skipped.fragments.add(at),
        }
        Ok(())
    }

    pub fn read(&mut self, at: usize, line: &str) -> Result<(), ReadProblem> {
        let cells = self.separator.split(line);
        if cells.first().is_some_and(|name| TOTALS.iter().any(|total| total.eq_ignore_ascii_case(name))) {
            self.skipped.totals.add(at);
            return Ok(());
        }
        let width = self.columns.width;
        if cells.len() > width {
            let count = cells.len();
            return Err(format!(
                "line {at}, column {}: this row has {count} cells, and the table {width}",
                width + 1
            )
            .into());
        }
        let mut values = [0.0; 7];
        for (quantity, place) in self.columns.places.into_iter().enumerate() {
            let Some(place) = place else { continue };
            values[quantity] =
                self.value(at, quantity, cells.get(place).unwrap_or(&"")).map_err(|problem| ReadProblem {
                    cause: format!("line {at}, column {}: {}", place + 1, problem.cause),
                    ..problem
                })?;
        }
        if self.bodies.len() == MOST_BODIES as usize {
            return Err(too_many_bodies().into());
        }
        let kind = self.kind(self.columns.kind.and_then(|place| cells.get(place)).unwrap_or(&""));
        self.bodies
            .push(fit::body(std::array::from_fn(|quantity| values[quantity] * self.sizes[quantity]), kind));
        self.verbatim.add(at, &cells, values);
        self.shortest = self.shortest.min((cells.len(), at));
        self.note_time(at, &cells);
        Ok(())
    }

    /// As written, once it is known to be usable.
    fn value(&mut self, at: usize, quantity: usize, cell: &str) -> Result<f64, ReadProblem> {
        if cell.is_empty() {
            return Err(format!("{} is missing", QUANTITIES[quantity]).into());
        }
        let bad = |cause: &str| format!("{} {cause}", quoted(cell));
        let value = number(cell).filter(|value| value.is_finite()).ok_or_else(|| {
            bad(if has_thousands(cell) {
                "has separators between its thousands; save it without them"
            } else {
                "is not a number"
            })
        })?;
        self.marks.note(at, cell).map_err(bad)?;
        match value * self.sizes[quantity] {
            value if !(value as f32).is_finite() => Err(ReadProblem::about_units(bad("is too large"))),
            ..0.0 if quantity == 0 => {
                let asks = (!self.columns.is_named()).then(|| self.question.clone());
                Err(ReadProblem { cause: bad("is a negative mass"), asks })
            }
            _ => Ok(value),
        }
    }

    fn kind(&mut self, cell: &str) -> Kind {
        cells::kind(cell).unwrap_or_else(|| {
            self.other_kind.get_or_insert_with(|| quoted(cell));
            Kind::Star
        })
    }

    /// A table of one system at several times would run as several copies of it.
    fn note_time(&mut self, at: usize, cells: &[&str]) {
        let Some((place, first)) = &mut self.time else { return };
        let Some(cell) = cells.get(*place).filter(|cell| !cell.is_empty()) else { return };
        let first = first.get_or_insert_with(|| cell.to_string());
        if first != cell && number(first).is_none_or(|first| Some(first) != number(cell)) {
            let heading = quoted(&self.columns.headings[*place]);
            let cause = format!(
                "line {at}: {heading} changes, but every row runs as a body at one moment; keep the rows of one time"
            );
            self.warnings.push(cause.into());
            self.time = None;
        }
    }

    /// Takes the file's last line once it has been read, if it has no line ending. Our own files always have one.
    pub fn check_unended(&mut self, at: usize, line: &str) -> Result<(), ReadProblem> {
        let is_ours = self.columns.are_our_own() && !is_comment(line);
        if is_ours && self.separator.split(line).len() < self.columns.width {
            return Err(format!("line {at}: the file is cut off inside this row").into());
        }
        if is_ours || self.shortest.1 == at {
            self.warnings.push(format!("line {at}: the file may be cut off inside this row").into());
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Loaded, ReadProblem> {
        let masses = self.columns.check_masses(&self.bodies, self.sizes[0]);
        masses.map_err(|cause| ReadProblem { cause, asks: Some(self.question) })?;
        self.warnings.extend(self.marks.verdict(self.separator)?);
        self.warnings.extend(self.skipped.warnings());
        self.warnings.extend(self.skipped.hint_of_units().filter(|_| self.are_units_assumed));

        let commas = if self.marks.has_commas() { ", with decimal commas" } else { "" };
        let mut understood = vec![
            format!("A table separated by {}{commas}", self.separator.name()),
            self.columns.description(),
        ];
        understood.extend(self.skipped.description());
        understood.extend(self.other_kind.map(|kind| format!("Kinds such as {kind} are drawn as stars")));
        understood.extend(self.columns.has_all_units().then(|| "Units from the header".into()));
        Ok(Loaded {
            bodies: self.bodies,
            verbatim: self.verbatim,
            units: self.units,
            source: Source::of(&self.columns),
            understood,
            warnings: self.warnings,
        })
    }
}
