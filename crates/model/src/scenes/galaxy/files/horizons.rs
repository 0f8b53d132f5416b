//! Vector tables from JPL Horizons, as text or as its API's JSON. A file holds one body's table after another.

use super::fit::{Loaded, Source};
use super::table::TableReader;
use super::{Answers, Parser, ReadProblem};
use crate::measure::{AU, Dimension, bare};
use crate::scenes::orbits::solar_system;
use crate::settings::number::float;
use crate::settings::quoted;

pub const TABLE_START: &str = "$$SOE";
const TABLE_END: &str = "$$EOE";
const TARGET: &str = "Target body name";
const MOST_BYTES: usize = 64_000_000;
/// By the number of their barycentre.
const PLANETS: [&str; 9] =
    ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto"];

pub struct HorizonsReader;

/// What stands above `$$SOE`, and the rows below it.
struct Table<'a> {
    header: &'a str,
    /// Each Julian date, with the figures that follow it.
    rows: Vec<(f64, Vec<f64>)>,
}

/// A body as Horizons names it: `Earth (399)`, `1 Ceres (A801 AA)` or `1P/Halley`.
#[derive(PartialEq)]
struct Named<'a> {
    name: &'a str,
    id: Option<usize>,
}

impl<'a> Named<'a> {
    fn parse(text: &'a str) -> Self {
        let (name, id) = text.rsplit_once(" (").unwrap_or((text, ""));
        Self { name, id: id.trim_end_matches(')').parse().ok() }
    }

    /// The mass in M☉ and the radius in kpc, if the Solar System has such a body.
    fn known_size(&self) -> Option<[f64; 2]> {
        let name = match self.id? {
            10 => "Sun",
            301 => "Moon",
            id @ 1..=9 => PLANETS[id - 1],
            id @ 199..=999 if id % 100 == 99 => PLANETS[id / 100 - 1],
            _ => return None,
        };
        let body = solar_system::member(name);
        let moon = if self.id == Some(3) { solar_system::member("Moon").mass } else { 0.0 };
        Some([body.mass + moon, body.radius * AU])
    }
}

impl<'a> Table<'a> {
    fn parse(text: &'a str) -> Result<Option<Self>, String> {
        let Some((header, rest)) = text.split_once(TABLE_START) else { return Ok(None) };
        let lines = rest.strip_suffix(TABLE_END).ok_or("the Horizons table is cut off")?;
        if !header.rsplit_once(TARGET).is_some_and(|(_, legend)| legend.contains("VX")) {
            return Err(
                "the Horizons table has no header with X to VZ; ask for a vector table of state vectors"
                    .into(),
            );
        }
        let mut rows: Vec<(f64, Vec<f64>)> = Vec::new();
        for line in lines.lines() {
            let mut figures = line.split([' ', ',', '=']).filter_map(float);
            if line.contains("A.D.") || line.contains("B.C.") {
                rows.extend(figures.next().map(|date| (date, Vec::new())));
            }
            rows.last_mut().into_iter().for_each(|(_, row)| row.extend(&mut figures));
        }
        Ok(Some(Self { header, rows }))
    }

    /// As `AU-D` in `Output units : AU-D`.
    fn entry(&self, label: &str) -> &'a str {
        let line = self.header.lines().rev().find_map(|line| line.strip_prefix(label)?.split_once(':'));
        line.and_then(|(_, value)| value.split('{').next()).unwrap_or_default().trim()
    }

    /// The figure after the first `=` whose label has one of these [`bare`] endings.
    fn constant(&self, endings: &[&str]) -> Option<f64> {
        self.header.lines().find_map(|line| {
            let parts: Vec<_> = line.split('=').collect();
            let is_wanted = |label: &str| endings.iter().any(|ending| bare(label).ends_with(ending));
            let value = parts.windows(2).find(|pair| is_wanted(pair[0]))?[1].trim_start();
            float(value.split(' ').next()?.split("+-").next()?)
        })
    }

    /// The mass in M☉ and the radius in kpc. The header is preferred, as it leaves a planet's moons out.
    fn size(&self) -> [Option<f64>; 2] {
        let known = Named::parse(self.entry(TARGET)).known_size();
        let gm = self.constant(&["gm", "gmkm3s2", "gmplanetkm3s2"]).zip(Dimension::Mass.size_of("km3/s2"));
        let radius = self.constant(&["meanradiuskm", "rad"]).zip(Dimension::Length.size_of("km"));
        [0, 1].map(|at| [gm, radius][at].map(|(figure, unit)| figure * unit).or(known.map(|known| known[at])))
    }

    /// In kpc and km/s.
    fn state(&self, date: f64) -> Result<Vec<f64>, String> {
        let units = self.entry("Output units").split(',').next().unwrap_or_default();
        let (length, time) = units.split_once('-').unwrap_or_default();
        let (length, time) = (Dimension::Length.size_of(length).zip(Dimension::Time.size_of(time)))
            .ok_or_else(|| format!("the Horizons table's output units, {}, are not known", quoted(units)))?;
        let row = self.rows.iter().find(|row| row.0 == date).and_then(|row| row.1.get(..6));
        let row = row.ok_or("the Horizons table lacks positions or velocities; ask for state vectors")?;
        Ok((0..6).map(|at| row[at] * if at < 3 { length } else { length / time }).collect())
    }
}

