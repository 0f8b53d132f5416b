//! Whether the points or commas in a table's numbers mark decimals or thousands.

use super::ReadProblem;
use super::cells::Separator;
use crate::settings::number::is_grouped;
use crate::settings::quoted;

#[derive(Default)]
enum Use {
    #[default]
    Unseen,
    /// Only as in `384,400`. Holds the line and the text of the first such number.
    Ambiguous(usize, String),
    Decimal,
}

#[derive(Default)]
pub struct Marks {
    point: Use,
    comma: Use,
}

/// Whether `cell` would be a number but for the way that its digits are grouped, as `1,234.5` would.
pub fn has_thousands(cell: &str) -> bool {
    [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'].into_iter().any(|mark| {
        let whole = cell.split(|c| c != mark && ".,".contains(c)).next().unwrap_or_default();
        is_grouped(whole, mark)
    })
}

impl Marks {
    /// Takes note of a number. The error completes a sentence that starts with it.
    pub fn note(&mut self, at: usize, cell: &str) -> Result<(), &'static str> {
        for (seen, mark) in [(&mut self.point, '.'), (&mut self.comma, ',')] {
            match seen {
                Use::Decimal => {}
                _ if !cell.contains(mark) => {}
                _ if !is_grouped(cell, mark) => *seen = Use::Decimal,
                Use::Unseen => *seen = Use::Ambiguous(at, cell.into()),
                Use::Ambiguous(..) => {}
            }
        }
        if self.has_commas() && !matches!(self.point, Use::Unseen) {
            return Err(
                "is ambiguous, because the table mixes points and commas in its numbers; use one mark, and only for decimals",
            );
        }
        Ok(())
    }

    pub fn has_commas(&self) -> bool {
        !matches!(self.comma, Use::Unseen)
    }

    /// Gives a warning, or refuses. Spreadsheets separate cells by semicolons where the comma is the decimal mark.
    pub fn verdict(&self, separator: Separator) -> Result<Option<ReadProblem>, ReadProblem> {
        match (&self.point, &self.comma, separator == Separator::Semicolon) {
            (_, Use::Ambiguous(at, cell), false) => Err(format!(
                "line {at}: {} is ambiguous, because its comma may mark thousands or decimals; save numbers with a \
                decimal point and without separators between thousands",
                quoted(cell)
            )
            .into()),
            (Use::Ambiguous(at, cell), _, true) => {
                Ok(Some(format!("line {at}: the point in {} was read as a decimal point, but may mark thousands", quoted(cell)).into()))
            }
            _ => Ok(None),
        }
    }
}
