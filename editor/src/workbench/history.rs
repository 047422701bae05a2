//! Undo and redo, by snapshots of the documents that a gesture changed. Each scene has its own.

use std::collections::{BTreeMap, VecDeque};

use cuewire_shared::Mistake;
use cuewire_shared::doc::{Bundle, Name};

use super::Selection;
use super::documents::{Doc, DocKey};

/// The oldest steps of a scene's history go once its snapshots hold this many entries.
const MOST_WEIGHT: usize = 2_000_000;

/// One undo step.
#[derive(Clone, Debug)]
pub(super) struct Change {
    /// Each document before and after; `None` where it does not exist.
    docs: BTreeMap<DocKey, [Option<Doc>; 2]>,
    /// Before and after.
    pub selection: [Selection; 2],
    /// The scene that it renamed, and the new name.
    pub renamed: Option<[Name; 2]>,
}

/// An index into a [`Change`]'s pairs.
pub(super) const BEFORE: usize = 0;
pub(super) const AFTER: usize = 1;

impl Change {
    /// `None` if nothing changed.
    pub fn between(
        before: &Bundle,
        after: &Bundle,
        selection: [Selection; 2],
        renamed: Option<[Name; 2]>,
    ) -> Option<Self> {
        let docs = DocKey::differing(before, after)
            .into_iter()
            .map(|key| (key.clone(), [key.get(before), key.get(after)]));
        Some(Self { docs: docs.collect(), selection, renamed })
            .filter(|change| !change.docs.is_empty())
    }

    /// Puts the documents as they were on one `side`. It refuses if that would lose other work.
    fn restore(&self, bundle: &mut Bundle, side: usize) -> Result<(), Mistake> {
        if let Some(key) = self
            .docs
            .iter()
            .find(|(key, docs)| key.get(bundle) != docs[1 - side])
            .map(|(key, _)| key)
        {
            let what = match key {
                DocKey::Project => "the project's settings".to_owned(),
                DocKey::Scene(name) => format!("the scene `{name}`"),
                DocKey::Strings(locale) => format!("the {locale} translations"),
            };
            let cause = format!(
                "this step also changed {what}, and another scene's history has changed that since"
            );
            return Err(Mistake::new(cause, "undo the later change in its own scene first"));
        }
        self.docs.iter().for_each(|(key, docs)| key.put(bundle, docs[side].clone()));
        Ok(())
    }

    fn weight(&self) -> usize {
        self.docs.values().flatten().flatten().map(Doc::weight).max().unwrap_or(0)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
}

impl History {
    pub fn record(&mut self, change: Change) {
        self.undone.clear();
        self.done.push_back(change);
        let mut weight: usize = self.done.iter().map(Change::weight).sum();
        while weight > MOST_WEIGHT && self.done.len() > 1 {
            weight -= self.done.pop_front().map_or(0, |oldest| oldest.weight());
        }
    }

    /// Takes over a step that was undone in another history.
    pub fn offer_redo(&mut self, change: Change) {
        self.undone.push(change);
    }

    pub fn can_go(&self, side: usize) -> bool {
        if side == BEFORE { !self.done.is_empty() } else { !self.undone.is_empty() }
    }

    /// Undoes toward `BEFORE`, or redoes toward `AFTER`.
    pub fn go(&mut self, bundle: &mut Bundle, side: usize) -> Result<Option<Change>, Mistake> {
        let Some(change) =
            if side == BEFORE { self.done.back() } else { self.undone.last() }.cloned()
        else {
            return Ok(None);
        };
        change.restore(bundle, side)?;
        if side == BEFORE {
            self.undone.extend(self.done.pop_back());
        } else {
            self.done.extend(self.undone.pop());
        }
        Ok(Some(change))
    }
}
