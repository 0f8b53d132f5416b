//! Turns the rows of a table into bodies, once its columns are known.

use super::cells::{Separator, is_comment, number, uncommented};
use super::columns::{Columns, QUANTITIES, dimension};
use super::fit::{Loaded, Source};
use super::marks::{Marks, has_thousands};
use super::skipped::Skipped;
use super::verbatim::Verbatim;
use super::{Question, ReadProblem, Scale, fit, too_many_bodies};
use crate::measure::{BIG_G, bare, is_among};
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
        let has_units = columns.sizes.iter().any(Option::is_some);
        let given = scale.unwrap_or(Scale::NBODY);
        if let Some(lacking) = columns
            .sizes
            .iter()
            .enumerate()
            .position(|(quantity, size)| size.is_none() && !(quantity == 0 && columns.has_bare_gm()))
            .filter(|_| has_units && given.units == Units::NBody)
        {
            return Err(ReadProblem::about_units(format!(
                "{} has no unit while other columns do",
                QUANTITIES[lacking]
            )));
        }
        let units = if has_units { Units::Galactic } else { given.units };
        let mut sizes: [f64; 7] = std::array::from_fn(|quantity| {
            columns.sizes[quantity].unwrap_or(given.sizes[dimension(quantity) as usize])
        });
        if columns.has_bare_gm() && units == Units::Galactic {
            sizes[0] = sizes[1] * sizes[4] * sizes[4] / BIG_G;
        }
        Ok(Self {
            separator,
            sizes,
            units,
            verbatim: Verbatim::new(&columns, sizes),
            are_units_assumed: !has_units && scale.is_none(),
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
        match Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(cell)) {
            Some(kind) => kind,
            None if cell.is_empty() => Kind::Star,
            None if is_among(&bare(cell), "dm darkmatter halo") => Kind::Dark,
            None => {
                self.other_kind.get_or_insert_with(|| quoted(cell));
                Kind::Star
            }
        }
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
        // Rounding in a change of units would hide the pattern.
        let index = |body: &Body| body.mass / self.sizes[0];
        let counts_up = self.bodies.len() > 3
            && self
                .bodies
                .windows(2)
                .all(|pair| (index(&pair[1]) - index(&pair[0]) - 1.0).abs() <= 1e-6 * index(&pair[1]));
        if counts_up && !self.columns.is_named() && self.columns.width != 8 {
            let cause = "the first column counts up like an index, where the mass should be".into();
            return Err(ReadProblem { cause, asks: Some(self.question) });
        }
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
        let source =
            if self.columns.sizes.contains(&None) { Source::PlainTable } else { Source::TableWithUnits };
        understood.extend((source == Source::TableWithUnits).then(|| "Units from the header".into()));
        Ok(Loaded {
            bodies: self.bodies,
            verbatim: self.verbatim,
            units: self.units,
            source,
            understood,
            warnings: self.warnings,
        })
    }
}
