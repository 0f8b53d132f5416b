//! IPAC tables: keywords after a backslash, then names, types, units and nulls between bars, then cells under them.
//! Each line is handed on with tabs between its cells.

const TYPES: &str = "double float real int long char date d f r i l c";

#[derive(Default)]
pub struct Ipac {
    /// Where the header has its bars, in characters.
    bars: Vec<usize>,
    header_lines: usize,
}

impl Ipac {
    pub fn recognise(start: &str) -> Option<Self> {
        let mut lines = start.lines().filter(|line| !line.starts_with('\\') && !line.trim().is_empty());
        let (names, types) = (lines.next()?, lines.next()?.trim_end().strip_prefix('|')?.strip_suffix('|')?);
        let is_type =
            |cell: &str| crate::measure::is_among(&cell.trim_matches([' ', '-']).to_ascii_lowercase(), TYPES);
        (names.starts_with('|') && types.split('|').all(is_type)).then(Self::default)
    }

    pub fn translate(&mut self, line: &str) -> String {
        if let Some(keyword) = line.strip_prefix('\\') {
            return format!("# {keyword}");
        }
        let letters: Vec<_> = line.chars().collect();
        let is_header = line.starts_with('|');
        self.header_lines += usize::from(is_header);
        match self.header_lines {
            1 if is_header => self.bars = (0..letters.len()).filter(|at| letters[*at] == '|').collect(),
            2 | 4.. if is_header => return String::new(),
            _ => {}
        }
        let padding: &[char] = if is_header { &[' ', '-'] } else { &[' '] };
        let cell = |edges: &[usize]| {
            let cell: String = letters.iter().take(edges[1]).skip(edges[0] + 1).collect();
            cell.trim_matches(padding).replace(['"', '\t'], "")
        };
        self.bars.windows(2).map(cell).collect::<Vec<_>>().join("\t")
    }
}
