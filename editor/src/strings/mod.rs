//! Texts on their way to translators and back.

mod columns;
mod decode;
mod export;
mod merge;
mod po;
mod sheet;
pub mod table;

use std::path::Path;

use cuewire_runtime::Story;
use cuewire_runtime::tooling;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Project, Translation};
use cuewire_shared::expr::Scope;
use cuewire_shared::{Code, Diagnostic, Mistake, file, limits, markup};

pub use export::{Format, export};
pub use merge::Import;

/// One text of a returned file, whatever its format.
#[derive(Clone, Debug, Default, PartialEq)]
struct Row {
    /// In the file, from 1.
    line: usize,
    /// As a spreadsheet counts, where a cell may hold several lines.
    number: Option<usize>,
    /// Empty for a PO entry with no context, which is known by its source.
    id: String,
    source: Option<String>,
    text: String,
    review: Review,
    /// Why it cannot be used, if its file shows that already.
    fault: Option<Mistake>,
    /// Whether it is written as Yarn writes a line.
    is_yarn: bool,
}

/// What a file says of a translation's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Review {
    /// Nothing, or that it is stale: only new words show that someone has looked at it.
    #[default]
    Unknown,
    /// The file can mark it as stale, and does not.
    Done,
    Fuzzy,
}

/// A returned file.
#[derive(Debug, Default)]
struct Returned {
    rows: Vec<Row>,
    /// The language that it says it is in, where that can be trusted.
    locale: Option<String>,
}

fn refusal(line: Option<usize>, cause: impl Into<String>, hint: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic { line, ..Diagnostic::new(Code::Syntax, cause, hint) })
}

/// A locale's code, spelled one way: `pt-br`.
fn plain_locale(code: &str) -> String {
    code.trim().replace('_', "-").to_lowercase()
}

fn language(code: &str) -> String {
    plain_locale(code).split('-').next().unwrap_or_default().to_owned()
}

fn stored<'a>(bundle: &'a Bundle, locale: &str, id: &str) -> Option<&'a Translation> {
    bundle.strings.get(locale)?.texts.get(id).filter(|translation| !translation.text.is_empty())
}

/// Why a text cannot be shown, if it cannot.
fn breakage(project: &Project, text: &str) -> Option<Mistake> {
    markup::compile(text, &mut Scope { project, step_id: &mut |step| Ok(step.into()) }).err()
}

/// Works out what a translator's file would change. An error refuses the whole file.
pub fn import(story: &Story, path: &Path, locale: &str) -> Outcome<Import> {
    let name = path.to_string_lossy();
    let mut import = read(story, path, locale).map_err(|error| error.in_file(&*name))?;
    import.findings.iter_mut().for_each(|finding| finding.file = name.to_string());
    Ok(import)
}

fn read(story: &Story, path: &Path, locale: &str) -> Outcome<Import> {
    tooling::check_size(path, limits::DOCUMENT.bytes)?;
    let bytes = tooling::read_bytes(path).map_err(|error| {
        let cause = format!("the file cannot be read: {error}");
        Diagnostic::new(Code::Io, cause, "check its path and its permissions")
    })?;
    let text = decode::decode(&bytes, locale)?;
    file::check_lines(&text, limits::DOCUMENT)?;
    file::check_conflict_marks(&text)?;
    let returned = if Format::of(path) == Some(Format::Po) || po::looks_like(&text) {
        po::read(&text)?
    } else {
        sheet::read(&text, &tooling::bundle(story).project, locale)?
    };
    let is_named =
        |own: &&str| returned.locale.as_deref().map(plain_locale) == Some(plain_locale(own));
    if let Some(other) = story.locales().skip(1).find(is_named).filter(|other| *other != locale) {
        let hint = format!("import it into {other}, or correct the language that the file names");
        return Err(refusal(None, format!("the file is in {other}, not {locale}"), &hint));
    }
    merge::merge(story, locale, returned.rows)
}
