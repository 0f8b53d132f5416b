//! The header of a `.npy` file: a Python dictionary that gives the array's type, order and shape.

use crate::measure::{bare, is_among};
use crate::scenes::galaxy::files::binary::ByteOrder;
use crate::settings::quoted;

pub const SIGNATURE: &[u8] = b"\x93NUMPY";
/// Far more than any table of bodies has.
const MOST_FIELDS: usize = 1024;

#[derive(Clone, Copy)]
pub struct Field {
    /// NumPy's letter for the type.
    code: char,
    order: ByteOrder,
    /// In bytes, from the start of a record.
    pub offset: usize,
    pub size: usize,
}

impl Field {
    fn parse(text: &str, offset: usize) -> Result<Self, String> {
        let mut letters = text.chars();
        let order = if letters.next() == Some('>') { ByteOrder::Big } else { ByteOrder::Little };
        let code = letters.next().unwrap_or_default();
        let size = letters.as_str().split('[').next().and_then(|size| size.parse::<u16>().ok());
        match size.filter(|size| *size > 0) {
            Some(size) => {
                Ok(Self { code, order, offset, size: usize::from(size) * if code == 'U' { 4 } else { 1 } })
            }
            None if code == 'O' => Err("the NumPy file holds Python objects; save an array of floats".into()),
            None => Err(format!("the NumPy type {} is not known", quoted(text))),
        }
    }

    pub fn is_number(self) -> bool {
        matches!((self.code, self.size), ('f', 4 | 8) | ('i' | 'u', ..=8))
    }

    /// Only if [`Field::is_number`].
    pub fn number(self, record: &[u8]) -> f64 {
        let bytes = &record[self.offset..][..self.size];
        match self.code {
            'f' => self.order.float(bytes),
            'i' => self.order.signed(bytes) as f64,
            _ => self.order.unsigned(bytes) as f64,
        }
    }

    pub fn text(self, record: &[u8]) -> String {
        let bytes = &record[self.offset..][..self.size];
        let letter = |bytes| char::from_u32(self.order.unsigned(bytes) as u32);
        let text: String = match self.code {
            'U' => bytes.chunks(4).filter_map(letter).collect(),
            'S' => String::from_utf8_lossy(bytes).into(),
            _ if self.is_number() => self.number(record).to_string(),
            _ => String::new(),
        };
        text.trim_end_matches('\0').into()
    }
}

pub struct Header {
    /// Of the signature and the header together.
    pub bytes: usize,
    /// One for a plain array. A field of vectors has one for each component.
    pub fields: Vec<Field>,
    /// Empty for a plain array.
    pub names: Vec<String>,
    pub is_fortran: bool,
    pub shape: Vec<u64>,
}

fn damaged() -> String {
    "the NumPy file's header is cut off or damaged".into()
}

/// A quoted word of the dictionary, and all that stands between it and the next.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    after: &'a str,
}

impl Word<'_> {
    /// Those of the tuple that follows it, if one does.
    fn sides(self) -> impl Iterator<Item = u64> {
        let figures =
            self.after.split(|letter: char| !letter.is_ascii_digit()).filter(|figure| !figure.is_empty());
        figures.map(|figure| figure.parse().unwrap_or(u64::MAX))
    }

    fn is_key(self) -> bool {
        self.after.trim_start().starts_with(':')
    }
}

/// As `x [pc]` for the first component of `pos [pc]`.
fn component_name(name: &str, axis: usize) -> String {
    let (stem, unit) = name.split_at(name.find(['[', '(']).unwrap_or(name.len()));
    let letter = ["x", "y", "z"].get(axis).unwrap_or(&"");
    match bare(stem) {
        stem if is_among(&stem, "r x xyz pos position positions coords coordinates") => {
            format!("{letter}{unit}")
        }
        stem if is_among(&stem, "v vel velocity velocities") => format!("v{letter}{unit}"),
        _ => format!("{stem}{axis}"),
    }
}

impl Header {
    pub fn parse(start: &[u8]) -> Result<Self, String> {
        let opening = if start.get(SIGNATURE.len()) == Some(&1) { 10 } else { 12 };
        let length = ByteOrder::Little.unsigned(start.get(8..opening).ok_or_else(damaged)?) as usize;
        let literal = start[opening..].get(..length).ok_or_else(damaged)?;
        let literal = String::from_utf8_lossy(literal);
        let parts: Vec<_> = literal.split('\'').skip(1).collect();
        let words: Vec<_> =
            parts.chunks_exact(2).map(|pair| Word { text: pair[0], after: pair[1] }).collect();
        let entry =
            |key: &str| words.iter().position(|word| word.text == key && word.is_key()).ok_or_else(damaged);
        let mut header = Self {
            bytes: opening + length,
            fields: Vec::new(),
            names: Vec::new(),
            is_fortran: words[entry("fortran_order")?].after.contains("True"),
            shape: words[entry("shape")?].sides().collect(),
        };
        let types = words[entry("descr")? + 1..].split(|word| word.is_key()).next().unwrap_or_default();
        if let [plain] = types {
            header.fields.push(Field::parse(plain.text, 0)?);
            return Ok(header);
        }
        for field in types.chunks(2) {
            let (name, code, components) = match field {
                [name, code] if name.after.trim() == "," && code.text.starts_with(['<', '>', '|']) => {
                    (name.text, code.text, code.sides().fold(1, u64::saturating_mul))
                }
                _ => {
                    return Err(
                        "the NumPy file has fields within fields, or with titles; flatten them".into()
                    );
                }
            };
            if components > (MOST_FIELDS - header.fields.len()) as u64 {
                return Err(format!("the NumPy file has more than the limit of {MOST_FIELDS} columns"));
            }
            for axis in 0..components as usize {
                header.fields.push(Field::parse(code, header.record_bytes())?);
                header.names.push(if components == 1 { name.into() } else { component_name(name, axis) });
            }
        }
        if header.fields.is_empty() { Err(damaged()) } else { Ok(header) }
    }

    pub fn record_bytes(&self) -> usize {
        self.fields.last().map_or(0, |field| field.offset + field.size)
    }
}
