//! A system as text, in full precision: `1,TIME:NAME,m,radius,x,y,z,vx,vy,vz:NAME,…`. docs/orbits.md describes it.

use glam::DVec3;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::system::{Body, System, clean_name};
use crate::settings::number::float;
use crate::settings::quoted;

const VERSION: &str = "1";
/// What a link has room for, however its names are escaped.
pub const MOST_BYTES: usize = 30_000;
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b',').add(b':').add(b'&').add(b'=');

/// A name as it stands in any value of a link.
pub fn escape(name: &str) -> String {
    utf8_percent_encode(name, RESERVED).to_string()
}

pub fn unescape(text: &str) -> String {
    clean_name(&percent_decode_str(text).decode_utf8_lossy())
}

/// The shortest text that reads back to the same double.
fn figure(number: f64) -> String {
    format!(",{number:?}").trim_end_matches(".0").into()
}

pub fn write(system: &System) -> String {
    let mut text = format!("{VERSION}{}", figure(system.time));
    for Body { name, mass, radius, position, velocity, .. } in &system.bodies {
        text += &format!(":{}", escape(name));
        text.extend(
            [*mass, *radius].into_iter().chain(position.to_array()).chain(velocity.to_array()).map(figure),
        );
    }
    text
}

/// A word, and then exactly `N` numbers.
fn record<const N: usize>(text: &str) -> Result<(&str, [f64; N]), String> {
    let (mut cells, mut figures) = (text.split(','), [0.0; N]);
    let damaged = || format!("it is damaged or cut off, at {}", quoted(text));
    let word = cells.next().unwrap_or_default();
    for figure in &mut figures {
        *figure = cells.next().and_then(float).filter(|read: &f64| read.is_finite()).ok_or_else(damaged)?;
    }
    if cells.next().is_some() { Err(damaged()) } else { Ok((word, figures)) }
}

/// An empty text names no system.
pub fn read(text: &str) -> Result<Option<System>, String> {
    let mut records = text.split(':');
    let Some(head) = records.next().filter(|_| !text.is_empty()) else { return Ok(None) };
    if head.split(',').next() != Some(VERSION) {
        return Err("it is not of version 1; a newer Freefall may open it".into());
    }
    let mut system = System { time: record::<1>(head)?.1[0], bodies: Vec::new() };
    for text in records {
        let (name, [mass, radius, x, y, z, vx, vy, vz]) = record(text)?;
        let (position, velocity) = (DVec3::new(x, y, z), DVec3::new(vx, vy, vz));
        system.push(Body { id: 0, name: unescape(name), mass, radius, position, velocity });
    }
    system.check().map(|()| Some(system))
}

/// The table of `--save x.csv`.
pub fn table(system: &System, has_units: bool) -> String {
    let with_units = "name,m [Msun],x [au],y [au],z [au],vx [au/day],vy [au/day],vz [au/day]\n";
    let mut table = String::from(if has_units { with_units } else { "name,m,x,y,z,vx,vy,vz\n" });
    for Body { name, mass, position, velocity, .. } in &system.bodies {
        // An apostrophe keeps a spreadsheet from taking it for a formula, and a reader for a comment.
        let name = if name.starts_with(char::is_alphanumeric) { name.clone() } else { format!("'{name}") };
        table += &if name.contains([',', ';', '|', '#']) { format!("\"{name}\"") } else { name };
        table.extend([*mass].into_iter().chain(position.to_array()).chain(velocity.to_array()).map(figure));
        table.push('\n');
    }
    table
}
