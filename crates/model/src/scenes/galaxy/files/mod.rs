//! Bodies in files: tables and Tipsy, in and out. docs/files.md describes the formats.

mod cells;
mod columns;
mod fit;
mod marks;
mod points;
mod preamble;
mod rows;
mod scale;
mod skipped;
mod snapshot;
mod table;
mod tipsy;
pub mod verbatim;

pub use fit::{Loaded, Source};
pub use scale::Scale;
pub use snapshot::{Format, Snapshot};
pub use tipsy::is_tipsy;

use self::table::TableReader;
use self::tipsy::TipsyReader;
use super::MOST_BODIES;
use crate::settings::number::grouped;

/// Room for the most bodies with every column of a saved table.
pub const MOST_BYTES: u64 = 1_000_000_000;
/// About 10 ms of reading.
pub const CHUNK_BYTES: usize = 1 << 19;

/// What a file may leave unsaid.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Columns { first_row: String },
    Units,
}

/// What the user says of a file.
#[derive(Clone, Default)]
pub struct Answers {
    /// A header, which takes the place of the table's own.
    pub columns: Option<String>,
    /// For whatever has no unit in the file.
    pub scale: Option<Scale>,
}

/// Why a file is refused, or may not have been read as it was meant.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadProblem {
    pub cause: String,
    /// The question whose answer would settle it.
    pub asks: Option<Question>,
}

impl From<String> for ReadProblem {
    fn from(cause: String) -> Self {
        Self { cause, asks: None }
    }
}

impl ReadProblem {
    fn about_units(cause: String) -> Self {
        Self { cause, asks: Some(Question::Units) }
    }
}

enum Parser {
    Table(Box<TableReader>),
    Tipsy(TipsyReader),
}

/// Reads a file piece by piece, so that a page stays responsive and never holds the whole text.
pub struct Reader {
    size: u64,
    answers: Answers,
    parser: Option<Parser>,
    /// What has arrived and is not yet a whole line or record.
    unread: Vec<u8>,
}

impl Reader {
    pub fn new(size: u64, answers: Answers) -> Result<Self, ReadProblem> {
        if size > MOST_BYTES {
            return Err("the file is larger than the limit of 1 GB".to_string().into());
        }
        Ok(Self { size, answers, parser: None, unread: Vec::new() })
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), ReadProblem> {
        self.unread.extend_from_slice(bytes);
        if self.unread.len() < tipsy::HEADER_BYTES && self.parser.is_none() { Ok(()) } else { self.parse() }
    }

    fn parse(&mut self) -> Result<(), ReadProblem> {
        let parser = match &mut self.parser {
            Some(parser) => parser,
            none => none.insert(match TipsyReader::open(&self.unread, self.size)? {
                Some(tipsy) => Parser::Tipsy(tipsy),
                None => Parser::Table(Box::new(TableReader::new(self.answers.clone()))),
            }),
        };
        let used = match parser {
            Parser::Table(table) => table.read(&self.unread)?,
            Parser::Tipsy(tipsy) => tipsy.read(&self.unread)?,
        };
        self.unread.drain(..used);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Loaded, ReadProblem> {
        self.parse()?;
        let loaded = match self.parser.expect("parsing picks a parser") {
            Parser::Table(table) => table.finish(self.unread)?,
            Parser::Tipsy(tipsy) => tipsy.finish(self.answers.scale.unwrap_or(Scale::NBODY))?,
        };
        loaded.checked()
    }
}

fn too_many_bodies() -> String {
    format!("the file holds more than the limit of {} bodies", grouped(MOST_BODIES.into()))
}
