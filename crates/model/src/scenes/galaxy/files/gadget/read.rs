//! GADGET-2's binary formats: Fortran records, each with its length before and after it.
//! Format 1 knows its blocks by their order, and format 2 puts a record with a label before each.

use super::Header;
use crate::scenes::galaxy::body::Body;
use crate::scenes::galaxy::files::binary::ByteOrder;
use crate::scenes::galaxy::files::{Loaded, Parser, ReadProblem, Scale};

pub const HEADER_BYTES: usize = 256;
pub const LABEL_BYTES: usize = 8;
const MARKER_BYTES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Label,
    Header,
    Positions,
    Velocities,
    Masses,
    Other,
}

/// The record that is being read.
struct Record {
    block: Block,
    length: usize,
    /// In bytes, as is `item`, the least that can be read at once.
    left: usize,
    item: usize,
    next_body: usize,
}

pub struct GadgetReader {
    order: ByteOrder,
    has_labels: bool,
    scale: Option<Scale>,
    /// Bytes of the file after the present record.
    left: u64,
    /// Those that have been started, other than labels.
    blocks: Vec<Block>,
    /// What the last label promised.
    labelled: Option<Block>,
    record: Option<Record>,
    header: Header,
    bodies: Vec<Body>,
}

/// The byte order, and whether there are labels.
fn layout(start: &[u8]) -> Option<(ByteOrder, bool)> {
    ByteOrder::ALL.into_iter().find_map(|order| match order.word(start, 0)? as usize {
        HEADER_BYTES => Some((order, false)),
        LABEL_BYTES if start[4..].starts_with(b"HEAD") => Some((order, true)),
        _ => None,
    })
}

pub fn is_gadget(start: &[u8]) -> bool {
    layout(start).is_some()
}

fn cut_off() -> String {
    "the GADGET file is cut off".into()
}

impl GadgetReader {
    pub fn open(start: &[u8], size: u64, scale: Option<Scale>) -> Option<Self> {
        let (order, has_labels) = layout(start)?;
        Some(Self {
            order,
            has_labels,
            scale,
            left: size,
            blocks: Vec::new(),
            labelled: None,
            record: None,
            header: Header::default(),
            bodies: Vec::new(),
        })
    }

    /// How many bodies the mass table leaves out.
    fn own_masses(&self) -> usize {
        let Header { counts, masses, .. } = self.header;
        counts.iter().zip(masses).filter(|(_, mass)| *mass == 0.0).map(|(count, _)| *count as usize).sum()
    }

    fn next_block(&mut self) -> Block {
        let block = match self.blocks.len() {
            _ if self.has_labels => self.labelled.take().unwrap_or(Block::Label),
            0 => Block::Header,
            1 => Block::Positions,
            2 => Block::Velocities,
            // The ids stand between.
            4 => Block::Masses,
            _ => Block::Other,
        };
        let is_spare = self.blocks.contains(&block) || block == Block::Masses && self.own_masses() == 0;
        let block = if is_spare { Block::Other } else { block };
        // Five are enough to tell format 1's blocks apart.
        if block != Block::Label && (block != Block::Other || self.blocks.len() < 5) {
            self.blocks.push(block);
        }
        block
    }

    fn start_record(&mut self, length: usize) -> Result<Record, String> {
        self.left = self.left.checked_sub(length as u64 + 2 * MARKER_BYTES as u64).ok_or_else(cut_off)?;
        let (block, total) = (self.next_block(), self.header.total()?);
        let (name, count, items) = match block {
            Block::Label => ("label", 1, [LABEL_BYTES; 2]),
            Block::Header => ("header", 1, [HEADER_BYTES; 2]),
            Block::Positions => ("positions", total, [12, 24]),
            Block::Velocities => ("velocities", total, [12, 24]),
            Block::Masses => ("masses", self.own_masses(), [4, 8]),
            Block::Other => ("", length, [1; 2]),
        };
        let item = items.into_iter().find(|item| item * count == length).ok_or_else(|| {
            format!(
                "the GADGET file is damaged: its {name} should take {} bytes, not {length}",
                items[0] * count
            )
        })?;
        if block == Block::Positions {
            self.bodies = self.header.blank_bodies()?;
        } else if matches!(block, Block::Velocities | Block::Masses)
            && !self.blocks.contains(&Block::Positions)
        {
            return Err(format!("the GADGET file has {name} before any positions"));
        }
        Ok(Record { block, length, left: length, item, next_body: 0 })
    }

    fn read_item(&mut self, record: &mut Record, bytes: &[u8]) {
        let order = self.order;
        let vector = || {
            let size = bytes.len() / 3;
            [0, 1, 2].map(|axis| order.float(&bytes[axis * size..][..size])).into()
        };
        match record.block {
            Block::Label => {
                self.labelled = Some(match &bytes[..4] {
                    b"HEAD" => Block::Header,
                    b"POS " => Block::Positions,
                    b"VEL " => Block::Velocities,
                    b"MASS" => Block::Masses,
                    _ => Block::Other,
                })
            }
            Block::Header => {
                let (word, double) =
                    (|at| order.unsigned(&bytes[at..at + 4]), |at| order.float(&bytes[at..at + 8]));
                self.header = Header {
                    counts: std::array::from_fn(|kind| word(4 * kind) as u32),
                    masses: std::array::from_fn(|kind| double(24 + 8 * kind)),
                    redshift: double(80),
                    files: word(124),
                    box_size: double(128),
                }
            }
            Block::Positions => self.bodies[record.next_body].position = vector(),
            Block::Velocities => self.bodies[record.next_body].velocity = vector(),
            Block::Masses => {
                while self.bodies[record.next_body].mass != 0.0 {
                    record.next_body += 1;
                }
                self.bodies[record.next_body].mass = order.float(bytes);
            }
            Block::Other => {}
        }
        record.next_body += 1;
    }
}

impl Parser for GadgetReader {
    fn read(&mut self, bytes: &[u8]) -> Result<usize, ReadProblem> {
        let mut rest = bytes;
        loop {
            if let Some(mut record) = self.record.take_if(|record| record.left > 0) {
                let taken = record.left.min(rest.len()) / record.item * record.item;
                if record.block != Block::Other {
                    rest[..taken]
                        .chunks_exact(record.item)
                        .for_each(|item| self.read_item(&mut record, item));
                }
                (rest, record.left) = (&rest[taken..], record.left - taken);
                if self.record.insert(record).left > 0 {
                    break;
                }
            }
            let Some(marker) = self.order.word(rest, 0) else { break };
            rest = &rest[MARKER_BYTES..];
            match self.record.take() {
                None => self.record = Some(self.start_record(marker as usize)?),
                Some(record) if record.length == marker as usize => {}
                Some(_) => {
                    return Err("the GADGET file is damaged: a block's two lengths differ"
                        .to_string()
                        .into());
                }
            }
        }
        Ok(bytes.len() - rest.len())
    }

    fn finish(self: Box<Self>, rest: Vec<u8>) -> Result<Loaded, ReadProblem> {
        let has = |block| self.blocks.contains(&block);
        if self.record.is_some() || self.labelled.is_some() || !rest.is_empty() {
            return Err(cut_off().into());
        }
        if !has(Block::Velocities) || self.own_masses() > 0 && !has(Block::Masses) {
            return Err("the GADGET file is cut off, or lacks its velocities or its masses"
                .to_string()
                .into());
        }
        let format = format!("GADGET-2, format {}, {}", 1 + u8::from(self.has_labels), self.order.name());
        self.header.loaded(self.bodies, format, None, self.scale)
    }
}
