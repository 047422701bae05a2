//! What the rows of a returned file do to a locale's translations.

use std::collections::HashMap;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, TextEntry};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, TextId, Translation};
use cuewire_shared::{Code, Diagnostic, Mistake, markup, names};

use super::{Review, Row, breakage, stored};

/// Looking for a similar id reads every id, so it is done for the first few only.
const MOST_SUGGESTIONS: usize = 20;

#[derive(Debug, Default)]
pub struct Import {
    pub changes: Vec<(TextId, Translation)>,
    /// Warnings, each at its line of the file.
    pub findings: Vec<Diagnostic>,
    /// How many of the changes translate words that have been changed since.
    pub stale: usize,
    pub unchanged: usize,
    pub empty: usize,
    pub skipped: usize,
}

impl Import {
    /// `3 imported (1 stale), 2 unchanged, 0 empty, 1 skipped`
    pub fn summary(&self) -> String {
        let Self { changes, stale, unchanged, empty, skipped, .. } = self;
        let stale = if *stale > 0 { format!(" ({stale} stale)") } else { String::new() };
        let imported = changes.len();
        format!(
            "{imported} imported{stale}, {unchanged} unchanged, {empty} empty, {skipped} skipped"
        )
    }
}

/// Whether two texts differ at most as a trip through a spreadsheet makes them.
fn alike(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

/// Saving as Windows-1252 turns each letter that it lacks into a question mark.
fn has_lost_letters(text: &str, source: &str) -> bool {
    let count = |text: &str, is_one: fn(char) -> bool| text.chars().filter(|c| is_one(*c)).count();
    let (text, source) = (markup::plain(text), markup::plain(source));
    let marks = count(&text, |c| c == '?').saturating_sub(count(&source, |c| c == '?'));
    let is_in_a_word =
        |text: &str| text.split('?').skip(1).any(|rest| rest.starts_with(char::is_lowercase));
    let is_suspect = (marks > 1 && marks >= count(&text, char::is_alphabetic))
        || (marks > 0 && is_in_a_word(&text) && !is_in_a_word(&source));
    // One letter from outside that encoding shows that none was lost.
    is_suspect && !encoding_rs::WINDOWS_1252.encode(&text).2
}

/// A Yarn line names its speaker first, and numbers its placeholders.
fn from_yarn(text: &str, entry: &TextEntry) -> String {
    let words = text
        .split_once([':', '：'])
        .filter(|_| entry.speaker.is_some())
        .map_or(text, |(_, words)| words);
    let mut values = Vec::new();
    markup::map_placeholders(&entry.source, &mut |value| {
        values.push(value.to_owned());
        String::new()
    });
    markup::map_placeholders(words, &mut |number| {
        let value = number.trim().parse().ok().and_then(|at: usize| values.get(at));
        value.map_or(number, String::as_str).to_owned()
    })
}

struct Merger<'a> {
    bundle: &'a Bundle,
    locale: &'a str,
    entries: &'a [TextEntry],
    by_id: HashMap<&'a str, &'a TextEntry>,
    by_source: HashMap<&'a str, Vec<&'a TextEntry>>,
    /// By id, the first translation that the file gives.
    given: HashMap<&'a str, String>,
    import: Import,
}

