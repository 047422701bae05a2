//! Every text with its translations side by side, and what is wrong with each.

use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, TextEntry, TextKind};
use cuewire_shared::doc::{Bundle, Name, Translation};
use cuewire_shared::markup;
use cuewire_tools::strings::{breakage, stored};

use crate::relations::words::seconds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Missing,
    Stale,
    TooLong,
    /// Its placeholders, markup or plural forms.
    Faulty,
}

impl Flaw {
    pub const ALL: [Self; 4] = [Self::Missing, Self::Stale, Self::TooLong, Self::Faulty];

    pub fn label(self) -> &'static str {
        match self {
            Self::Missing => "Missing",
            Self::Stale => "Stale",
            Self::TooLong => "Too long",
            Self::Faulty => "Faulty",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub translation: Option<Translation>,
    /// Each with its reason.
    pub flaws: Vec<(Flaw, String)>,
}

impl Cell {
    fn new(story: &Story, bundle: &Bundle, entry: &TextEntry, locale: &str) -> Self {
        let Some(translation) = stored(bundle, locale, &entry.id) else {
            return Self { translation: None, flaws: vec![(Flaw::Missing, String::new())] };
        };
        let Translation { source, text } = translation;
        let is_stale = translation.is_stale(&entry.source);
        let amiss = || markup::difference(&entry.source, text, locale).filter(|_| !is_stale);
        let flaws = [
            (Flaw::Faulty, breakage(&bundle.project, text).or_else(amiss).map(|m| m.to_string())),
            (Flaw::Stale, is_stale.then(|| format!("translated from “{source}”"))),
            (Flaw::TooLong, excess(story, entry, locale, text)),
        ];
        let flaws = flaws.into_iter().filter_map(|(flaw, reason)| Some((flaw, reason?)));
        Self { translation: Some(translation.clone()), flaws: flaws.collect() }
    }

    pub fn text(&self) -> &str {
        self.translation.as_ref().map_or("", |translation| &translation.text)
    }

    pub fn has(&self, flaw: Flaw) -> bool {
        self.flaws.iter().any(|(own, _)| *own == flaw)
    }
}

fn excess(story: &Story, entry: &TextEntry, locale: &str, text: &str) -> Option<String> {
    if entry.kind != TextKind::Line {
        return None;
    }
    let source_locale = tooling::bundle(story).project.source_locale();
    let own = tooling::text_size(story, entry, locale, text);
    let source = || tooling::text_size(story, entry, source_locale, &entry.source);
    // A line that overruns in the source too is not the translator's to mend.
    match entry.limit.filter(|limit| own.length > *limit && own.length > source().length) {
        Some(limit) => {
            Some(format!("it lasts {}, and has {}", seconds(own.length), seconds(limit)))
        }
        None => (own.pages > 1 && own.pages > source().pages)
            .then(|| format!("it takes {} pages, and the source {}", own.pages, source().pages)),
    }
}

#[derive(Clone, Default)]
pub struct Table {
    made_from: Bundle,
    pub entries: Vec<TextEntry>,
    /// Each locale but the source, with a cell for each entry.
    pub columns: Vec<(Name, Vec<Cell>)>,
}

impl Table {
    /// Judges anew only what has changed. Returns whether the texts themselves may have.
    pub fn update(&mut self, story: &Story) -> bool {
        let (old, new) = (&self.made_from, tooling::bundle(story));
        let same_rules =
            Arc::ptr_eq(&old.project, &new.project) && Arc::ptr_eq(&old.assets, &new.assets);
        let same_scenes = old.scenes.keys().eq(new.scenes.keys())
            && old.scenes.values().zip(new.scenes.values()).all(|(a, b)| Arc::ptr_eq(a, b));
        let before = (!same_rules || !same_scenes)
            .then(|| std::mem::replace(&mut self.entries, tooling::texts(story)));
        if !same_rules {
            self.columns =
                new.project.locales.iter().skip(1).map(|l| (l.clone(), Vec::new())).collect();
        }
        for (locale, cells) in &mut self.columns {
            let document = |bundle: &Bundle| bundle.strings.get(locale).map(Arc::as_ptr);
            if before.is_none() && document(old) == document(new) {
                continue;
            }
            let filed = &tooling::filed_as_shown(story, locale);
            let mut kept = std::mem::take(cells).into_iter();
            cells.extend(self.entries.iter().enumerate().map(|(row, entry)| {
                let kept = kept.next().filter(|cell| {
                    before.as_ref().is_none_or(|before| before.get(row) == Some(entry))
                        && cell.translation.as_ref() == stored(filed, locale, &entry.id)
                });
                kept.unwrap_or_else(|| Cell::new(story, filed, entry, locale))
            }));
        }
        self.made_from = new.clone();
        before.is_some()
    }

    pub fn has(&self, row: usize, columns: &[usize], flaw: Flaw) -> bool {
        columns.iter().any(|column| self.columns[*column].1[row].has(flaw))
    }

    /// Whether a row's id, speaker or texts hold `words`, which are in lower case.
    pub fn mentions(&self, row: usize, columns: &[usize], words: &str) -> bool {
        let entry = &self.entries[row];
        let own = [&*entry.id, &*entry.source, entry.speaker_name.as_deref().unwrap_or_default()];
        let translations = columns.iter().map(|column| self.columns[*column].1[row].text());
        own.into_iter().chain(translations).any(|text| text.to_lowercase().contains(words))
    }
}
