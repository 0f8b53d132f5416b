//! Splits a line of a table into cells, and reads the numbers in them.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::measure::{bare, is_among};
use crate::scenes::galaxy::body::Kind;
use crate::settings::number::float;

/// A line with fewer numbers is no body. It may give their count or the time.
pub const FEWEST_NUMBERS: usize = 4;
/// The last is that of a code fence, which comes along with a table that was copied from a page.
const COMMENT_MARKS: [char; 5] = ['#', '%', '!', '/', '`'];

thread_local! {
    /// One for each separator. Building one takes far longer than reading a line.
    static READERS: RefCell<[Reader; 5]> = RefCell::new(Separator::ALL.map(Separator::reader));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Semicolon,
    Tab,
    Comma,
    Bar,
    Space,
}

impl Separator {
    /// A line that could be split in two ways is split by the earlier.
    pub const ALL: [Self; 5] = [Self::Semicolon, Self::Tab, Self::Comma, Self::Bar, Self::Space];

    pub fn name(self) -> &'static str {
        ["semicolons", "tabs", "commas", "bars", "spaces"][self as usize]
    }

    fn mark(self) -> u8 {
        b";\t,| "[self as usize]
    }

    fn reader(self) -> Reader {
        // Where spaces separate cells, so do tabs.
        let terminator = Terminator::Any(if self == Self::Space { b'\t' } else { b'\n' });
        ReaderBuilder::new().delimiter(self.mark()).terminator(terminator).build()
    }

    /// Hands each cell to `take`, and returns whether the last one is still inside its quotes.
    fn scan<'a>(self, line: &'a str, mut take: impl FnMut(&'a str)) -> bool {
        let padding: &[char] = if self == Self::Space { &[' ', '\t'] } else { &[' '] };
        READERS.with_borrow_mut(|readers| {
            let reader = &mut readers[self as usize];
            reader.reset();
            // Cells are borrowed from the line, so the reader's copy of them is not used.
            let mut copy = [0; 64];
            let (mut rest, mut used) = (line.trim_start_matches(padding), 0);
            while used < rest.len() {
                let (result, read, _) = reader.read_field(&rest.as_bytes()[used..], &mut copy);
                used += read;
                if let ReadFieldResult::Field { .. } = result {
                    take(&rest[..used - 1]);
                    (rest, used) = (rest[used..].trim_start_matches(padding), 0);
                }
            }
            take(rest);
            reader.read_field(&[self.mark()], &mut copy).0 == ReadFieldResult::InputEmpty
        })
    }

    /// Cells lose their quotes and padding. Empty ones at the end are left out.
    pub fn split(self, line: &str) -> Vec<&str> {
        let mut cells = Vec::with_capacity(16);
        self.scan(line, |cell| cells.push(cell.trim().trim_matches('"').trim()));
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }

    /// Whether `line` ends inside a quoted cell, which then goes on in the next line.
    pub fn leaves_open(self, line: &str) -> bool {
        line.contains('"') && self.scan(line, |_| {})
    }

    /// The split of `line` that gives the highest score. The earliest separator wins a tie.
    pub fn best<'a, T>(
        line: &'a str,
        read: impl Fn(Vec<&'a str>) -> T,
        score: impl Fn(&T) -> usize,
    ) -> (Self, T) {
        let splits = Self::ALL.into_iter().rev().map(|separator| (separator, read(separator.split(line))));
        splits.max_by_key(|(_, split)| score(split)).expect("there are separators")
    }

    /// The split of `line` that gives the most numbers.
    pub fn of_numbers(line: &str) -> (Self, Vec<&str>) {
        Self::best(line, |cells| cells, |cells| count_numbers(cells))
    }
}

pub fn is_comment(line: &str) -> bool {
    // A spreadsheet's #N/A or #DIV/0! is a bad cell and no comment.
    let errors = ["#N/A", "#DIV/", "#REF!", "#VALUE!", "#NAME?", "#NUM!"];
    line.trim_start_matches('"').starts_with(COMMENT_MARKS)
        && !errors.iter().any(|error| line.starts_with(error))
}

pub fn uncommented(line: &str) -> &str {
    line.trim_start_matches(COMMENT_MARKS)
}

pub fn count_numbers(cells: &[&str]) -> usize {
    cells.iter().filter_map(|cell| number(cell)).count()
}

/// Whether these are mostly numbers, and enough for a body.
pub fn look_like_a_row(cells: &[&str]) -> bool {
    let numbers = count_numbers(cells);
    numbers >= FEWEST_NUMBERS && 2 * numbers > cells.len()
}

/// Also takes a decimal comma, a typeset minus and Fortran's exponents: `1.5D+03`, and `1.5-103`.
pub fn number(cell: &str) -> Option<f64> {
    let unusual = || {
        let mut plain = cell.replace(',', ".").replace('−', "-").replace(['d', 'D'], "e");
        let bare_exponent = plain.len().saturating_sub(4).max(1);
        if plain.contains('.')
            && !plain.contains(['e', 'E'])
            && plain.rfind(['+', '-']) == Some(bare_exponent)
        {
            plain.insert(bare_exponent, 'e');
        }
        float(&plain)
    };
    float(cell).or_else(unusual)
}

/// `None` for a kind that is none of ours.
pub fn kind(cell: &str) -> Option<Kind> {
    match Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(cell)) {
        None if cell.is_empty() => Some(Kind::Star),
        None if is_among(&bare(cell), "dm darkmatter halo") => Some(Kind::Dark),
        named => named,
    }
}