impl<'a> Merger<'a> {
    fn meant_by(&self, row: &Row) -> Vec<&'a TextEntry> {
        let source = row.source.as_deref().filter(|_| row.id.is_empty() && row.number.is_none());
        let ids = [Some(row.id.as_str()), row.id.strip_prefix("line:"), source];
        match ids.into_iter().flatten().find_map(|id| self.by_id.get(id)) {
            Some(entry) => vec![entry],
            None => {
                source.and_then(|source| self.by_source.get(source)).cloned().unwrap_or_default()
            }
        }
    }

    fn warn(&mut self, row: &Row, code: Code, what: &str, hint: &str) {
        let place = row.number.map(|number| format!("row {number}: ")).unwrap_or_default();
        let finding = Diagnostic::new(code, place + what, hint).in_locale(self.locale);
        self.import.findings.push(Diagnostic { line: Some(row.line), ..finding });
    }

    fn skip(&mut self, row: &Row, id: &str, code: Code, Mistake { cause, hint }: Mistake) {
        self.import.skipped += 1;
        let what = if id.is_empty() { "a text".to_owned() } else { format!("`{id}`") };
        self.warn(row, code, &format!("{what} is skipped: {cause}"), &hint);
    }

    fn unknown(&mut self, row: &Row) {
        let known = self.entries.iter().map(|entry| entry.id.as_str());
        let known = known.take(if self.import.skipped < MOST_SUGGESTIONS { usize::MAX } else { 0 });
        let name = row.source.as_ref().filter(|_| row.id.is_empty()).unwrap_or(&row.id);
        let hint = names::suggest(name, known, "its line may be deleted; export again to see");
        self.skip(row, name, Code::UnknownId, Mistake::new("no text has this id", hint));
    }

    fn translation(row: &Row, entry: &TextEntry) -> Translation {
        let text = if row.is_yarn { from_yarn(&row.text, entry) } else { row.text.clone() };
        // Space around a text is meant only where the source has some.
        let is_padded = entry.source.trim_ascii() != entry.source.as_str();
        let is_other = |source: &&str| {
            !source.trim().is_empty()
                && *source != entry.id.as_str()
                && !alike(source, &entry.source)
        };
        let source = row.source.as_deref().filter(is_other);
        Translation {
            source: source.map_or_else(|| entry.source.clone(), Into::into),
            text: if is_padded { &text } else { text.trim_ascii() }.into(),
        }
    }

    fn take(&mut self, row: &Row, entry: &'a TextEntry) {
        let (id, new) = (entry.id.as_str(), Self::translation(row, entry));
        let old = stored(self.bundle, self.locale, id);
        let (is_stale, was_stale) =
            (new.is_stale(&entry.source), old.is_some_and(|old| old.is_stale(&entry.source)));
        let plain = |text: &str| text.trim_ascii().replace("\r\n", "\n");
        let has_same_words = old.is_some_and(|old| plain(&old.text) == plain(&new.text));
        let confirms = was_stale && !is_stale && row.review == Review::Done;
        let objection = if new.text.trim().is_empty() {
            return self.import.empty += 1;
        } else if let Some(first) = self.given.get(id) {
            if *first == *new.text {
                return;
            }
            let cause = "the file has translated it otherwise further up";
            Some((Code::BadTranslation, Mistake::new(cause, "keep one of the two")))
        } else if has_same_words && !confirms {
            self.given.insert(id, new.text.to_string());
            return self.import.unchanged += 1;
        } else if has_lost_letters(&new.text, &entry.source) {
            let cause = "its letters have become `?`, as when a file is saved as ANSI";
            Some((Code::BadTranslation, Mistake::new(cause, "save the original as CSV UTF-8")))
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
            return self.skip(row, id, code, mistake);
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
        self.import.changes.push((entry.id.clone(), new));
    }
}

pub(super) fn merge(story: &Story, locale: &str, rows: Vec<Row>) -> Outcome<Import> {
    let entries = &tooling::texts(story);
    let mut merger = Merger {
        bundle: tooling::bundle(story),
        locale,
        entries,
        by_id: entries.iter().map(|entry| (entry.id.as_str(), entry)).collect(),
        by_source: HashMap::new(),
        given: HashMap::new(),
        import: Import::default(),
    };
    for entry in entries {
        merger.by_source.entry(&entry.source).or_default().push(entry);
    }
    if let Some(first) = rows.first().filter(|_| rows.iter().all(|r| merger.meant_by(r).is_empty()))
    {
        let name = first.source.as_ref().filter(|_| first.id.is_empty()).unwrap_or(&first.id);
        let cause = format!("no id in the file is one of this project's, from `{name}` on");
        let hint = "check that it was exported from this project, and that its ids are intact";
        let refusal = Diagnostic::new(Code::UnknownName, cause, hint);
        return Err(Diagnostic { line: Some(first.line), ..refusal }.into());
    }
    for row in &rows {
        let meant = merger.meant_by(row);
        match &row.fault {
            _ if row.text.trim().is_empty() && row.fault.is_none() => merger.import.empty += 1,
            Some(fault) => merger.skip(row, &row.id, Code::BadTranslation, fault.clone()),
            None if meant.is_empty() => merger.unknown(row),
            None => meant.into_iter().for_each(|entry| merger.take(row, entry)),
        }
    }
    Ok(merger.import)
}

#[cfg(test)]
mod lost_letters {
    use super::has_lost_letters;

    #[test]
    fn are_told_from_questions() {
        for text in ["??????, ??????.", "[b]?????[/b] {gold}.", "Dzie? dobry, ma?y."] {
            assert!(has_lost_letters(text, "Hello, traveller."), "{text}");
        }
        for (text, source) in
            [("Quoi ???", "What?"), ("???", "???"), ("Что???", "Eh"), ("Ja? Nein?", "Well")]
        {
            assert!(!has_lost_letters(text, source), "{text}");
        }
    }
}
