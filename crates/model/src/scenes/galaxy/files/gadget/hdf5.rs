//! GADGET-style HDF5: a `Header` group, and a `PartTypeN` group for each type.

use std::collections::HashMap;

use hdf5_pure::{AttrValue, Dataset, File, FileBuilder, FormatError};

use super::write::{GAS_ENERGY, Sorted};
use super::{Header, USUAL_SCALE};
use crate::measure::Dimension;
use crate::scenes::galaxy::files::{Loaded, Parser, ReadProblem, Scale};

const UNIT_NAMES: [&str; 3] = ["UnitMass_in_g", "UnitLength_in_cm", "UnitVelocity_in_cm_per_s"];
const SWIFT_UNIT_NAMES: [&str; 3] =
    ["Unit mass in cgs (U_M)", "Unit length in cgs (U_L)", "Unit time in cgs (U_t)"];
const ROWS_PER_READ: u64 = 1 << 20;
/// Deflate packs no tighter, so a file that claims more does not hold it.
const MOST_COMPRESSION: u64 = 1032;

type Attributes = HashMap<String, AttrValue>;

/// HDF5 points back and forth, so it is read once all of it has arrived.
pub struct Hdf5Reader(pub Option<Scale>);

fn damaged(error: hdf5_pure::Error) -> String {
    match error {
        hdf5_pure::Error::Format(FormatError::InvalidLayoutVersion(5)) => {
            "it is compressed in a layout of HDF5 2, which is not read; unpack it with h5repack -f NONE IN OUT".into()
        }
        _ => format!("the HDF5 file is cut off or damaged: {error}"),
    }
}

fn numbers(attributes: &Attributes, name: &str) -> Vec<f64> {
    let whole = |value: &AttrValue| Some(value.to_u64s()?.into_iter().map(|whole| whole as f64).collect());
    attributes.get(name).and_then(|value| value.to_f64s().or_else(|| whole(value))).unwrap_or_default()
}

/// A gram, a centimetre and a centimetre a second, in galactic units.
fn cgs() -> [f64; 3] {
    [(Dimension::Mass, "g"), (Dimension::Length, "cm"), (Dimension::Speed, "cm/s")]
        .map(|(dimension, unit)| dimension.size_of(unit).expect("it is in the list"))
}

fn stated_scale(file: &File) -> Option<Scale> {
    let in_cgs = ["Header", "Parameters", "Units"].into_iter().find_map(|group| {
        let attributes = file.group(group).ok()?.attrs().ok()?;
        let all = |names: [&str; 3]| match names.map(|name| numbers(&attributes, name).first().copied()) {
            [Some(first), Some(second), Some(third)] => Some([first, second, third]),
            _ => None,
        };
        all(UNIT_NAMES)
            .or_else(|| all(SWIFT_UNIT_NAMES).map(|[mass, length, time]| [mass, length, length / time]))
    })?;
    // Each code has a Sun and a parsec of its own.
    let snapped = |size: f64| {
        let round = 10f64.powf(size.log10().round());
        if (size / round - 1.0).abs() < 1e-3 { round } else { size }
    };
    Some(Scale { sizes: std::array::from_fn(|at| snapped(in_cgs[at] * cgs()[at])), ..USUAL_SCALE })
}

/// A dataset whose size has been checked against the file's.
struct Column {
    dataset: Dataset,
    path: String,
    rows: u64,
    width: usize,
}

impl Column {
    /// `None` if the file has none by that name.
    fn open(file: &File, kind: usize, name: &str, width: usize, size: u64) -> Result<Option<Self>, String> {
        let path = format!("PartType{kind}/{name}");
        let Ok(dataset) = file.dataset(&path) else { return Ok(None) };
        let shape = dataset.shape().map_err(damaged)?;
        let volume = |shape: &[u64]| shape.iter().fold(1, |volume: u64, side| volume.saturating_mul(*side));
        let Some((&rows, _)) = shape.split_first().filter(|(_, rest)| volume(rest) == width as u64) else {
            return Err(format!("{path} has the shape {shape:?}, where each body needs {width}"));
        };
        let (largest, room) = match dataset.chunk_shape().map_err(damaged)? {
            Some(chunk) => (volume(&chunk).max(volume(&shape)), size * MOST_COMPRESSION),
            None => (volume(&shape), size),
        };
        if largest > room / 4 {
            return Err(format!("the HDF5 file is too short to hold {path}, of the shape {shape:?}"));
        }
        Ok(Some(Self { dataset, path, rows, width }))
    }

    fn read<T>(&self, into: &mut [T], set: impl Fn(&mut T, &[f64])) -> Result<(), String> {
        if self.rows != into.len() as u64 {
            return Err(format!("{} has {} rows, for {} bodies", self.path, self.rows, into.len()));
        }
        for (first, targets) in
            (0..).step_by(ROWS_PER_READ as usize).zip(into.chunks_mut(ROWS_PER_READ as usize))
        {
            let figures = self.dataset.read_f64_rows(first, targets.len() as u64).map_err(damaged)?;
            targets
                .iter_mut()
                .zip(figures.chunks_exact(self.width))
                .for_each(|(target, row)| set(target, row));
        }
        Ok(())
    }
}

