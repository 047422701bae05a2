//! CSV, as spreadsheets write and read it.

use csv_core::{ReadFieldResult, ReaderBuilder};
use cuewire_shared::Mistake;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Project;

use super::columns::{Columns, id_column};
use super::{Returned, Review, Row, refusal};
use crate::csv::unguarded;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the header is looked for.
const MOST_TITLE_ROWS: usize = 50;
pub(super) const STALE: &str = "stale";
/// What a spreadsheet leaves of a text that it took for a formula.
const FORMULA_ERRORS: &[&str] = &["#NAME?", "#ERROR!", "#VALUE!", "#REF!", "#N/A", "#DIV/0!"];

struct Record {
    line: usize,
    number: usize,
    cells: Vec<String>,
    /// Whether it ends inside quotes, having taken the rest of the file.
    is_unclosed: bool,
}

/// `text` must end with a line end.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rest, mut buffer) = (text.as_bytes(), vec![0; text.len()]);
    let (mut line, mut number) = (1, 0);
    std::iter::from_fn(move || {
        let blank = rest.iter().position(|byte| *byte != b'\n')?;
        (rest, line, number) = (&rest[blank..], line + blank, number + blank + 1);
        let mut record = Record { line, number, cells: Vec::new(), is_unclosed: false };
        loop {
            let (result, read, written) = reader.read_field(rest, &mut buffer);
            line += rest[..read].iter().filter(|byte| **byte == b'\n').count();
            rest = &rest[read..];
            record.cells.push(String::from_utf8_lossy(&buffer[..written]).into_owned());
            match result {
                ReadFieldResult::Field { record_end: false } => {}
                ReadFieldResult::Field { record_end: true } => return Some(record),
                _ => return Some(Record { is_unclosed: true, ..record }),
            }
        }
    })
}

/// Takes out the spaces in `a, "b"`, after which the quotes would count as text.
fn tighten(text: &str, delimiter: u8) -> String {
    let (mut tight, mut is_quoted, mut at_start) = (String::with_capacity(text.len()), false, true);
    let mut chars = text.chars();
    while let Some(mut c) = chars.next() {
        if at_start && c == ' ' {
            let rest = chars.as_str().trim_start_matches(' ');
            if let Some(inside) = rest.strip_prefix('"') {
                (c, chars) = ('"', inside.chars());
            }
        }
        is_quoted ^= c == '"' && (is_quoted || at_start || tight.ends_with('"'));
        at_start = !is_quoted && (c == '\n' || c == char::from(delimiter));
        tight.push(c);
    }
    tight
}

pub(super) fn read(text: &str, project: &Project, locale: &str) -> Outcome<Returned> {
    let mut nearest = None;
    for delimiter in DELIMITERS {
        let text = tighten(text, delimiter) + "\n";
        let mut records = records(&text, delimiter);
        for _ in 0..MOST_TITLE_ROWS {
            let Some(header) = records.next() else { break };
            if let Some(columns) = Columns::of(&header.cells, project, locale) {
                return body(&header, &columns, records);
            } else if nearest.is_none() && id_column(&header.cells).is_some() {
                nearest = Some(header.line);
            }
        }
    }
    let hint = format!("head one column `id`, and another `translation` or `{locale}`");
    Err(match nearest {
        Some(_) => refusal(nearest, format!("no column holds the {locale} translation"), &hint),
        None => refusal(None, "no row is a header with an `id` column", &hint),
    })
}

fn body(
    header: &Record,
    columns: &Columns,
    records: impl Iterator<Item = Record>,
) -> Outcome<Returned> {
    let [text_column] = columns.texts[..] else {
        let cause = format!("{} columns could be the translation", columns.texts.len());
        return Err(refusal(Some(header.line), cause, "keep one, or head the others otherwise"));
    };
    let mut returned = Returned::default();
    for Record { line, number, cells, is_unclosed } in records {
        if is_unclosed {
            let cause = format!("a quote in row {number} is never closed");
            return Err(refusal(Some(line), cause, "close it, or ask for the whole file again"));
        } else if cells == header.cells {
            continue;
        }
        let cell = |column: usize| cells.get(column).map_or("", |cell| unguarded(cell));
        let (id, text) = (cell(columns.id).trim(), cell(text_column));
        let fault = if cells.iter().skip(header.cells.len()).any(|cell| !cell.trim().is_empty()) {
            let hint = "put quotes around a text that holds the separator, or head every column";
            Some(Mistake::new("the row has more cells than the header", hint))
        } else if FORMULA_ERRORS.contains(&text.trim()) {
            let cause = format!("the spreadsheet has made `{text}` of it");
            Some(Mistake::new(cause, "type it again, with a ' in front"))
        } else if id.is_empty() {
            Some(Mistake::new("the row has no id", "copy its id from a new export"))
        } else {
            None
        };
        let named = columns.locale.map(|column| cell(column).trim()).filter(|l| !l.is_empty());
        returned.locale = returned.locale.or_else(|| named.map(str::to_owned));
        let is_done = columns.status.is_some_and(|at| !cell(at).trim().eq_ignore_ascii_case(STALE));
        if !id.is_empty() || !text.trim().is_empty() {
            returned.rows.push(Row {
                line,
                number: Some(number),
                id: id.to_owned(),
                source: columns.source.map(|column| cell(column).to_owned()),
                text: text.to_owned(),
                review: if is_done { Review::Done } else { Review::Unknown },
                fault,
                is_yarn: columns.is_yarn,
            });
        }
    }
    Ok(returned)
}
