//! A level as letters and digits, which no chat app restyles: about four characters an object.
//!
//! After the version come numbers: the theme, the name's length and characters, the count of
//! objects, and for each its kind, its distance from the last and (if that changed) its height.
//! A checksum closes the code. A number is written in base 31, lowest digit first; all digits but
//! its last are taken from the upper half of the alphabet.

use super::{FURTHEST, Kind, LONGEST_NAME, Level, MOST_OBJECTS, Object, too_many_objects};
use crate::scenes::dash::theme::THEMES;

const VERSION: char = '1';
const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: u32 = 31;
const CHECKSUM_LENGTH: usize = 5;
/// Added to a kind's number when a height follows.
const NEW_HEIGHT: u32 = 15;

const CUT_OFF: &str = "this level is cut off; ask for the whole link, or for the level as a file";
const DAMAGED: &str = "this level is damaged; ask for the link again, or for the level as a file";

pub fn write(level: &Level) -> String {
    let mut code = String::from(VERSION);
    let mut put = |mut number: u32| {
        while number >= BASE {
            code.push(ALPHABET[(BASE + number % BASE) as usize].into());
            number /= BASE;
        }
        code.push(ALPHABET[number as usize].into());
    };
    put(level.theme as u32);
    put(level.name.chars().count() as u32);
    level.name.chars().for_each(|letter| put(letter.into()));
    put(level.objects.len() as u32);
    let (mut x, mut y) = (0, 0);
    for object in &level.objects {
        put(object.kind as u32 + if object.y == y { 0 } else { NEW_HEIGHT });
        put((object.x - x) as u32);
        if object.y != y {
            put(object.y as u32);
        }
        (x, y) = (object.x, object.y);
    }
    let checksum = checksum(&code);
    code + &checksum
}

pub fn read(code: &str) -> Result<Level, String> {
    let Some(body) = code.strip_prefix(VERSION) else {
        return Err("this level is damaged, or was made by a newer Freefall".into());
    };
    let mut reader = Reader { rest: body.as_bytes() };
    let theme = reader.number(THEMES.len() as u32 - 1)?;
    let mut name = String::new();
    for _ in 0..reader.number(LONGEST_NAME as u32)? {
        name.push(char::from_u32(reader.number(char::MAX.into())?).ok_or(DAMAGED)?);
    }
    let count = reader.number(u32::MAX)? as usize;
    if count > MOST_OBJECTS {
        return Err(too_many_objects());
    }
    let mut objects = Vec::with_capacity(count);
    let (mut x, mut y) = (0, 0);
    for _ in 0..count {
        let tag = reader.number(2 * NEW_HEIGHT - 1)?;
        let (kind, ..) = *Kind::ALL.get((tag % NEW_HEIGHT) as usize).ok_or(DAMAGED)?;
        x += reader.number((FURTHEST - x) as u32)? as i32;
        if tag >= NEW_HEIGHT {
            y = reader.number(kind.heights().1 as u32)? as i32;
        }
        objects.push(Object { x, y, kind });
    }
    if reader.rest.len() < CHECKSUM_LENGTH {
        return Err(CUT_OFF.into());
    }
    if reader.rest != checksum(&code[..code.len() - reader.rest.len()]).as_bytes() {
        return Err(DAMAGED.into());
    }
    Ok(Level::new(&name, theme as usize, objects))
}

/// Tells levels apart by how they play, whatever their name and theme.
pub fn fingerprint(level: &Level) -> String {
    checksum(&write(&Level { objects: level.objects.clone(), ..Level::default() }))
}

/// FNV-1a, in base 62.
fn checksum(text: &str) -> String {
    let hash =
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (0..CHECKSUM_LENGTH as u32)
        .map(|place| char::from(ALPHABET[(hash / 62u32.pow(place) % 62) as usize]))
        .collect()
}

struct Reader<'a> {
    rest: &'a [u8],
}

impl Reader<'_> {
    fn number(&mut self, most: u32) -> Result<u32, &'static str> {
        let mut number = 0;
        for place in 0..6 {
            let letter = self.rest.split_off_first().ok_or(CUT_OFF)?;
            let digit = ALPHABET.iter().position(|known| known == letter).ok_or(DAMAGED)? as u32;
            number += digit % BASE * BASE.pow(place);
            if digit < BASE {
                return if number <= most { Ok(number) } else { Err(DAMAGED) };
            }
        }
        Err(DAMAGED)
    }
}
