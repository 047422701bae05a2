//! Puts ron's errors in an author's words.

use ron::error::{Error, SpannedError};

use crate::diagnostic::Outcome;
use crate::syntax::token::{self, Kind};
use crate::{Code, Diagnostic, Mistake, names};

/// Refuses a text of any kind that git has left in the middle of a merge.
pub fn check_conflict_marks(text: &str) -> Outcome<()> {
    const MARK: &str = "<<<<<<<";
    let marked = text.contains(MARK).then(|| text.lines().position(|line| line.starts_with(MARK)));
    let Some(index) = marked.flatten() else { return Ok(()) };
    let message = "the file holds git's conflict marks from an unfinished merge";
    let hint = match token::root_name(text) {
        Some("Project" | "Scene" | "Strings") => {
            "use File > Resolve merge conflicts in the editor, or keep one side between <<<<<<< and >>>>>>> and remove the marks"
        }
        _ => "keep one side between <<<<<<< and >>>>>>>, and remove the marks",
    };
    let line = Some(index + 1);
    Err(Box::new(Diagnostic { line, ..Diagnostic::new(Code::Conflict, message, hint) }))
}

pub(super) fn explain(text: &str, error: &SpannedError) -> Box<Diagnostic> {
    let span = &error.span;
    let place = if span.start.line == span.end.line { span.start } else { span.end };
    let line = text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
    let mistake = match error.code {
        _ if ["=======", ">>>>>>>", "|||||||"].iter().any(|mark| line.starts_with(mark)) => {
            Mistake::new("one of git's conflict marks is left from a merge", "remove this line")
        }
        Error::ExpectedComma if line.contains("Wait(") && line.contains("action") => Mistake::new(
            "`Wait` takes no fields",
            "give the step a length: (action: Wait, length: \"1s\")",
        ),
        _ => invisible(line, span.end.col)
            .or_else(|| unquoted_time(line, span.end.col))
            .unwrap_or_else(|| mistake(text, &error.code)),
    };
    Box::new(Diagnostic {
        line: Some(place.line),
        column: Some(place.col),
        ..mistake.coded(Code::Syntax)
    })
}

/// For what a word processor or a web page has put at the column, and no editor shows.
fn invisible(line: &str, column: usize) -> Option<Mistake> {
    let sign = line.chars().nth(column.saturating_sub(1))?;
    let is_unseen =
        sign.is_control() || sign.is_whitespace() || matches!(sign, '\u{200b}' | '\u{feff}');
    (is_unseen && !sign.is_ascii_whitespace()).then(|| {
        let cause = format!("there is an invisible character here, U+{:04X}", u32::from(sign));
        Mistake::new(cause, "delete it, or type a plain space in its place")
    })
}

/// For `length: 1.5s` or `length: 1,5s`, if that is what stands at the column.
fn unquoted_time(line: &str, column: usize) -> Option<Mistake> {
    let stop = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
    let colons = token::code(line).take_while(|token| token.at < stop);
    let value =
        line[colons.filter(|token| token.kind == Kind::Colon).last()?.at + 1..].trim_start();
    let number_end = value.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')?;
    let (number, rest) = value.split_at(number_end);
    let unit = rest.trim_start().split(|c: char| !c.is_alphabetic()).next()?.to_ascii_lowercase();
    let is_time = number.ends_with(|c: char| c.is_ascii_digit()) && (unit == "s" || unit == "ms");
    let fault =
        if number.contains(',') { "a comma in a number, and no quotes" } else { "no quotes" };
    let meant = if unit == "s" { number.replace(',', ".") } else { number.replace(',', "") };
    is_time.then(|| {
        Mistake::new(format!("`{number}{unit}` has {fault}"), format!("write \"{meant}{unit}\""))
    })
}

fn mistake(text: &str, error: &Error) -> Mistake {
    let one_of = |found: &str, expected: &[&'static str]| {
        let otherwise = format!("use one of: {}", expected.join(", "));
        names::suggest(found, expected.iter().copied(), &otherwise)
    };
    match error {
        _ if token::code(text).next().is_none() => {
            Mistake::new("the file is empty", "restore it from version control, or delete it")
        }
        Error::NoSuchStructField { expected, found, .. } => {
            Mistake::new(format!("there is no field `{found}` here"), one_of(found, expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            Mistake::new(format!("`{found}` is not allowed here"), one_of(found, expected))
        }
        Error::SuggestRawIdentifier(word) if word.starts_with(|c: char| c.is_ascii_digit()) => {
            Mistake::new(
                format!("`{word}` stands where a field's name belongs"),
                "write a decimal with a point, and a time in quotes: \"1.5s\"",
            )
        }
        Error::MissingStructField { field, .. } => {
            Mistake::new(format!("`{field}` is missing"), format!("add `{field}: …`"))
        }
        Error::DuplicateStructField { field, .. } => {
            Mistake::new(format!("`{field}` is here twice"), "remove one of the two")
        }
        Error::ExpectedDifferentStructName { expected, found } => Mistake::new(
            format!("this is a `{found}`, where a `{expected}` belongs"),
            format!("start it with `{expected}(`, or check that this is the right file"),
        ),
        Error::InvalidValueForType { expected, found } => {
            Mistake::new(format!("{found} does not fit here"), format!("write {expected}"))
        }
        Error::InvalidEscape(_) => Mistake::new(
            "a backslash in a text starts an escape, and this is none",
            "write / in paths, or \\\\ for a plain backslash",
        ),
        Error::UnexpectedChar('“' | '”' | '„' | '‘' | '’') => {
            Mistake::new("a curly quote cannot start a text", "put texts in plain quotes: \"…\"")
        }
        // Our own messages put their hint on a second line.
        Error::Message(message) if message.contains('\n') => {
            let (cause, hint) = message.rsplit_once('\n').unwrap_or_default();
            Mistake::new(cause, hint)
        }
        other => Mistake::new(
            other.to_string().replacen("Expected", "expected", 1),
            "look for a missing comma, quote or bracket at this place or just before it",
        ),
    }
}
