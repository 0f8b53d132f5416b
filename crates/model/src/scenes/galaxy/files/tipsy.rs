//! The Tipsy format of ChaNGa, Gasoline and PKDGRAV: a header, then gas, dark and star records of
//! 32-bit floats, in units where G = 1. The standard byte order is big-endian.

use super::binary::ByteOrder;
use super::fit::{Loaded, Source};
use super::verbatim::Verbatim;
use super::{Parser, ReadProblem, Scale, fit, too_many_bodies};
use crate::scenes::galaxy::MOST_BODIES;
use crate::scenes::galaxy::body::{Body, Kind};
use crate::settings::number::rounded;

/// Some writers leave out the last four, which are padding.
const HEADER_BYTES: usize = 32;
/// The sections in order, with the floats in each record. All begin with m, x, y, z, vx, vy, vz.
pub const SECTIONS: [(Kind, usize); 3] = [(Kind::Gas, 12), (Kind::Dark, 9), (Kind::Star, 11)];
/// Gas is written as warm hydrogen. Kelvin.
const GAS_TEMPERATURE: f32 = 1e4;

pub struct TipsyReader {
    order: ByteOrder,
    scale: Scale,
    header_left: usize,
    /// Records still to come in each section.
    left: [u32; 3],
    bodies: Vec<Body>,
}

/// If the file starts as Tipsy does. No text holds the number of dimensions in binary.
fn byte_order(start: &[u8]) -> Option<ByteOrder> {
    ByteOrder::ALL.into_iter().find(|order| matches!(order.word(start, 3), Some(2 | 3)))
}

/// Whether the counts of gas, dark and star bodies add up to the total.
pub fn adds_up(start: &[u8]) -> bool {
    byte_order(start).is_some_and(|order| {
        let count = |index| order.word(start, index).map(u64::from);
        count(2) == (4..7).map(count).sum()
    })
}

pub fn is_tipsy(start: &[u8]) -> bool {
    byte_order(start).is_some()
}

impl TipsyReader {
    /// Returns `None` for a file that does not start as Tipsy does. `size` is that of the whole file.
    pub fn open(start: &[u8], size: u64, scale: Scale) -> Result<Option<Self>, String> {
        let Some(order) = byte_order(start) else { return Ok(None) };
        let [Some(total), Some(gas), Some(dark), Some(stars)] =
            [2, 4, 5, 6].map(|index| order.word(start, index))
        else {
            return Err("the Tipsy file is cut off within its header".into());
        };
        let left = [gas, dark, stars];
        if !adds_up(start) {
            return Err(
                "the Tipsy header's counts of gas, dark and star bodies do not add up to its total".into()
            );
        }
        if total > MOST_BODIES {
            return Err(too_many_bodies());
        }
        let records: u64 =
            left.iter().zip(SECTIONS).map(|(count, (_, floats))| u64::from(*count) * 4 * floats as u64).sum();
        let expected = records + HEADER_BYTES as u64;
        // A padded file that has lost four bytes is as long as a whole one without padding.
        if size != expected && (size + 4 != expected || order.word(start, 7) == Some(0)) {
            let verdict =
                if size < expected { "is cut off" } else { "is too long, and may be in double precision" };
            return Err(format!(
                "the Tipsy file {verdict}: its {total} bodies need {expected} bytes, and it has {size}"
            ));
        }
        Ok(Some(Self {
            order,
            scale,
            header_left: (size - records) as usize,
            left,
            bodies: Vec::with_capacity(total as usize),
        }))
    }
}

impl Parser for TipsyReader {
    fn read(&mut self, bytes: &[u8]) -> Result<usize, ReadProblem> {
        let mut used = std::mem::take(&mut self.header_left).min(bytes.len());
        while let Some(section) = self.left.iter().position(|left| *left > 0) {
            let (kind, floats) = SECTIONS[section];
            let Some(record) = bytes.get(used..used + 4 * floats) else { break };
            let values = std::array::from_fn(|index| self.order.float(&record[4 * index..][..4]));
            self.bodies.push(fit::body(values, kind));
            self.left[section] -= 1;
            used += record.len();
        }
        Ok(used)
    }

    fn finish(mut self: Box<Self>, _: Vec<u8>) -> Result<Loaded, ReadProblem> {
        if self.left != [0; 3] {
            return Err("the Tipsy file is cut off".to_string().into());
        }
        fit::check_figures(&self.bodies)?;
        let scale = self.scale.with_unit_gravity();
        scale.apply(&mut self.bodies);
        let mut understood = vec![format!("Tipsy, {}", self.order.name())];
        understood.extend(
            scale
                .units
                .pick(Some(format!("G = 1 makes its unit of mass {} M☉", rounded(scale.sizes[0]))), None),
        );
        Ok(Loaded {
            bodies: self.bodies,
            verbatim: Verbatim::default(),
            units: scale.units,
            source: Source::Tipsy,
            understood,
            warnings: Vec::new(),
        })
    }
}

pub fn header(time: f64, counts: [u32; 3]) -> Vec<u8> {
    let words = [counts.iter().sum(), 3, counts[0], counts[1], counts[2], 0];
    time.to_be_bytes().into_iter().chain(words.into_iter().flat_map(u32::to_be_bytes)).collect()
}

/// `values` are m, x, y, z, vx, vy and vz.
pub fn push_record(out: &mut Vec<u8>, kind: Kind, values: [f32; 7], softening: f32, potential: f32) {
    let rest: &[f32] = match kind {
        // Density, temperature, smoothing length and metals.
        Kind::Gas => &[0.0, GAS_TEMPERATURE, softening, 0.0],
        Kind::Dark => &[softening],
        // Metals and time of birth.
        Kind::Star => &[0.0, 0.0, softening],
    };
    out.extend(values.iter().chain(rest).chain([&potential]).flat_map(|value| value.to_be_bytes()));
}
