//! Undo and redo, which touch only the artist's own edits.
//!
//! If a document has changed on disk since a step was made, the step is merged out of it, as
//! `git revert` would. A step that clashes with such a change is passed over.

use std::collections::BTreeSet;

use cuewire_shared::Mistake;
use cuewire_shared::doc::Name;
use cuewire_tools::files::documents::{Doc, DocKey};

use super::history::{AFTER, BEFORE, Change};
use super::three_way::{Combined, combine};
use crate::Workbench;

/// Why a step cannot be undone or redone.
enum Obstacle {
    /// A later step of the artist's, in another scene's history.
    OwnEdit(DocKey),
    /// A change from outside to this file.
    OutsideChange(String),
}

fn describe(key: &DocKey) -> String {
    match key {
        DocKey::Project => "the project's settings".to_owned(),
        DocKey::Scene(name) => format!("the scene `{name}`"),
        DocKey::Strings(locale) => format!("the {locale} translations"),
    }
}

impl Workbench {
    /// Tells every step that has changed one of these documents that its snapshots are out of date.
    pub(crate) fn mark_outdated(&mut self, keys: &BTreeSet<DocKey>) {
        self.views.values_mut().for_each(|view| view.history.mark_outdated(keys));
    }

    pub(crate) fn undo(&mut self) -> Result<(), Mistake> {
        self.undo_or_redo(BEFORE)
    }

    pub(crate) fn redo(&mut self) -> Result<(), Mistake> {
        self.undo_or_redo(AFTER)
    }

    /// Undoes toward `BEFORE`, or redoes toward `AFTER`.
    fn undo_or_redo(&mut self, side: usize) -> Result<(), Mistake> {
        self.end_gesture();
        let Some(mut change) = self.view().history.next(side).cloned() else { return Ok(()) };
        let merged = match self.bring_up_to_date(&mut change, side) {
            Ok(merged) => merged,
            Err(obstacle) => return Err(self.give_up(&change, side, obstacle)),
        };
        let restored = change.files.iter().try_for_each(|file| file.restore(self.root(), side));
        restored.map_err(|error| {
            Mistake::new(format!("{}: {}", error.file, error.message), error.hint)
        })?;
        change.docs.iter().for_each(|(key, docs)| key.put(&mut self.bundle, docs[side].clone()));
        if let Some((key, base)) = change.settled.clone().filter(|_| side == BEFORE) {
            // The edits that are back still clash with the disk's.
            self.conflicts.insert(key, base);
        }
        let is_open = |(key, _): &(DocKey, Option<Doc>)| self.is_unsaved(key);
        self.conflicts = self.conflicts.clone().into_iter().filter(is_open).collect();
        self.mark_outdated(&merged);
        self.view_mut().history.pop(side);
        self.view_mut().history.push(1 - side, change.clone());
        if let Some(names) = &change.renamed {
            self.follow_rename(&names[1 - side], &names[side]);
        }
        self.view_mut().selection = change.selection[side].clone();
        self.counters.selection += 1;
        if !change.files.is_empty() {
            self.assets.rescan();
        }
        let owner: Name = self.current.clone();
        self.recompile();
        // Undoing an import removes the scene whose history holds the way back.
        if side == BEFORE && self.current != owner {
            self.view_mut().history.push(AFTER, change);
        }
        Ok(())
    }

    /// Makes the step lead from the documents as they are now. Returns those that it had to merge.
    fn bring_up_to_date(
        &self,
        change: &mut Change,
        side: usize,
    ) -> Result<BTreeSet<DocKey>, Obstacle> {
        if let Some(file) = change.files.iter().find(|file| !file.is_unchanged(self.root())) {
            return Err(Obstacle::OutsideChange(file.place.clone()));
        }
        let (outdated, mut merged) = (std::mem::take(&mut change.outdated), BTreeSet::new());
        for (key, docs) in &mut change.docs {
            let present = key.get(&self.bundle);
            if present == docs[1 - side] {
                continue;
            } else if !outdated.contains(key) {
                return Err(Obstacle::OwnEdit(key.clone()));
            }
            match combine(key, &docs[1 - side], &present, &docs[side]) {
                Combined::Clean(doc) => (docs[side], docs[1 - side]) = (doc, present),
                Combined::Clash { .. } => return Err(Obstacle::OutsideChange(self.file_of(key))),
            }
            merged.insert(key.clone());
        }
        Ok(merged)
    }

    fn give_up(&mut self, change: &Change, side: usize, obstacle: Obstacle) -> Mistake {
        match obstacle {
            Obstacle::OwnEdit(key) => Mistake::new(
                format!(
                    "this step also changed {}, and another scene's history has changed that since",
                    describe(&key)
                ),
                "undo the later change in its own scene first",
            ),
            Obstacle::OutsideChange(file) => {
                self.view_mut().history.pop(side);
                self.mark_outdated(&change.docs.keys().cloned().collect());
                let verb = if side == BEFORE { "undo" } else { "redo" };
                Mistake::new(
                    format!(
                        "to {verb} this step would lose a change made to {file} outside this window"
                    ),
                    format!("it is passed over, and the next {verb} goes on from there"),
                )
            }
        }
    }
}
