use std::borrow::Cow;

use ron::error::{Error, SpannedError};
use serde::de::DeserializeOwned;

use super::token::{self, Kind};
use super::{Comments, Document};
use crate::diagnostic::Outcome;
use crate::doc::VERSION;
use crate::{Code, Diagnostic, Mistake, names};

/// Reads a document. The diagnostic has its line, but not its file.
pub fn read<D: Document>(text: &str) -> Outcome<D> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // A text that spans lines must read the same whichever system saved it.
    let text: Cow<'_, str> = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text.into(),
    };
    check_version(&text)?;
    let parsed = super::options().from_str::<D>(&without_some(&text));
    let mut document = parsed.map_err(|error| explain(&text, &error))?;
    *document.comments_mut() = Comments::read(&text);
    Ok(document)
}

/// Reads what [`super::to_compact`] wrote.
pub fn from_compact<T: DeserializeOwned>(text: &str) -> Option<T> {
    ron::from_str(text).ok()
}

/// The word that a file starts with, such as `Scene` or `Bundle`.
pub fn root_name(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    token::code(text).find_map(|token| {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_name = depth == 0 && token.kind == Kind::Word && !token.text.starts_with('#');
        is_name.then_some(token.text)
    })
}

/// Looks at the version alone, since a newer file may hold anything.
fn check_version(text: &str) -> Outcome<()> {
    let mut depth = 0_usize;
    let mut tokens = token::code(text);
    while let Some(token) = tokens.next() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Word if depth == 1 && token.text == "version" => {
                let (message, hint) = match tokens.nth(1).and_then(|t| t.text.parse::<u64>().ok()) {
                    Some(0) => ("there is no format version 0".into(), "write `version: 1`"),
                    Some(version) if version > VERSION.into() => (
                        format!(
                            "this file is of format version {version}, and this Cuewire reads up to version {VERSION}"
                        ),
                        "open it with a newer Cuewire",
                    ),
                    _ => return Ok(()),
                };
                let line = Some(text[..token.at].split('\n').count());
                let diagnostic = Diagnostic::new(Code::Version, message, hint);
                return Err(Box::new(Diagnostic { line, ..diagnostic }));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Blanks out each `Some(` and its `)`: with actions unwrapped, ron would misread `Some((1, 2))`.
fn without_some(text: &str) -> Cow<'_, str> {
    if !text.contains("Some") {
        return text.into();
    }
    let mut bytes = text.as_bytes().to_vec();
    let mut is_some = Vec::new();
    let mut previous: Option<token::Token<'_>> = None;
    for token in token::code(text) {
        let some = previous.filter(|word| word.text == "Some" && token.text == "(");
        if let Some(word) = some {
            bytes[word.at..word.at + word.text.len()].fill(b' ');
            bytes[token.at] = b' ';
        }
        if token.kind == Kind::Open {
            is_some.push(some.is_some());
        } else if token.kind == Kind::Close && is_some.pop() == Some(true) {
            bytes[token.at] = b' ';
            if let Some(comma) = previous.filter(|before| before.kind == Kind::Comma) {
                bytes[comma.at] = b' ';
            }
        }
        previous = Some(token);
    }
    String::from_utf8(bytes).map_or(text.into(), Cow::from)
}

fn explain(text: &str, error: &SpannedError) -> Box<Diagnostic> {
    if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        let message = "the file holds git's conflict marks from an unfinished merge";
        let hint = "use File > Resolve merge conflicts in the editor, or keep one side between <<<<<<< and >>>>>>> and remove the marks";
        let line = Some(index + 1);
        return Box::new(Diagnostic { line, ..Diagnostic::new(Code::Conflict, message, hint) });
    }
    let span = &error.span;
    let place = if span.start.line == span.end.line { span.start } else { span.end };
    let line = text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
    let mistake = match error.code {
        Error::ExpectedComma if line.contains("Wait(") && line.contains("action") => Mistake::new(
            "`Wait` takes no fields",
            "give the step a length: (action: Wait, length: \"1s\")",
        ),
        _ => mistake(text, &error.code),
    };
    Box::new(Diagnostic {
        line: Some(place.line),
        column: Some(place.col),
        ..mistake.coded(Code::Syntax)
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
