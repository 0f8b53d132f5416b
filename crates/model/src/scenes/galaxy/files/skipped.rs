//! The lines of a table that gave no body, so that none goes without a word.

use super::ReadProblem;
use super::scale::unit_named_in;
use crate::settings::quoted;

/// The most line numbers that a message lists.
const MOST_LISTED: usize = 5;

#[derive(Default)]
pub struct Lines {
    first: Vec<usize>,
    count: usize,
}

impl Lines {
    pub fn add(&mut self, at: usize) {
        self.first.extend((self.count < MOST_LISTED).then_some(at));
        self.count += 1;
    }

    /// Such as `lines 1, 2`, unless there are none.
    fn list(&self) -> Option<String> {
        let numbers: Vec<_> = self.first.iter().map(usize::to_string).collect();
        let more = match self.count - numbers.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        (self.count > 0)
            .then(|| format!("line{} {}{more}", if self.count == 1 { "" } else { "s" }, numbers.join(", ")))
    }
}

#[derive(Default)]
pub struct Skipped {
    prose: Lines,
    /// Comments that would be rows without their mark.
    pub commented_rows: Lines,
    /// Lines that stand where rows do, and are too incomplete to be read as one.
    pub fragments: Lines,
    pub totals: Lines,
    /// The first unit that the prose names, and its line.
    unit: Option<(usize, String)>,
}

impl Skipped {
    pub fn add_prose(&mut self, at: usize, line: &str) {
        self.prose.add(at);
        if self.unit.is_none() {
            self.unit = unit_named_in(line).map(|unit| (at, unit.into()));
        }
    }

    pub fn description(&self) -> Option<String> {
        Some(format!("Skipped as titles or comments: {}", self.prose.list()?))
    }

    pub fn warnings(&self) -> impl Iterator<Item = ReadProblem> {
        [
            (
                &self.commented_rows,
                "skipped as a comment, though it looks like a body; remove the first character to load it",
            ),
            (&self.fragments, "skipped as a title, though it may be a body with cells missing"),
            (&self.totals, "skipped as a row of totals"),
        ]
        .into_iter()
        .filter_map(|(lines, cause)| Some(format!("{}: {cause}", lines.list()?).into()))
    }

    /// For a table that has been given no units.
    pub fn hint_of_units(&self) -> Option<ReadProblem> {
        let (at, unit) = self.unit.as_ref()?;
        Some(ReadProblem::about_units(format!(
            "line {at} seems to name units, such as {}, but the table was read with G = 1",
            quoted(unit)
        )))
    }
}
