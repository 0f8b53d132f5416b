//! The whole state of a run, off the GPU. The timeline, the page's saved runs and `.freefall` files all hold these.

mod capture;
pub mod file;
mod timeline;

use bytemuck::Pod;
pub use capture::{Capture, PIECE_BYTES, Piece};
pub use timeline::Timeline;

use crate::settings::Settings;

/// Names a section. docs/runs.md lists them.
pub type Tag = [u8; 4];

#[derive(Debug, PartialEq)]
pub struct Checkpoint {
    /// Those that were running.
    pub settings: Settings,
    pub steps: u64,
    /// In the scene's unit.
    pub time: f64,
    /// What they hold is up to the scene.
    pub sections: Vec<(Tag, Vec<u8>)>,
}

impl Checkpoint {
    pub fn bytes(&self) -> usize {
        self.sections.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    /// The bytes of a section, which must hold `count` elements if that is given.
    pub fn section<T: Pod>(&self, tag: Tag, count: Option<usize>) -> Result<&[u8], String> {
        let fits = |length: usize| {
            length.is_multiple_of(size_of::<T>())
                && count.is_none_or(|count| length / size_of::<T>() == count)
        };
        match self.sections.iter().find(|(own, _)| *own == tag) {
            Some((_, bytes)) if fits(bytes.len()) => Ok(bytes),
            _ => Err(misfit(tag)),
        }
    }

    pub fn array<T: Pod>(&self, tag: Tag) -> Result<Vec<T>, String> {
        Ok(bytemuck::pod_collect_to_vec(self.section::<T>(tag, None)?))
    }

    pub fn value<T: Pod>(&self, tag: Tag) -> Result<T, String> {
        Ok(bytemuck::pod_read_unaligned(self.section::<T>(tag, Some(1))?))
    }
}

/// Refuses a section that does not suit the rest.
pub fn require(is_sound: bool, tag: Tag) -> Result<(), String> {
    if is_sound { Ok(()) } else { Err(misfit(tag)) }
}

fn misfit(tag: Tag) -> String {
    format!("it is damaged: its section {} is missing, or does not suit its settings", tag.escape_ascii())
}