impl Parser for Hdf5Reader {
    fn finish(self: Box<Self>, bytes: Vec<u8>) -> Result<Loaded, ReadProblem> {
        let size = bytes.len() as u64;
        let file = File::from_bytes(bytes).map_err(damaged)?;
        let attributes = file.group("Header").and_then(|header| header.attrs()).unwrap_or_default();
        let figure = |name, at: usize| numbers(&attributes, name).get(at).copied().unwrap_or_default();
        let column = |kind, name, width| Column::open(&file, kind, name, width, size);
        let positions: Vec<_> =
            (0..6).map(|kind| column(kind, "Coordinates", 3)).collect::<Result<_, _>>()?;
        if positions.iter().all(Option::is_none) {
            return Err("this HDF5 file is no GADGET snapshot: it has no PartTypeN/Coordinates"
                .to_string()
                .into());
        }
        let header = Header {
            counts: std::array::from_fn(|kind| {
                positions[kind].as_ref().map_or(0, |column| column.rows.try_into().unwrap_or(u32::MAX))
            }),
            masses: std::array::from_fn(|kind| figure("MassTable", kind)),
            files: figure("NumFilesPerSnapshot", 0) as u64,
            redshift: figure("Redshift", 0),
            box_size: figure("BoxSize", 0),
        };
        if let Some(kind) =
            (0..6).find(|kind| figure("NumPart_ThisFile", *kind) > header.counts[*kind].into())
        {
            return Err(format!("PartType{kind}/Coordinates lacks bodies that the header counts").into());
        }
        let mut bodies = header.blank_bodies()?;
        let mut rest = &mut bodies[..];
        for (kind, positions) in positions.iter().enumerate() {
            let own = rest.split_off_mut(..header.counts[kind] as usize).expect("the counts add up");
            let Some(positions) = positions.as_ref().filter(|_| !own.is_empty()) else { continue };
            let either = |[usual, other]: [&'static str; 2], width| match column(kind, usual, width)? {
                Some(found) => Ok(found),
                None => {
                    column(kind, other, width)?.ok_or(format!("the HDF5 file has no PartType{kind}/{usual}"))
                }
            };
            positions.read(own, |body, row| body.position = glam::DVec3::from_slice(row))?;
            either(["Velocities", "Velocity"], 3)?
                .read(own, |body, row| body.velocity = glam::DVec3::from_slice(row))?;
            if header.masses[kind] == 0.0 {
                either(["Masses", "Mass"], 1)?.read(own, |body, row| body.mass = row[0])?;
            }
        }
        header.loaded(bodies, "GADGET-style HDF5".into(), stated_scale(&file), self.0)
    }
}

pub fn bytes_of(sorted: &Sorted) -> Result<Vec<u8>, hdf5_pure::Error> {
    let (mut file, Header { counts, masses, .. }) = (FileBuilder::new(), &sorted.header);
    let mut header = file.create_group("Header");
    for (name, value) in [
        ("NumPart_ThisFile", AttrValue::U32Array(counts.into())),
        ("NumPart_Total", AttrValue::U32Array(counts.into())),
        ("NumPart_Total_HighWord", AttrValue::U32Array(vec![0; 6])),
        ("MassTable", AttrValue::F64Array(masses.into())),
        ("NumFilesPerSnapshot", AttrValue::I32(1)),
        ("Time", AttrValue::F64(sorted.time)),
        ("HubbleParam", AttrValue::F64(1.0)),
    ] {
        header.set_attr(name, value);
    }
    for name in ["Redshift", "BoxSize", "Omega0", "OmegaLambda"] {
        header.set_attr(name, AttrValue::F64(0.0));
    }
    let mut units = file.create_group("Units");
    let [mass, length, speed] = std::array::from_fn(|at| USUAL_SCALE.sizes[at] / cgs()[at]);
    for (name, size) in
        UNIT_NAMES.into_iter().zip([mass, length, speed]).chain([("UnitTime_in_s", length / speed)])
    {
        units.set_attr(name, AttrValue::F64(size));
    }
    file.add_group(header.finish());
    file.add_group(units.finish());
    for (kind, ids) in sorted.ids.iter().enumerate().filter(|(_, ids)| !ids.is_empty()) {
        let mut group = file.create_group(&format!("PartType{kind}"));
        for (name, vector) in
            [("Coordinates", Sorted::position as fn(_, _) -> _), ("Velocities", Sorted::velocity)]
        {
            let figures: Vec<f32> = ids.iter().flat_map(|id| vector(sorted, *id)).collect();
            group.create_dataset(name).with_f32_data(&figures).with_shape(&[ids.len() as u64, 3]);
        }
        group.create_dataset("ParticleIDs").with_u32_data(ids);
        if masses[kind] == 0.0 {
            let figures: Vec<_> = ids.iter().map(|id| sorted.mass(*id) as f32).collect();
            group.create_dataset("Masses").with_f32_data(&figures);
        }
        if kind == 0 {
            group.create_dataset("InternalEnergy").with_f32_data(&vec![GAS_ENERGY; ids.len()]);
        }
        file.add_group(group.finish());
    }
    file.finish()
}