fn check_alike(tables: &[Table]) -> Result<(), String> {
    for label in ["Center body name", "Center-site name", "Reference frame", "Coordinate systm"] {
        if let Some(other) = tables.iter().find(|table| table.entry(label) != tables[0].entry(label)) {
            let [first, second] = [&tables[0], other].map(|table| quoted(table.entry(label)));
            return Err(format!("the Horizons tables differ in {}: {first} and {second}", quoted(label)));
        }
    }
    let targets: Vec<_> = tables.iter().map(|table| Named::parse(table.entry(TARGET))).collect();
    let is_within = |part: &Named, whole: &Named| {
        part.id.is_some_and(|id| id < 1000 && whole.id == Some(id / 100) && id > 100)
    };
    for (at, target) in targets.iter().enumerate() {
        if targets[..at]
            .iter()
            .any(|other| other == target || is_within(other, target) || is_within(target, other))
        {
            return Err(format!("{} is there twice, alone or in a barycentre", quoted(target.name)));
        }
    }
    Ok(())
}

impl Parser for HorizonsReader {
    fn read(&mut self, bytes: &[u8]) -> Result<usize, ReadProblem> {
        match bytes.len() {
            ..=MOST_BYTES => Ok(0),
            _ => Err("the Horizons file is larger than the limit of 64 MB; one date is enough"
                .to_string()
                .into()),
        }
    }

    fn finish(self: Box<Self>, bytes: Vec<u8>) -> Result<Loaded, ReadProblem> {
        // The API's JSON holds the same text, with its line ends escaped.
        let text = String::from_utf8_lossy(&bytes).replace("\\n", "\n");
        let tables = text.split_inclusive(TABLE_END).filter_map(|text| Table::parse(text).transpose());
        let tables: Vec<_> = tables.collect::<Result<_, _>>()?;
        let first = tables.first().ok_or("the Horizons file holds no table".to_string())?;
        check_alike(&tables)?;
        let is_shared = |date: &f64| tables.iter().all(|table| table.rows.iter().any(|row| row.0 == *date));
        let date = (first.rows.iter().map(|row| row.0).find(is_shared))
            .ok_or("the Horizons tables have no date in common".to_string())?;

        let frame = first.entry("Reference frame");
        let mut understood =
            vec![format!("JPL Horizons vectors at Julian date {date}, in {}", quoted(frame))];
        let mut rows = vec!["name\tm [Msun]\tradius [kpc]\tx [kpc]\ty\tz\tvx [km/s]\tvy\tvz".to_string()];
        let mut add = |name: &str, size: [f64; 2], state: &[f64]| {
            let figures: String = size.iter().chain(state).map(|figure| format!("\t{figure:?}")).collect();
            rows.push(name.replace(['"', '\t', '#'], "") + &figures);
        };
        let centre = Named::parse(first.entry("Center body name"));
        let has = |id| tables.iter().any(|table| Named::parse(table.entry(TARGET)).id == id);
        let is_at_a_body =
            centre.id.is_some_and(|id| id >= 10) && first.entry("Center-site name").contains("CENT");
        if let Some(size) = centre.known_size().filter(|_| is_at_a_body && !has(centre.id)) {
            add(centre.name, size, &[0.0; 6]);
            understood.push(format!("Their centre, {}, is added at the origin", centre.name));
        }
        for table in &tables {
            let (name, [mass, radius]) = (Named::parse(table.entry(TARGET)).name, table.size());
            add(name, [mass, radius].map(Option::unwrap_or_default), &table.state(date)?);
            understood.extend(mass.is_none().then(|| format!("{} has no GM, and so no mass", quoted(name))));
        }
        let mut table = Box::new(TableReader::new(Answers::default(), None));
        table.read((rows.join("\n") + "\n").as_bytes())?;
        let mut loaded = table.finish(Vec::new())?;
        let lacks_sun = centre.id == Some(0) && !has(Some(10));
        loaded
            .warnings
            .extend(lacks_sun.then(|| "the Sun, body 10, is not among the tables".to_string().into()));
        Ok(Loaded { source: Source::SelfDescribed, understood, ..loaded })
    }
}
