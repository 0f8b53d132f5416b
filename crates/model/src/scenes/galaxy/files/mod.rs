//! Bodies in files: tables, arrays and the snapshots of other codes. docs/files.md describes the formats.

mod binary;
mod cells;
mod columns;
mod fit;
mod foreign;
mod gadget;
mod horizons;
mod ipac;
mod marks;
mod npy;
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

use self::gadget::GadgetReader;
use self::ipac::Ipac;
use self::npy::NpyReader;
use self::table::TableReader;
use self::tipsy::TipsyReader;
use super::MOST_BODIES;
use crate::settings::number::grouped;

/// Room for the most bodies with every column of a saved table.
pub const MOST_BYTES: u64 = 1_000_000_000;
/// About 10 ms of reading.
pub const CHUNK_BYTES: usize = 1 << 19;
/// This much of a file tells what it is.
const TELLING_BYTES: usize = 1 << 16;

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

/// Reads one format.
trait Parser {
    /// Reads all the whole lines or records in `bytes`, and returns how many bytes those were.
    fn read(&mut self, _bytes: &[u8]) -> Result<usize, ReadProblem> {
        Ok(0)
    }

    /// `rest` is what was never read.
    fn finish(self: Box<Self>, rest: Vec<u8>) -> Result<Loaded, ReadProblem>;
}

/// Whether a file that starts so is a GADGET snapshot, whose figures have units even if it names none.
pub fn is_gadget(start: &[u8]) -> bool {
    gadget::is_gadget(start) || start.starts_with(gadget::HDF5_SIGNATURE)
}

pub fn is_tipsy(start: &[u8]) -> bool {
    !is_gadget(start) && tipsy::is_tipsy(start)
}

/// `size` is that of the whole file.
fn parser_for(start: &[u8], size: u64, answers: &Answers) -> Result<Box<dyn Parser>, ReadProblem> {
    #[cfg(not(target_arch = "wasm32"))]
    if start.starts_with(gadget::HDF5_SIGNATURE) {
        return Ok(Box::new(gadget::hdf5::Hdf5Reader(answers.scale)));
    }
    if let Some(gadget) = GadgetReader::open(start, size, answers.scale) {
        return Ok(Box::new(gadget));
    }
    if start.starts_with(npy::SIGNATURE) {
        return Ok(Box::new(NpyReader::open(start, size, answers)?));
    }
    if let Some(what) = foreign::name_of(start) {
        return Err(format!("this is {what}").into());
    }
    if let Some(tipsy) = TipsyReader::open(start, size, answers.scale.unwrap_or(Scale::NBODY))? {
        return Ok(Box::new(tipsy));
    }
    foreign::check_is_text(start)?;
    let text = String::from_utf8_lossy(start);
    if text.contains(horizons::TABLE_START) {
        return Ok(Box::new(horizons::HorizonsReader));
    }
    Ok(Box::new(TableReader::new(answers.clone(), Ipac::recognise(&text))))
}

/// Reads a file piece by piece, so that a page stays responsive and never holds the whole text.
pub struct Reader {
    size: u64,
    answers: Answers,
    parser: Option<Box<dyn Parser>>,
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
        if self.unread.len() < TELLING_BYTES && self.parser.is_none() { Ok(()) } else { self.parse() }
    }

    fn parse(&mut self) -> Result<(), ReadProblem> {
        let parser = match &mut self.parser {
            Some(parser) => parser,
            none => none.insert(parser_for(&self.unread, self.size, &self.answers)?),
        };
        let used = parser.read(&self.unread)?;
        self.unread.drain(..used);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Loaded, ReadProblem> {
        self.parse()?;
        self.parser.expect("parsing picks a parser").finish(self.unread)?.checked()
    }
}

fn too_many_bodies() -> String {
    format!("the file holds more than the limit of {} bodies", grouped(MOST_BODIES.into()))
}
