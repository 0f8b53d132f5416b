//! The `.freefall` file: a header, tagged sections and a checksum. docs/runs.md describes it.

use std::borrow::Cow;

pub use super::capture::PIECE_BYTES;
use super::{Checkpoint, Tag, require};
use crate::settings::{Computation, SceneInfo, link};

pub const EXTENSION: &str = "freefall";
pub const MAGIC: &[u8; 8] = b"FREEFALL";
/// Room for the most bodies, or the most particles in the finest grid.
pub const MOST_BYTES: u64 = 450_000_000;
const VERSION: u32 = 1;
/// The magic, the version and the file's length.
const HEADER_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 4;
const MOST_SECTIONS: usize = 64;
const LINK: Tag = *b"LINK";
const CLOCK: Tag = *b"CLCK";

fn section_start(tag: Tag, bytes: usize) -> Vec<u8> {
    [tag, (bytes as u32).to_le_bytes()].concat()
}

/// The file, in pieces of at most [`PIECE_BYTES`], so that a page can pause between them.
pub fn pieces(checkpoint: &Checkpoint) -> impl Iterator<Item = Cow<'_, [u8]>> {
    let link = link::write(&checkpoint.settings);
    let clock = [checkpoint.steps.to_le_bytes(), checkpoint.time.to_le_bytes()].concat();
    let mut body: Vec<Cow<[u8]>> = vec![
        section_start(LINK, link.len()).into(),
        link.into_bytes().into(),
        section_start(CLOCK, clock.len()).into(),
        clock.into(),
    ];
    for (tag, bytes) in &checkpoint.sections {
        body.push(section_start(*tag, bytes.len()).into());
        body.extend(bytes.chunks(PIECE_BYTES).map(Cow::from));
    }
    let length = HEADER_BYTES + body.iter().map(|piece| piece.len()).sum::<usize>() + CHECKSUM_BYTES;
    body.insert(0, [&MAGIC[..], &VERSION.to_le_bytes(), &(length as u32).to_le_bytes()].concat().into());

    let mut checksum = crc32fast::Hasher::new();
    body.into_iter().map(Some).chain([None]).map(move |piece| match piece {
        Some(piece) => {
            checksum.update(&piece);
            piece
        }
        None => checksum.clone().finalize().to_le_bytes().to_vec().into(),
    })
}

/// For a host to ask before it reads a file in.
pub fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MOST_BYTES {
        Err("it is larger than the limit of 450 MB for a saved run".into())
    } else {
        Ok(())
    }
}

/// Checks the container. Its scene has yet to check the sections.
pub fn read(bytes: &[u8], scenes: &[&'static SceneInfo]) -> Result<Checkpoint, String> {
    let mut sections = sections_of(checked_body(bytes)?)?.into_iter();
    let mut next = |wanted: Tag| {
        let (tag, bytes) = sections.next().unwrap_or_default();
        require(tag == wanted, wanted).map(|()| bytes)
    };
    let (text, clock) = (String::from_utf8_lossy(next(LINK)?), next(CLOCK)?);
    let reading = link::read(&text, scenes);
    if let Some(problem) = reading.problems.first() {
        return Err(format!("its link cannot be followed ({}); a newer Freefall may open it", problem.cause));
    }
    require(clock.len() == 16, CLOCK)?;
    let (steps, time): (u64, f64) =
        (bytemuck::pod_read_unaligned(&clock[..8]), bytemuck::pod_read_unaligned(&clock[8..]));
    let is_reversible = reading.settings.scene.computation == Computation::Exact;
    require(time.is_finite() && (time >= 0.0 || is_reversible) && steps < 1 << 53, CLOCK)?;
    Ok(Checkpoint {
        settings: reading.for_file.unwrap_or(reading.settings),
        steps,
        time,
        sections: sections.map(|(tag, bytes)| (tag, bytes.to_vec())).collect(),
    })
}

/// What lies between the header and the checksum.
fn checked_body(bytes: &[u8]) -> Result<&[u8], String> {
    if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        return Err("it is not a saved run: it does not begin with FREEFALL".into());
    }
    if bytes.len() < HEADER_BYTES + CHECKSUM_BYTES {
        return Err(format!("it is cut off after {} bytes", bytes.len()));
    }
    let word = |at: usize| bytemuck::pod_read_unaligned::<u32>(&bytes[at..at + 4]);
    let (version, length, end) = (word(8), word(12) as usize, bytes.len() - CHECKSUM_BYTES);
    if version > VERSION {
        Err(format!("it has version {version} of the format, so it needs a newer Freefall"))
    } else if bytes.len() < length {
        Err(format!("it is cut off, at {} of {length} bytes", bytes.len()))
    } else if version != VERSION || bytes.len() > length || crc32fast::hash(&bytes[..end]) != word(end) {
        Err("it is damaged: its checksum does not match".into())
    } else {
        Ok(&bytes[HEADER_BYTES..end])
    }
}

fn sections_of(mut body: &[u8]) -> Result<Vec<(Tag, &[u8])>, String> {
    let mut sections = Vec::new();
    while !body.is_empty() {
        let section = body.split_first_chunk().and_then(|(tag, rest)| {
            let (length, rest) = rest.split_first_chunk()?;
            Some((*tag, rest.split_at_checked(u32::from_le_bytes(*length) as usize)?))
        });
        let (tag, (bytes, rest)) = section
            .filter(|_| sections.len() < MOST_SECTIONS)
            .ok_or("it is damaged: its sections do not add up")?;
        sections.push((tag, bytes));
        body = rest;
    }
    Ok(sections)
}
