//! Snapshots as GADGET files, always in its usual units.

use std::iter::once;
use std::rc::Rc;

use super::read::{HEADER_BYTES, LABEL_BYTES};
use super::{Header, USUAL_SCALE};
use crate::scenes::galaxy::body::{Body, Kind};
use crate::scenes::galaxy::units::Units;

/// About 10 ms of writing.
const BODIES_PER_PIECE: usize = 65_536;
/// Of hydrogen at 10⁴ K. (km/s)².
pub const GAS_ENERGY: f32 = 124.0;

/// Bodies in the order of their types.
pub struct Sorted<'a> {
    bodies: &'a [Body],
    units: Units,
    pub(super) header: Header,
    pub ids: [Vec<u32>; 6],
    /// In kpc / (km/s).
    pub time: f64,
}

impl<'a> Sorted<'a> {
    pub fn new(bodies: &'a [Body], units: Units, time: f64) -> Self {
        let time = time * units.time_in_crossings() / units.speed_in_km_s();
        let mut sorted = Self { bodies, units, header: Header::default(), ids: Default::default(), time };
        for (id, body) in (0..).zip(bodies) {
            // Types 2 and 3 are stars to some programs and dark to others.
            let kind = match body.life.kind() {
                Kind::Gas => 0,
                Kind::Dark => 1,
                Kind::Star => 4,
            };
            sorted.ids[kind].push(id);
        }
        for (kind, ids) in sorted.ids.iter().enumerate().filter(|(_, ids)| !ids.is_empty()) {
            let are_alike = ids.iter().all(|id| sorted.mass(*id) == sorted.mass(ids[0]));
            sorted.header.counts[kind] = ids.len() as u32;
            sorted.header.masses[kind] = if are_alike { sorted.mass(ids[0]) } else { 0.0 };
        }
        sorted
    }

    pub fn mass(&self, id: u32) -> f64 {
        self.bodies[id as usize].mass * self.units.mass_in_suns() / USUAL_SCALE.sizes[0]
    }

    pub fn position(&self, id: u32) -> [f32; 3] {
        self.bodies[id as usize].position.as_vec3().into()
    }

    pub fn velocity(&self, id: u32) -> [f32; 3] {
        (self.bodies[id as usize].velocity * self.units.speed_in_km_s()).as_vec3().into()
    }

    fn header_bytes(&self) -> Vec<u8> {
        let counts = self.header.counts.map(u32::to_le_bytes);
        let mut bytes = vec![0; HEADER_BYTES];
        for (at, field) in [
            (0, counts.as_flattened()),
            (24, self.header.masses.map(f64::to_le_bytes).as_flattened()),
            (72, &self.time.to_le_bytes()),
            // The counts in all files, and the number of files.
            (96, counts.as_flattened()),
            (124, &1u32.to_le_bytes()),
            // The Hubble parameter, which then cancels from the units.
            (152, &1f64.to_le_bytes()),
        ] {
            bytes[at..at + field.len()].copy_from_slice(field);
        }
        bytes
    }

    /// The little-endian file in format 2, or without labels in format 1.
    pub fn into_pieces(self, has_labels: bool) -> impl Iterator<Item = Vec<u8>> + 'a {
        /// A label, the ids that it covers, the words that each takes, and what those are.
        type Block = (&'static [u8; 4], Rc<[u32]>, usize, fn(&Sorted, u32) -> [u32; 3]);
        let with_own_mass = (0..6).filter(|kind| self.header.masses[*kind] == 0.0);
        let [all, weighed, gas]: [Rc<[u32]>; 3] = [
            self.ids.concat().into(),
            with_own_mass.flat_map(|kind| self.ids[kind].iter().copied()).collect(),
            self.ids[0][..].into(),
        ];
        let blocks: [Block; 5] = [
            (b"POS ", all.clone(), 3, |sorted, id| sorted.position(id).map(f32::to_bits)),
            (b"VEL ", all.clone(), 3, |sorted, id| sorted.velocity(id).map(f32::to_bits)),
            (b"ID  ", all, 1, |_, id| [id; 3]),
            (b"MASS", weighed, 1, |sorted, id| [(sorted.mass(id) as f32).to_bits(); 3]),
            (b"U   ", gas, 1, |_, _| [GAS_ENERGY.to_bits(); 3]),
        ];
        let opening = move |label: &[u8; 4], length: usize| {
            let labelling = [marker(LABEL_BYTES), *label, marker(length + 8), marker(LABEL_BYTES)];
            [if has_labels { labelling.as_flattened() } else { &[] }, &marker(length)].concat()
        };
        let header =
            [opening(b"HEAD", HEADER_BYTES), self.header_bytes(), marker(HEADER_BYTES).into()].concat();
        let sorted = Rc::new(self);
        let blocks = blocks.into_iter().filter(|(_, ids, ..)| !ids.is_empty());
        once(header).chain(blocks.flat_map(move |(label, ids, width, words)| {
            let (length, sorted) = (4 * width * ids.len(), sorted.clone());
            let contents = (0..ids.len()).step_by(BODIES_PER_PIECE).map(move |first| {
                let piece = ids[first..].iter().take(BODIES_PER_PIECE);
                piece
                    .flat_map(|id| words(&sorted, *id).into_iter().take(width))
                    .flat_map(u32::to_le_bytes)
                    .collect()
            });
            once(opening(label, length)).chain(contents).chain(once(marker(length).into()))
        }))
    }
}

fn marker(length: usize) -> [u8; 4] {
    (length as u32).to_le_bytes()
}
