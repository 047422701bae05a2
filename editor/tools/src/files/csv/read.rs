//! Reads CSV and TSV. A quote that does not enclose its whole cell is text, as TSV's writers mean
//! it; the csv crate would drop it, and tells neither that nor a quote that is never closed.

use std::borrow::Cow;

#[derive(Debug)]
pub struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// Whether quotes stood around it.
    pub was_quoted: bool,
}

#[derive(Debug)]
pub struct Record<'a> {
    /// In the file, from 1.
    pub line: usize,
    /// As a spreadsheet counts, where a cell may hold several lines.
    pub number: usize,
    pub cells: Vec<Cell<'a>>,
    /// Whether a cell begins with a quote that nothing closes. That cell ends with its line.
    pub is_unclosed: bool,
}

#[derive(Clone)]
struct Records<'a> {
    rest: &'a str,
    delimiter: char,
    line: usize,
    number: usize,
}

/// The rows that are not empty. `text` has LF for every line end.
pub fn records(text: &str, delimiter: char) -> impl Iterator<Item = Record<'_>> + Clone {
    Records { rest: text, delimiter, line: 1, number: 0 }
}

/// The offset of the first quote that is not doubled.
fn lone_quote(text: &str) -> Option<usize> {
    let mut at = text.find('"')?;
    while text[at + 1..].starts_with('"') {
        at += 2 + text[at + 2..].find('"')?;
    }
    Some(at)
}

impl<'a> Records<'a> {
    /// Whether a quote that seems to hold a line break belongs to the words: a speech that opens
    /// in one row of a TSV, and closes in a later one.
    fn spans_rows(&self, inside: &str, column: usize) -> bool {
        let holds_cells = inside.split_once('\n').is_some_and(|(_, below)| below.contains('\t'));
        let is_next_a_row = || {
            let mut lines = self.rest.lines();
            let (own, next) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
            !next.starts_with('\t')
                && column + own.matches('\t').count() == next.matches('\t').count()
        };
        self.delimiter == '\t' && holds_cells && is_next_a_row()
    }

    /// Reads a cell into `record`, up to the delimiter or line end after it.
    fn cell(&mut self, record: &mut Record<'a>) {
        let ends = [self.delimiter, '\n'];
        if let Some(opened) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            let close = lone_quote(opened);
            let inside = &opened[..close.unwrap_or(opened.len())];
            let after = close.map(|close| opened[close + 1..].trim_start_matches(' '));
            let after = after.filter(|after| after.is_empty() || after.starts_with(ends));
            if let Some(after) = after.filter(|_| !self.spans_rows(inside, record.cells.len())) {
                (self.rest, self.line) = (after, self.line + inside.matches('\n').count());
                let text = match inside.contains('"') {
                    true => inside.replace("\"\"", "\"").into(),
                    false => inside.into(),
                };
                return record.cells.push(Cell { text, was_quoted: true });
            }
            record.is_unclosed |= close.is_none() || inside.contains('\n');
        }
        let (text, after) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = after;
        record.cells.push(Cell { text: text.into(), was_quoted: false });
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let blank = self.rest.find(|c| c != '\n')?;
        self.rest = &self.rest[blank..];
        (self.line, self.number) = (self.line + blank, self.number + blank + 1);
        let mut record =
            Record { line: self.line, number: self.number, cells: Vec::new(), is_unclosed: false };
        self.cell(&mut record);
        while let Some(rest) = self.rest.strip_prefix(self.delimiter) {
            self.rest = rest;
            self.cell(&mut record);
        }
        (self.rest, self.line) = (self.rest.get(1..).unwrap_or_default(), self.line + 1);
        Some(record)
    }
}
