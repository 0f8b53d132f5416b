//! A level as a text file: a header, a line for each object, and `end`, without which a file that
//! was cut off would pass for a shorter level.

use std::fmt::Write;

use super::{FURTHEST, GRID, Kind, LONGEST_NAME, Level, MOST_OBJECTS, Object, too_many_objects};
use crate::scenes::dash::theme::THEMES;
use crate::settings::number::parse_number;
use crate::settings::quoted;

const FORMAT: &str = "freefall-dash";
const VERSION: &str = "1";
pub const MAX_BYTES: usize = 1 << 20;
pub const TOO_LARGE: &str = "a level file is at most 1 MB";

pub fn write(level: &Level) -> String {
    let mut text = format!("{FORMAT} {VERSION}\nname {}\ntheme {}\n", level.name, THEMES[level.theme].key);
    for object in &level.objects {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{} {} {}", object.kind.key(), in_units(object.x), in_units(object.y));
    }
    text + "end\n"
}

pub fn read(text: &str) -> Result<Level, String> {
    if text.len() > MAX_BYTES {
        return Err(TOO_LARGE.into());
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut lines = (1..)
        .zip(text.split(['\n', '\r']).map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            (number, word.to_ascii_lowercase(), rest.trim())
        });
    match lines.next() {
        Some((_, word, VERSION)) if word == FORMAT => {}
        Some((_, word, version)) if word == FORMAT => {
            return Err(format!("{} is not a level version that this Freefall knows", quoted(version)));
        }
        _ => {
            return Err(format!(
                "this is not a Dash level, which is UTF-8 text that starts with \"{FORMAT} {VERSION}\""
            ));
        }
    }
    let mut level = Level::default();
    while let Some((number, word, rest)) = lines.next() {
        if word == "end" {
            return match lines.next() {
                None => Ok(Level::new(&level.name, level.theme, level.objects)),
                Some((number, ..)) => Err(format!("line {number}: nothing may follow \"end\"")),
            };
        }
        // A bad last line is where the cut fell, and no mistake of its own.
        if let Err(cause) = read_line(&mut level, &word, rest)
            && lines.next().is_some()
        {
            return Err(format!("line {number}: {cause}"));
        }
    }
    Err("this level is cut off: its last line should be \"end\"".into())
}

fn read_line(level: &mut Level, word: &str, rest: &str) -> Result<(), String> {
    match word {
        "name" if rest.chars().count() > LONGEST_NAME => {
            return Err(format!("a name is at most {LONGEST_NAME} characters"));
        }
        "name" => level.name = rest.into(),
        "theme" => {
            let found = THEMES.iter().position(|theme| theme.key.eq_ignore_ascii_case(rest));
            let keys: Vec<_> = THEMES.iter().map(|theme| theme.key).collect();
            level.theme =
                found.ok_or_else(|| format!("{} is not one of {}", quoted(rest), keys.join(", ")))?;
        }
        _ if level.objects.len() == MOST_OBJECTS => return Err(too_many_objects()),
        _ => level.objects.push(read_object(word, rest)?),
    }
    Ok(())
}

fn read_object(word: &str, rest: &str) -> Result<Object, String> {
    let found = Kind::ALL.iter().find(|(_, key, _)| *key == word);
    let (kind, ..) = *found.ok_or_else(|| format!("{} is not a kind of object", quoted(word)))?;
    let (lowest, highest) = kind.heights();
    let mut fields = rest.split_whitespace().take_while(|field| !field.starts_with('#'));
    let x = read_length("x", fields.next().ok_or_else(|| format!("{word} needs an x"))?, 0, FURTHEST)?;
    let y = match fields.next() {
        Some(field) => read_length("y", field, lowest, highest)?,
        None if kind.hangs() => highest,
        None => lowest,
    };
    match fields.next() {
        Some(extra) => Err(format!("{} is one value too many: {word} takes x and y", quoted(extra))),
        None => Ok(Object { x, y, kind }),
    }
}

fn read_length(axis: &str, field: &str, lowest: i32, highest: i32) -> Result<i32, String> {
    let units = parse_number(field.trim_end_matches(','), false)
        .map_err(|cause| format!("{axis} {} {cause}", quoted(field)))?;
    let length = (units * f64::from(GRID)).round() as i32;
    if (lowest..=highest).contains(&length) {
        Ok(length)
    } else {
        Err(format!("{axis} {} is outside {} to {}", quoted(field), in_units(lowest), in_units(highest)))
    }
}

fn in_units(length: i32) -> f64 {
    f64::from(length) / f64::from(GRID)
}
