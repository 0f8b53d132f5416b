//! Reads a table of bodies as people really save one: finds its lines, its first row and its columns.

use super::cells::{FEWEST_NUMBERS, Separator, count_numbers, is_comment, look_like_a_row};
use super::columns::{Columns, headings_in};
use super::fit::Loaded;
use super::ipac::Ipac;
use super::preamble::{Preamble, figures};
use super::rows::Rows;
use super::{Answers, Parser, Question, ReadProblem};

const LONGEST_LINE: usize = 64 * 1024;
/// A quote that is still open after this many lines is a stray one.
const MOST_LINES_IN_A_ROW: usize = 100;

#[derive(Default)]
pub struct TableReader {
    answers: Answers,
    ipac: Option<Ipac>,
    line: usize,
    /// Whether the last byte was a carriage return, whose line feed may follow.
    after_return: bool,
    /// A row that broke off inside a quoted cell, and the line where it began.
    open_row: Option<(usize, String)>,
    preamble: Preamble,
    /// The numbers on short lines above the rows, with their lines. One must be the count.
    counts: Vec<(usize, f64)>,
    rows: Option<Rows>,
}

fn never_closed(at: usize) -> ReadProblem {
    format!("line {at}: a quote opens a cell and is never closed").into()
}

/// pandas heads unnamed columns with 0, 1, 2 and so on.
fn numbers_the_columns(cells: &[&str]) -> bool {
    (0..)
        .zip(cells.iter().skip_while(|cell| cell.is_empty()))
        .all(|(place, cell)| cell.parse() == Ok::<u32, _>(place))
}

impl TableReader {
    pub fn new(answers: Answers, ipac: Option<Ipac>) -> Self {
        Self { answers, ipac, ..Self::default() }
    }

    fn leaves_open(&self, text: &str) -> bool {
        match &self.rows {
            Some(rows) => rows.separator.leaves_open(text),
            // After a space in a title, a quote is only prose.
            None => Separator::ALL.iter().any(|one| *one != Separator::Space && one.leaves_open(text)),
        }
    }

    /// Joins the lines of a row whose cells hold line breaks.
    fn read_line(&mut self, line: &str) -> Result<(), ReadProblem> {
        let Some((at, start)) = self.open_row.take() else { return self.read_record(self.line, line) };
        let is_row = |text: &str| look_like_a_row(&Separator::of_numbers(&text.replace('"', "")).1);
        if self.line - at > MOST_LINES_IN_A_ROW || is_row(line) && is_row(&start) {
            return Err(never_closed(at));
        }
        self.read_record(at, &format!("{start} {line}"))
    }

