//! Bodies in files: tables and Tipsy, in and out. docs/files.md describes the formats.

mod cells;
mod columns;
mod fit;
mod snapshot;
mod table;
mod tipsy;

pub use fit::{Loaded, SCALES, Scale, Source};
pub use snapshot::{Format, Snapshot, SnapshotRequest};

use self::table::TableReader;
use self::tipsy::TipsyReader;
use super::MOST_BODIES;
use crate::settings::number::grouped;

/// Room for the most bodies with every column of a saved table.
pub const MOST_BYTES: u64 = 1_000_000_000;
/// About 10 ms of reading.
pub const CHUNK_BYTES: usize = 1 << 19;

enum Parser {
    Table(Box<TableReader>),
    Tipsy(TipsyReader),
}

/// Reads a file piece by piece, so that a page stays responsive and never holds the whole text.
pub struct Reader {
    size: u64,
    parser: Option<Parser>,
    /// What has arrived and is not yet a whole line or record.
    unread: Vec<u8>,
}

impl Reader {
    pub fn new(size: u64) -> Result<Self, String> {
        if size > MOST_BYTES {
            return Err("the file is larger than the limit of 1 GB".into());
        }
        Ok(Self { size, parser: None, unread: Vec::new() })
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.unread.extend_from_slice(bytes);
        if self.unread.len() < tipsy::HEADER_BYTES && self.parser.is_none() { Ok(()) } else { self.parse() }
    }

    fn parse(&mut self) -> Result<(), String> {
        let parser = match &mut self.parser {
            Some(parser) => parser,
            none => none.insert(
                TipsyReader::open(&self.unread, self.size)?
                    .map_or_else(|| Parser::Table(Box::default()), Parser::Tipsy),
            ),
        };
        let used = match parser {
            Parser::Table(table) => table.read(&self.unread)?,
            Parser::Tipsy(tipsy) => tipsy.read(&self.unread)?,
        };
        self.unread.drain(..used);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Loaded, String> {
        self.parse()?;
        let loaded = match self.parser.expect("parsing picks a parser") {
            Parser::Table(table) => table.finish(self.unread)?,
            Parser::Tipsy(tipsy) => tipsy.finish()?,
        };
        if !loaded.bodies.iter().any(|body| body.mass > 0.0) {
            return Err("the file holds no body with any mass".into());
        }
        Ok(loaded)
    }
}

fn too_many_bodies() -> String {
    format!("the file holds more than the limit of {} bodies", grouped(MOST_BODIES.into()))
}
