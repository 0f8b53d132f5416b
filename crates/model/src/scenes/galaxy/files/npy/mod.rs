//! NumPy's `.npy`: a plain array is a table without a header, and a structured one is a table with one.

mod header;

pub use self::header::SIGNATURE;
use self::header::{Field, Header};
use super::columns::{Columns, QUANTITIES, headings_in};
use super::fit::{Loaded, Source};
use super::verbatim::Verbatim;
use super::{Answers, Parser, Question, ReadProblem, cells, fit, too_many_bodies};
use crate::scenes::galaxy::MOST_BODIES;
use crate::scenes::galaxy::body::{Body, Kind};
use crate::scenes::galaxy::units::Units;

/// An array with more rows than this, and this many columns at most, has a body in each row.
const MOST_COLUMNS: u64 = 64;

pub struct NpyReader {
    header_left: usize,
    /// For each column. In a file that goes column by column, a record is one figure.
    fields: Vec<Field>,
    is_by_column: bool,
    record_bytes: usize,
    records_read: usize,
    records: usize,
    columns: Columns,
    sizes: [f64; 7],
    units: Units,
    question: Question,
    bodies: Vec<Body>,
    verbatim: Verbatim,
}

/// The number of bodies, the fields of each, and whether the file goes column by column.
fn arrangement(header: &Header, answers: &Answers) -> Result<(u64, Vec<Field>, bool), String> {
    let (count, width, is_by_column) = match header.shape[..] {
        [count] | [count, 1] if !header.names.is_empty() => return Ok((count, header.fields.clone(), false)),
        [first, second] if header.names.is_empty() => {
            let fits = |width: u64| match &answers.columns {
                Some(names) => headings_in(names).len() as u64 == width,
                None => [5, 7, 8].contains(&width),
            };
            // As from `numpy.array([m, x, y, …])`.
            let is_transposed = second > MOST_COLUMNS || fits(first) && !fits(second);
            if is_transposed {
                (second, first, !header.is_fortran)
            } else {
                (first, second, header.is_fortran)
            }
        }
        _ => (0, 0, false),
    };
    if !(1..=MOST_COLUMNS).contains(&width) {
        return Err(format!(
            "the array has the shape {:?}, where a row for each body is needed",
            header.shape
        ));
    }
    let field = header.fields[0];
    let stride = if is_by_column { 0 } else { field.size };
    let placed = |place| {
        let mut placed = field;
        placed.offset = place * stride;
        placed
    };
    Ok((count, (0..width as usize).map(placed).collect(), is_by_column))
}

impl NpyReader {
    /// `size` is that of the whole file.
    pub fn open(start: &[u8], size: u64, answers: &Answers) -> Result<Self, ReadProblem> {
        let header = Header::parse(start)?;
        let (count, fields, is_by_column) = arrangement(&header, answers)?;
        if count > MOST_BODIES.into() {
            return Err(too_many_bodies().into());
        }
        let body_bytes: usize = fields.iter().map(|field| field.size).sum();
        let expected = header.bytes as u64 + count * body_bytes as u64;
        if size != expected {
            let verdict = if size < expected { "is cut off" } else { "is too long" };
            return Err(format!(
                "the NumPy file {verdict}: its {count} rows need {expected} bytes, and it has {size}"
            )
            .into());
        }
        let first_row = match header.names.is_empty() {
            true => format!("{} columns of figures", fields.len()),
            false => header.names.join(", "),
        };
        let question = Question::Columns { first_row };
        let first_cell = start[header.bytes..].get(..fields[0].size).map(|record| fields[0].text(record));
        let columns = match &answers.columns {
            Some(names) => Columns::by_name(headings_in(names)),
            None if header.names.is_empty() => {
                Columns::by_position(&vec![first_cell.as_deref().unwrap_or(""); fields.len()])
            }
            None => Columns::by_name(header.names),
        };
        let asking = |cause| ReadProblem { cause, asks: Some(question.clone()) };
        let columns = columns.map_err(asking)?;
        let is_unusable = |quantity: &usize| {
            columns.places[*quantity]
                .is_some_and(|place| !fields.get(place).is_some_and(|field| field.is_number()))
        };
        if let Some(quantity) = (0..7).find(is_unusable) {
            return Err(asking(format!(
                "the array has no float32, float64 or integers for {}",
                QUANTITIES[quantity]
            )));
        }
        let (sizes, units) = columns.sizes_in(answers.scale)?;
        Ok(Self {
            header_left: header.bytes,
            record_bytes: if is_by_column { fields[0].size } else { body_bytes },
            records_read: 0,
            records: count as usize * if is_by_column { fields.len() } else { 1 },
            verbatim: Verbatim::new(&columns, sizes),
            bodies: vec![fit::body([0.0; 7], Kind::Star); count as usize],
            fields,
            is_by_column,
            columns,
            sizes,
            units,
            question,
        })
    }

    fn read_figure(&mut self, record: &[u8]) {
        let (place, row) = (self.records_read / self.bodies.len(), self.records_read % self.bodies.len());
        let Some(quantity) = self.columns.places.iter().position(|own| *own == Some(place)) else { return };
        let (body, value) = (&mut self.bodies[row], self.fields[place].number(record) * self.sizes[quantity]);
        match quantity {
            0 => body.mass = value,
            1..4 => body.position[quantity - 1] = value,
            _ => body.velocity[quantity - 4] = value,
        }
    }

    fn read_row(&mut self, record: &[u8]) {
        let values =
            self.columns.places.map(|place| place.map_or(0.0, |place| self.fields[place].number(record)));
        let kind = self.columns.kind.and_then(|place| cells::kind(&self.fields.get(place)?.text(record)));
        self.bodies[self.records_read] = fit::body(
            std::array::from_fn(|quantity| values[quantity] * self.sizes[quantity]),
            kind.unwrap_or(Kind::Star),
        );
        if self.verbatim.has_room() {
            let texts: Vec<_> = self.fields.iter().map(|field| field.text(record)).collect();
            self.verbatim.add(
                self.records_read + 1,
                &texts.iter().map(String::as_str).collect::<Vec<_>>(),
                values,
            );
        }
    }
}

impl Parser for NpyReader {
    fn read(&mut self, bytes: &[u8]) -> Result<usize, ReadProblem> {
        let mut used = std::mem::take(&mut self.header_left);
        for record in bytes[used..].chunks_exact(self.record_bytes).take(self.records - self.records_read) {
            if self.is_by_column {
                self.read_figure(record)
            } else {
                self.read_row(record)
            }
            self.records_read += 1;
            used += record.len();
        }
        Ok(used)
    }

    fn finish(self: Box<Self>, _: Vec<u8>) -> Result<Loaded, ReadProblem> {
        if self.records_read < self.records {
            return Err("the NumPy file is cut off".to_string().into());
        }
        let asks = (!self.columns.is_named()).then_some(self.question);
        (fit::check_figures(&self.bodies)
            .and_then(|()| self.columns.check_masses(&self.bodies, self.sizes[0])))
        .map_err(|cause| ReadProblem { cause, asks })?;
        let mut understood = vec!["A NumPy array".into(), self.columns.description()];
        understood.extend(self.columns.has_all_units().then(|| "Units from the names".into()));
        Ok(Loaded {
            bodies: self.bodies,
            verbatim: self.verbatim,
            units: self.units,
            source: Source::of(&self.columns),
            understood,
            warnings: Vec::new(),
        })
    }
}
