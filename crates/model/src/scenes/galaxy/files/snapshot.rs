//! The bodies at one moment, and the files that hold them.

use std::io::Write;
use std::iter::once;
use std::ops::Range;

use glam::Vec4;

use super::gadget::write::Sorted;
use super::tipsy;
use crate::scenes::galaxy::body::Body;
use crate::scenes::galaxy::halo::Halo;
use crate::scenes::galaxy::units::Units;

/// About 10 ms of writing.
const BODIES_PER_PIECE: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Csv,
    Tipsy,
    /// GADGET-2's format 1, which has no labels.
    Gadget1,
    Gadget2,
    #[cfg(not(target_arch = "wasm32"))]
    Hdf5,
}

#[cfg(not(target_arch = "wasm32"))]
impl Format {
    pub const BY_EXTENSION: [(&str, Self); 6] = [
        ("csv", Self::Csv),
        ("tipsy", Self::Tipsy),
        ("gadget", Self::Gadget2),
        ("gadget1", Self::Gadget1),
        ("hdf5", Self::Hdf5),
        ("h5", Self::Hdf5),
    ];
}

pub struct Snapshot {
    pub bodies: Vec<Body>,
    /// The bodies' own acceleration and potential, per unit of G.
    pub fields: Vec<Vec4>,
    pub haloes: Vec<Halo>,
    pub big_g: f32,
    pub softening: f32,
    pub units: Units,
    pub time: f64,
}

impl Snapshot {
    /// A body's acceleration and potential in the field of the others.
    pub fn field(&self, id: usize) -> Vec4 {
        self.fields[id] * self.big_g
    }

    pub fn write(&self, format: Format, out: &mut dyn Write) -> std::io::Result<()> {
        self.pieces(format).try_for_each(|piece| out.write_all(&piece))
    }

    /// The file, in pieces that are each quick to make.
    pub fn pieces(&self, format: Format) -> Box<dyn Iterator<Item = Vec<u8>> + '_> {
        let sorted = || Sorted::new(&self.bodies, self.units, self.time);
        match format {
            Format::Csv => Box::new(once(self.csv_header()).chain(self.runs().map(|ids| self.csv_rows(ids)))),
            Format::Tipsy => Box::new(self.tipsy_pieces()),
            Format::Gadget1 | Format::Gadget2 => Box::new(sorted().into_pieces(format == Format::Gadget2)),
            #[cfg(not(target_arch = "wasm32"))]
            Format::Hdf5 => {
                Box::new(once(super::gadget::hdf5::bytes_of(&sorted()).expect("the layout is valid")))
            }
        }
    }

    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.bodies.len())
            .step_by(BODIES_PER_PIECE)
            .map(|first| first..self.bodies.len().min(first + BODIES_PER_PIECE))
    }

    fn tipsy_pieces(&self) -> impl Iterator<Item = Vec<u8>> {
        let counts = tipsy::SECTIONS
            .map(|(kind, _)| self.bodies.iter().filter(|body| body.life.kind() == kind).count() as u32);
        let sections = tipsy::SECTIONS.into_iter().flat_map(move |(kind, _)| {
            self.runs().map(move |ids| {
                let mut out = Vec::new();
                for id in ids.filter(|id| self.bodies[*id].life.kind() == kind) {
                    let body = Body { mass: self.bodies[id].mass * f64::from(self.big_g), ..self.bodies[id] };
                    tipsy::push_record(&mut out, kind, body.singles(), self.softening, self.field(id).w);
                }
                out
            })
        });
        once(tipsy::header(self.time * self.units.time_in_crossings(), counts)).chain(sections)
    }

    fn csv_header(&self) -> Vec<u8> {
        let with_units = "id,kind,m [Msun],x [kpc],y [kpc],z [kpc],vx [km/s],vy [km/s],vz [km/s],\
            ax [(km/s)^2/kpc],ay [(km/s)^2/kpc],az [(km/s)^2/kpc],phi [(km/s)^2]\n";
        self.units.pick(with_units, "id,kind,m,x,y,z,vx,vy,vz,ax,ay,az,phi\n").into()
    }

    fn csv_rows(&self, ids: Range<usize>) -> Vec<u8> {
        let mut out = String::new();
        for id in ids {
            out += &format!("{id},{}", self.bodies[id].life.kind().name());
            for value in self.bodies[id].singles().into_iter().chain(self.field(id).to_array()) {
                out += &format!(",{value:?}");
            }
            out.push('\n');
        }
        out.into_bytes()
    }
}
