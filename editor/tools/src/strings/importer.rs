//! What the rows of a returned file do to a locale's translations.

use std::collections::HashMap;

use cuewire_runtime::tooling::TextEntry;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Name, Strings, TextId, Translation};
use cuewire_shared::{Code, Diagnostic, Mistake, markup, names};

use super::alphabet::Alphabet;
use super::matching::Index;
use super::speakers::{Names, Speaker};
use super::{Review, Row, breakage, damage, stored};
use crate::import::yarn::table::{self, Original, Translated};

/// Looking for a similar id reads every id, so it is done for the first few only.
const MOST_SUGGESTIONS: usize = 20;
/// The source of a translation that a Yarn table marks as outdated, without saying what it was.
const EARLIER_WORDING: &str = "(an earlier wording)";

#[derive(Debug, Default)]
pub struct Import {
    pub changes: Vec<(TextId, Translation)>,
    /// Warnings, each at its line of the file.
    pub findings: Vec<Diagnostic>,
    /// How the file was read, if that rests on a guess.
    pub note: Option<String>,
    /// How many rows are among the changes; the rest are speakers' names.
    pub imported: usize,
    /// How many of them translate words that have been changed since.
    pub stale: usize,
    pub unchanged: usize,
    pub empty: usize,
    pub skipped: usize,
}

impl Import {
    /// `3 imported (1 stale), 2 unchanged, 0 empty, 1 skipped`
    pub fn summary(&self) -> String {
        let Self { imported, stale, unchanged, empty, skipped, .. } = self;
        let stale = if *stale > 0 { format!(" ({stale} stale)") } else { String::new() };
        format!(
            "{imported} imported{stale}, {unchanged} unchanged, {empty} empty, {skipped} skipped"
        )
    }

    /// The locale's file, with the changes in it.
    pub fn applied_to(&self, bundle: &Bundle, locale: &str) -> Strings {
        let mut strings = bundle.strings.get(locale).map(|old| (**old).clone()).unwrap_or_default();
        strings.texts.extend(self.changes.iter().cloned().map(|(id, text)| (Name(id.0), text)));
        strings
    }
}

struct Importer<'a> {
    bundle: &'a Bundle,
    locale: &'a str,
    alphabet: Option<Alphabet>,
    entries: &'a [TextEntry],
    /// By id, the first translation that the file gives.
    given: HashMap<&'a str, String>,
    names: Names<'a>,
    import: Import,
}

fn is_in_quotes(text: &str) -> bool {
    const QUOTES: [char; 10] = ['"', '“', '”', '„', '«', '»', '「', '」', '『', '』'];
    let text = text.trim_matches(|c: char| c.is_whitespace() || ".!?。".contains(c));
    text.starts_with(QUOTES) && text.ends_with(QUOTES)
}

fn translation(row: &Row, entry: &TextEntry, text: &str, source: Option<&str>) -> Translation {
    let is_other = |source: &&str| {
        !source.trim().is_empty()
            && *source != entry.id.as_str()
            && !damage::is_same_source(&entry.source, source)
    };
    // Space around a text is meant only where the source has some.
    let is_padded = entry.source.trim_ascii() != entry.source.as_str();
    let text = if is_padded { text } else { text.trim_ascii() };
    let owns_quotes =
        row.may_have_lost_quotes && is_in_quotes(&entry.source) && !is_in_quotes(text);
    Translation {
        source: source.filter(is_other).map_or_else(|| entry.source.clone(), Into::into),
        text: if owns_quotes { format!("\"{text}\"").into() } else { text.into() },
    }
}

impl<'a> Importer<'a> {
    fn warn(&mut self, row: &Row, code: Code, what: &str, hint: &str) {
        self.import.findings.push(row.finding(code, what, hint, self.locale));
    }

    fn skip(&mut self, row: &Row, id: &str, code: Code, Mistake { cause, hint }: Mistake) {
        self.import.skipped += 1;
        let what = if id.is_empty() { "a text".to_owned() } else { format!("`{id}`") };
        self.warn(row, code, &format!("{what} is skipped: {cause}"), &hint);
    }

    fn unknown(&mut self, row: &Row) {
        let known = self.entries.iter().map(|entry| entry.id.as_str());
        let known = known.take(if self.import.skipped < MOST_SUGGESTIONS { usize::MAX } else { 0 });
        let hint =
            names::suggest(row.name(), known, "its line may be deleted; export again to see");
        self.skip(row, row.name(), Code::UnknownId, Mistake::new("no text has this id", hint));
    }

