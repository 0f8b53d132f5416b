//! GADGET's snapshots, binary and HDF5. Both sort bodies into six types, and give one mass to a whole type if they can.

#[cfg(not(target_arch = "wasm32"))]
pub mod hdf5;
mod read;
pub mod write;

pub use self::read::{GadgetReader, is_gadget};
use super::fit::{Loaded, Source};
use super::verbatim::Verbatim;
use super::{ReadProblem, Scale, fit, too_many_bodies};
use crate::scenes::galaxy::MOST_BODIES;
use crate::scenes::galaxy::body::{Body, Kind};
use crate::scenes::galaxy::units::Units;
use crate::settings::number::rounded;

pub const HDF5_SIGNATURE: &[u8] = b"\x89HDF\r\n";
/// Gas, halo, disc, bulge, stars and boundary.
const TYPES: [Kind; 6] = [Kind::Gas, Kind::Dark, Kind::Star, Kind::Star, Kind::Star, Kind::Dark];
/// GADGET's own default: 10¹⁰ M☉, kpc and km/s.
const USUAL_SCALE: Scale = Scale { units: Units::Galactic, sizes: [1e10, 1.0, 1.0] };

#[derive(Default)]
struct Header {
    counts: [u32; 6],
    /// Zero for a type whose bodies each have their own.
    masses: [f64; 6],
    files: u64,
    redshift: f64,
    box_size: f64,
}

impl Header {
    fn total(&self) -> Result<usize, String> {
        let total: u64 = self.counts.iter().copied().map(u64::from).sum();
        if total > MOST_BODIES.into() { Err(too_many_bodies()) } else { Ok(total as usize) }
    }

    /// At rest at the origin. Call it once the file is known to be large enough to hold them.
    fn blank_bodies(&self) -> Result<Vec<Body>, String> {
        let mut bodies = Vec::with_capacity(self.total()?);
        for ((count, mass), kind) in self.counts.into_iter().zip(self.masses).zip(TYPES) {
            bodies.resize(bodies.len() + count as usize, Body { mass, ..fit::body([0.0; 7], kind) });
        }
        Ok(bodies)
    }

    fn warnings(&self) -> Vec<ReadProblem> {
        let part = (self.files > 1)
            .then(|| format!("it is one of a snapshot's {} files, and only its own bodies run", self.files));
        let cosmological = (self.redshift > 1e-6 && self.box_size > 0.0).then(|| {
            "it has a redshift and a box, but runs without expansion, periodic edges or factors of h"
                .to_string()
        });
        part.into_iter().chain(cosmological).map(ReadProblem::from).collect()
    }

    /// `own` is the scale that the file states, and `answer` the one that the user gave.
    fn loaded(
        &self,
        mut bodies: Vec<Body>,
        format: String,
        own: Option<Scale>,
        answer: Option<Scale>,
    ) -> Result<Loaded, ReadProblem> {
        let scale = own.or(answer).unwrap_or(USUAL_SCALE);
        scale.apply(&mut bodies);
        fit::check_figures(&bodies)?;
        let [mass, length, speed] = scale.sizes.map(rounded);
        let source = match (own, answer) {
            (Some(_), _) => "its own",
            (_, Some(_)) => "those given",
            _ => "GADGET's usual",
        };
        let units = format!("Units are {source}: {mass} M☉, {length} kpc and {speed} km/s");
        Ok(Loaded {
            bodies,
            verbatim: Verbatim::default(),
            units: scale.units,
            source: if own.is_some() { Source::SelfDescribed } else { Source::Gadget },
            understood: [format].into_iter().chain(scale.units.pick(Some(units), None)).collect(),
            warnings: self.warnings(),
        })
    }
}