    fn read_record(&mut self, at: usize, text: &str) -> Result<(), ReadProblem> {
        if text.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c)) {
            return Ok(());
        }
        if is_comment(text) {
            match &mut self.rows {
                Some(rows) => rows.skip_comment(at, text),
                None => self.preamble.push(at, text)?,
            }
            return Ok(());
        }
        let data = text
            .split_once(" # ")
            .map(|(data, _)| data)
            .filter(|data| !self.leaves_open(data))
            .unwrap_or(text);
        if self.leaves_open(data) {
            self.open_row = Some((at, text.into()));
            return Ok(());
        }
        if self.rows.is_none() {
            self.rows = self.start_rows(at, data)?;
        }
        let Some(rows) = &mut self.rows else { return Ok(self.preamble.push(at, text)?) };
        let is_complete = self.counts.iter().any(|(_, count)| *count == rows.count() as f64 && *count > 0.0);
        if is_complete && !look_like_a_row(&rows.separator.split(data)) {
            // Notes may follow the rows that a count promised. A row with many words is still a row.
            return rows.read(at, data).or_else(|_| {
                rows.skip(at, text);
                Ok(())
            });
        }
        rows.read(at, data)
    }

    /// Settles the layout, if `text` is the first row.
    fn start_rows(&mut self, at: usize, text: &str) -> Result<Option<Rows>, ReadProblem> {
        let (separator, row) = Separator::of_numbers(text);
        let numbers = count_numbers(&row);
        let is_row = look_like_a_row(&row)
            || numbers > FEWEST_NUMBERS && self.answers.columns.is_some()
            || numbers > 0 && row.len() >= FEWEST_NUMBERS && self.preamble.ends_with_header();
        if !is_row || separator != Separator::Space && self.preamble.0.is_empty() && numbers_the_columns(&row)
        {
            return Ok(None);
        }
        let header = self
            .preamble
            .header(separator, row.len())
            .filter(|header| !self.is_numbering(header.line, separator));
        let question = Question::Columns { first_row: text.into() };
        let columns = match (&self.answers.columns, &header) {
            (Some(names), _) => {
                let width = header.iter().fold(row.len(), |width, header| width.max(header.headings.len()));
                Columns::by_name(headings_in(names))
                    .map(|columns| Columns { width: width.max(columns.width), ..columns })
                    .map_err(|cause| format!("in the columns given, {cause}"))
            }
            (None, Some(header)) => Columns::by_name(header.headings.clone())
                .map_err(|cause| format!("line {}: {cause}", header.line)),
            (None, None) => Columns::by_position(&row).map_err(|cause| format!("line {at}: {cause}")),
        };
        let columns = columns.map_err(|cause| ReadProblem { cause, asks: Some(question.clone()) })?;
        let mut rows = Rows::new(separator, columns, self.answers.scale, question)?;

        for (at, line) in &self.preamble.0 {
            let is_header =
                header.as_ref().is_some_and(|header| header.line == *at || header.line_of_units == Some(*at));
            let is_below_header = header.as_ref().is_some_and(|header| header.line < *at);
            if is_header && self.answers.columns.is_none() {
                continue;
            } else if is_header || self.is_numbering(*at, separator) {
                rows.skip(*at, line);
            } else if is_comment(line) {
                rows.skip_comment(*at, line);
            } else if let Some(figures) = figures(line) {
                self.counts.extend(figures.into_iter().map(|figure| (*at, figure)));
            } else {
                rows.skip_title(*at, line, is_below_header)?;
            }
        }
        Ok(Some(rows))
    }

    fn is_numbering(&self, at: usize, separator: Separator) -> bool {
        self.preamble.0.first().is_some_and(|(first, line)| {
            let cells = separator.split(line);
            *first == at && cells.len() > FEWEST_NUMBERS && numbers_the_columns(&cells)
        })
    }
}

impl Parser for TableReader {
    fn read(&mut self, bytes: &[u8]) -> Result<usize, ReadProblem> {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let mut used = 0;
        for piece in bytes.split_inclusive(is_break) {
            if piece.len() > LONGEST_LINE {
                return Err(format!("line {} is longer than the limit of 64 KB", self.line + 1).into());
            }
            let Some((end, line)) = piece.split_last().filter(|(end, _)| is_break(end)) else { break };
            used += piece.len();
            if !(std::mem::replace(&mut self.after_return, *end == b'\r') && piece == b"\n") {
                self.line += 1;
                let line = String::from_utf8_lossy(line);
                let translated = self.ipac.as_mut().map(|ipac| ipac.translate(&line));
                self.read_line(translated.as_deref().unwrap_or(&line).trim_start_matches(['\u{feff}', ' ']))?;
            }
        }
        Ok(used)
    }

    fn finish(mut self: Box<Self>, mut last_line: Vec<u8>) -> Result<Loaded, ReadProblem> {
        let unended = String::from_utf8_lossy(&last_line).trim().to_string();
        let is_unended = !unended.is_empty() && self.open_row.is_none();
        last_line.push(b'\n');
        // A cut explains a bad last row, so it is reported first.
        let last_row = self.read(&last_line);
        if let Some(rows) = self.rows.as_mut().filter(|_| is_unended) {
            rows.check_unended(self.line, &unended)?;
        }
        last_row?;
        if let Some((at, _)) = self.open_row {
            return Err(never_closed(at));
        }
        let rows =
            self.rows.ok_or("the file holds no row of numbers such as m x y z vx vy vz".to_string())?;
        // A short line of numbers must be the count, or it would be a broken row that went unnoticed.
        let count = rows.count();
        match self.counts.first() {
            Some((at, _)) if !self.counts.iter().any(|(_, figure)| *figure == count as f64) => Err(format!(
                "line {at} is too short for a body, and is not the count of the {count} that follow"
            )
            .into()),
            _ => rows.finish(),
        }
    }
}