    fn take_from_yarn(&mut self, row: &'a Row, entry: &'a TextEntry) {
        let speaker = Speaker::of(self.bundle, entry);
        let name = speaker.as_ref().map(|own| own.numbered.as_str());
        let original =
            Original { id: &entry.id, speaker: name, text: &entry.source, note: &entry.note };
        let Translated { speaker: name, text, needs_update, losses } =
            match table::translated(&row.text, &original) {
                Ok(translated) => translated,
                Err(mistake) => return self.skip(row, &entry.id, Code::BadTranslation, mistake),
            };
        let source = match &row.source {
            _ if needs_update => Some(EARLIER_WORDING.to_owned()),
            Some(source) => table::translated(source, &original).ok().map(|source| source.text),
            None => None,
        };
        let new = translation(row, entry, &text, source.as_deref());
        if !self.take(row, entry, new) {
            return;
        }
        for Mistake { cause, hint } in losses {
            self.warn(row, Code::NotImported, &format!("in `{}`, {cause}", entry.id), &hint);
        }
        if let Some((speaker, name)) = speaker.zip(name) {
            match breakage(&self.bundle.project, &name)
                .or_else(|| damage::of(&name, &speaker.source, self.alphabet))
            {
                Some(Mistake { cause, hint }) => {
                    let what = format!("the name `{name}` is left out: {cause}");
                    self.warn(row, Code::BadTranslation, &what, &hint);
                }
                None => self.names.add(speaker, name, row, needs_update),
            }
        }
    }

    /// Returns whether the project has that translation afterwards.
    fn take(&mut self, row: &Row, entry: &'a TextEntry, new: Translation) -> bool {
        let (id, old) = (entry.id.as_str(), stored(self.bundle, self.locale, &entry.id));
        let (is_stale, was_stale) =
            (new.is_stale(&entry.source), old.is_some_and(|old| old.is_stale(&entry.source)));
        let has_same_words =
            old.is_some_and(|old| damage::words(&old.text) == damage::words(&new.text));
        let was_marked =
            row.is_yarn && old.is_some_and(|old| old.source.as_str() == EARLIER_WORDING);
        let confirms = was_stale && !is_stale && (row.review == Review::Done || was_marked);
        let objection = if new.text.trim().is_empty() {
            self.import.empty += 1;
            return false;
        } else if let Some(first) = self.given.get(id) {
            if *first == *new.text {
                return true;
            }
            let cause = "the file has translated it otherwise further up";
            Some((Code::BadTranslation, Mistake::new(cause, "keep one of the two")))
        } else if has_same_words && !confirms {
            self.given.insert(id, new.text.to_string());
            self.import.unchanged += 1;
            return true;
        } else if let Some(damage) = damage::of(&new.text, &entry.source, self.alphabet) {
            Some((Code::BadTranslation, damage))
        } else if row.review == Review::Fuzzy {
            Some((
                Code::Fuzzy,
                Mistake::new("it is marked as fuzzy", "review it, and clear the mark"),
            ))
        } else if is_stale && old.is_some() && !was_stale {
            let cause = "it translates an older wording, and the present one is translated";
            Some((Code::Stale, Mistake::new(cause, "send the translator a new export")))
        } else {
            breakage(&self.bundle.project, &new.text).map(|broken| (Code::BadTranslation, broken))
        };
        if let Some((code, mistake)) = objection {
            self.skip(row, id, code, mistake);
            return false;
        }
        if is_stale {
            self.import.stale += 1;
            let what = format!("`{id}` arrives stale: it now reads \"{}\"", entry.source);
            self.warn(row, Code::Stale, &what, "have it revised, or confirm it in the editor");
        } else if let Some(amiss) = markup::difference(&new.source, &new.text, self.locale) {
            let what = format!("`{id}` is imported, but {}", amiss.cause);
            self.warn(row, Code::BadTranslation, &what, &amiss.hint);
        }
        self.given.insert(id, new.text.to_string());
        self.import.imported += 1;
        self.import.changes.push((entry.id.clone(), new));
        true
    }
}

pub(super) fn changes(
    bundle: &Bundle,
    index: &Index<'_>,
    locale: &str,
    rows: &[Row],
) -> Outcome<Import> {
    let meant = index.meant_by(rows);
    if let Some(first) = rows.first().filter(|_| meant.iter().all(Vec::is_empty)) {
        let cause =
            format!("no id in the file is one of this project's, from `{}` on", first.name());
        let hint = "check that it was exported from this project, and that its ids are intact";
        let refusal = Diagnostic::new(Code::UnknownName, cause, hint);
        return Err(Diagnostic { line: Some(first.line), ..refusal }.into());
    }
    let mut importer = Importer {
        bundle,
        locale,
        alphabet: Alphabet::of(locale),
        entries: index.entries,
        given: HashMap::new(),
        names: Names::default(),
        import: Import::default(),
    };
    for (row, meant) in rows.iter().zip(meant) {
        match &row.fault {
            None if row.text.trim().is_empty() => {
                importer.import.empty += usize::from(!meant.is_empty())
            }
            Some(fault) => importer.skip(row, &row.id, Code::BadTranslation, fault.clone()),
            None if meant.is_empty() => importer.unknown(row),
            None if row.is_yarn => {
                meant.into_iter().for_each(|entry| importer.take_from_yarn(row, entry))
            }
            None => meant.into_iter().for_each(|entry| {
                importer.take(
                    row,
                    entry,
                    translation(row, entry, &row.text, row.source.as_deref()),
                );
            }),
        }
    }
    let Importer { mut import, names, given, .. } = importer;
    let names = names.settle(bundle, locale, &mut import.findings);
    // A row of the name's own counts for more.
    import.changes.extend(names.into_iter().filter(|(id, _)| !given.contains_key(id.as_str())));
    Ok(import)
}
