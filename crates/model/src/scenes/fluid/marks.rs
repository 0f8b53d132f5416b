//! The text that a link holds a tank's contents in: a version, and then marks. Each is a letter and whole
//! numbers, with lengths in millimetres.

use crate::settings::quoted;

pub const VERSION: &str = "1";
/// No number is greater.
pub const FARTHEST: u16 = 4000;
/// Of anything that floats. kg/m³.
pub const LIGHTEST: u16 = 5;

pub fn metres(millimetres: u16) -> f32 {
    f32::from(millimetres) / 1000.0
}

pub fn millimetres(metres: f32) -> u16 {
    (metres * 1000.0).round() as u16
}

/// Gives each mark to `add`, which returns `None` for one that is none of `kinds`.
pub fn read(text: &str, kinds: &str, add: &mut dyn FnMut(&str, &[u16]) -> Option<()>) -> Result<(), String> {
    let mut parts = text.split(char::is_alphabetic);
    if !text.is_empty() && parts.next() != Some(VERSION) {
        return Err(format!("{} does not start with the version, {VERSION}", quoted(text)));
    }
    for (letter, list) in text.matches(char::is_alphabetic).zip(parts) {
        let numbers: Option<Vec<u16>> = list
            .split(',')
            .map(|number| number.trim().parse().ok().filter(|number| *number <= FARTHEST))
            .collect();
        numbers
            .and_then(|numbers| add(&letter.to_ascii_lowercase(), &numbers))
            .ok_or_else(|| format!("{} is not {kinds}", quoted(&[letter, list].concat())))?;
    }
    Ok(())
}
