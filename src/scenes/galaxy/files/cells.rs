//! Splits a line of a table into cells, and reads the numbers in them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Semicolon,
    Tab,
    Comma,
    Bar,
    Space,
}

impl Separator {
    /// A line that could be split in two ways is split by the earlier.
    pub const ALL: [Self; 5] = [Self::Semicolon, Self::Tab, Self::Comma, Self::Bar, Self::Space];

    pub fn name(self) -> &'static str {
        ["semicolons", "tabs", "commas", "bars", "spaces"][self as usize]
    }

    /// Cells lose their quotes and padding. Empty ones at the end are left out.
    pub fn split(self, line: &str) -> Vec<&str> {
        let mark = b";\t,| "[self as usize];
        let (mut cells, mut start, mut is_quoted) = (Vec::with_capacity(16), 0, false);
        for (at, byte) in line.bytes().chain([mark]).enumerate() {
            is_quoted ^= byte == b'"';
            if (byte == mark || self == Self::Space && byte == b'\t') && (!is_quoted || at == line.len()) {
                let cell = line[start..at].trim().trim_matches('"').trim();
                if self != Self::Space || at > start {
                    cells.push(cell);
                }
                start = at + 1;
            }
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells
    }
}

/// Also takes a decimal comma, a typeset minus and Fortran's exponents: `1.5D+03`, and `1.5-103`.
pub fn number(cell: &str) -> Option<f64> {
    let unusual = || {
        let mut plain = cell.replace(',', ".").replace('−', "-").replace(['d', 'D'], "e");
        let bare_exponent = plain.len().saturating_sub(4).max(1);
        if plain.contains('.')
            && !plain.contains(['e', 'E'])
            && plain.rfind(['+', '-']) == Some(bare_exponent)
        {
            plain.insert(bare_exponent, 'e');
        }
        plain.parse().ok()
    };
    cell.parse().ok().or_else(unusual)
}
