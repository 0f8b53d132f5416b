//! The first rows of a table as they were written, with their names and radii, for a scene that needs every digit.

use super::cells::number;
use super::columns::Columns;
use super::scale::unit_size;
use crate::measure::Dimension;
use crate::settings::quoted;

const MOST_ROWS: usize = 4096;

#[derive(Debug)]
pub struct Row {
    /// Empty if it has none.
    pub name: String,
    /// The mass, position, velocity and radius.
    pub figures: [f64; 8],
}

#[derive(Debug, Default)]
pub struct Verbatim {
    pub rows: Vec<Row>,
    /// What turns each of a row's figures into the units of the loaded bodies.
    pub sizes: [f64; 8],
    /// Why the radii cannot be used.
    pub fault: Option<String>,
    name_column: Option<usize>,
    radius_column: Option<usize>,
    is_name_an_id: bool,
}

impl Verbatim {
    pub(super) fn new(columns: &Columns, [mass, x, y, z, vx, vy, vz]: [f64; 7]) -> Self {
        let unit = columns.radius().map_or("", |(_, unit)| unit);
        let radius = if unit.is_empty() { Some(x) } else { unit_size(Dimension::Length, unit) };
        Self {
            rows: Vec::new(),
            sizes: [mass, x, y, z, vx, vy, vz, radius.unwrap_or_default()],
            fault: radius
                .is_none()
                .then(|| format!("the radius's unit {} is not known; try km or Rearth", quoted(unit))),
            name_column: columns.label(),
            radius_column: columns.radius().map(|(place, _)| place),
            is_name_an_id: !columns.is_named(),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.rows.len() < MOST_ROWS
    }

    pub(super) fn add(&mut self, at: usize, cells: &[&str], [mass, x, y, z, vx, vy, vz]: [f64; 7]) {
        if !self.has_room() {
            return;
        }
        let cell =
            |column: Option<usize>| column.and_then(|place| cells.get(place)).copied().unwrap_or_default();
        let (name, written) = (cell(self.name_column), cell(self.radius_column));
        let radius =
            if written.is_empty() { Some(0.0) } else { number(written).filter(|radius| *radius >= 0.0) };
        if radius.is_none() {
            self.fault.get_or_insert_with(|| format!("line {at}: {} is not a radius", quoted(written)));
        }
        // An apostrophe keeps a spreadsheet from taking a name for a formula.
        let name =
            name.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphanumeric)).unwrap_or(name);
        self.rows.push(Row {
            name: if self.is_name_an_id && number(name).is_some() { String::new() } else { name.into() },
            figures: [mass, x, y, z, vx, vy, vz, radius.unwrap_or_default()],
        });
    }
}
