//! What each column of a sheet holds, by its heading.

use cuewire_shared::doc::Project;

use super::{language, plain_locale};

const IDS: &[&str] = &["id", "textid", "stringid", "lineid", "key", "keys", "identifier"];
const SOURCES: &[&str] = &["source", "sourcetext", "original", "originaltext"];
const TRANSLATIONS: &[&str] =
    &["translation", "translations", "translated", "translatedtext", "target", "targettext"];

#[derive(Debug, PartialEq)]
pub(super) struct Columns {
    pub id: usize,
    /// More than one leaves it open which is meant.
    pub texts: Vec<usize>,
    pub source: Option<usize>,
    pub status: Option<usize>,
    pub locale: Option<usize>,
    /// Whether it is one of Yarn Spinner's string tables.
    pub is_yarn: bool,
}

fn letters(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The code in `de`, `German (de)` or `Translation [de]`.
fn locale_in(heading: &str) -> String {
    let inside = heading.rsplit(['(', '[']).next().unwrap_or(heading);
    plain_locale(inside.trim().trim_end_matches([')', ']']))
}

pub(super) fn id_column(headings: &[String]) -> Option<usize> {
    IDS.iter().find_map(|name| headings.iter().position(|heading| letters(heading) == *name))
}

impl Columns {
    /// `None` if this row is no header.
    pub fn of(headings: &[String], project: &Project, locale: &str) -> Option<Self> {
        let id = id_column(headings)?;
        let all = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..headings.len()).filter(|at| *at != id && fits(&headings[*at])).collect()
        };
        let named = |names: &[&str]| all(&|heading| names.contains(&letters(heading).as_str()));
        let exactly = |code: &str| all(&|heading| locale_in(heading) == plain_locale(code));
        // `de-DE` serves for `de` and the other way round, unless the project tells them apart.
        let loosely = |code: &str| {
            all(&|heading| {
                let (own, wanted) = (locale_in(heading), plain_locale(code));
                (own == language(code) || language(&own) == wanted)
                    && project.locales.iter().all(|other| plain_locale(other) != own)
            })
        };
        let first = |lists: Vec<Vec<usize>>| lists.into_iter().find(|list| !list.is_empty());
        let (yarn_text, source) = (named(&["text"]), project.source_locale());
        // Beside a column for each language, `text` would be the source.
        let has_languages = project.locales.iter().skip(1).any(|code| !exactly(code).is_empty());
        let last_resort = if has_languages { Vec::new() } else { yarn_text.clone() };
        let texts =
            first(vec![exactly(locale), named(TRANSLATIONS), loosely(locale), last_resort])?;
        let sources = first(vec![named(SOURCES), exactly(source), loosely(source)]);
        Some(Self {
            id,
            source: sources.map(|sources| sources[0]),
            status: named(&["status"]).first().copied(),
            locale: named(&["locale"]).first().copied().filter(|_| exactly(locale).is_empty()),
            is_yarn: texts == yarn_text && !named(&["language", "node", "lock"]).is_empty(),
            texts,
        })
    }
}
