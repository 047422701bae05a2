//! Which of a project's texts the rows of a file are for.

use std::collections::{HashMap, HashSet};

use cuewire_runtime::tooling::TextEntry;

use super::Row;

pub(super) struct Index<'a> {
    pub entries: &'a [TextEntry],
    by_id: HashMap<&'a str, &'a TextEntry>,
}

impl<'a> Index<'a> {
    pub fn new(entries: &'a [TextEntry]) -> Self {
        Self { entries, by_id: entries.iter().map(|entry| (entry.id.as_str(), entry)).collect() }
    }

    pub fn find(&self, id: &str) -> Option<&'a TextEntry> {
        self.by_id.get(id).or_else(|| self.by_id.get(id.strip_prefix("line:")?)).copied()
    }

    /// Some tools put the id in a PO entry's `msgid`, and Unreal puts it after a namespace.
    fn named_by(&self, row: &Row) -> Option<&'a TextEntry> {
        let elsewhere = [row.id.rsplit_once(',').map(|(_, key)| key), row.source.as_deref()];
        let elsewhere = elsewhere.into_iter().flatten().filter(|_| row.is_po());
        std::iter::once(row.id.as_str()).chain(elsewhere).find_map(|id| self.find(id))
    }

    /// For each row, its texts. A PO entry that names none is for those with its source's words,
    /// unless they have entries of their own.
    pub fn meant_by(&self, rows: &[Row]) -> Vec<Vec<&'a TextEntry>> {
        let named: Vec<_> = rows.iter().map(|row| self.named_by(row)).collect();
        let taken: HashSet<_> = named.iter().flatten().map(|entry| &entry.id).collect();
        let mut by_source = HashMap::<&str, Vec<_>>::new();
        for entry in self.entries.iter().filter(|entry| !taken.contains(&entry.id)) {
            by_source.entry(entry.source.trim()).or_default().push(entry);
        }
        let by_words = |row: &Row| {
            let all = by_source.get(row.source.as_deref().filter(|_| row.is_po())?.trim())?;
            // A context may tell the same words apart by scene or speaker.
            let is_in_context = |entry: &&TextEntry| {
                entry.scene.as_str() == row.id || entry.speaker.as_deref() == Some(&row.id)
            };
            let some: Vec<_> = all.iter().copied().filter(is_in_context).collect();
            Some(if some.is_empty() { all.clone() } else { some })
        };
        let meant =
            rows.iter().zip(named).map(|(row, own)| own.map(|e| vec![e]).or_else(|| by_words(row)));
        meant.map(Option::unwrap_or_default).collect()
    }
}
