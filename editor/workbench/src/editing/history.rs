//! The steps to undo and redo: snapshots of the documents that each changed. Each scene has its own.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Instant;

use cuewire_shared::doc::{Bundle, Name};
use cuewire_tools::files::documents::{Doc, DocKey};
use cuewire_tools::jobs::drop_in_background;
use cuewire_tools::voice::ReplacedFile;

use crate::{Selection, Workbench};

/// The oldest steps go once the snapshots of all scenes together hold this many entries.
const MOST_WEIGHT: usize = 2_000_000;
/// Freeing so many would hold a frame up.
const SLOW_TO_FREE: usize = 20_000;

/// One undo step.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    /// Each document before and after; `None` where it does not exist.
    pub docs: BTreeMap<DocKey, [Option<Doc>; 2]>,
    /// Those of them that have changed on disk since.
    pub outdated: BTreeSet<DocKey>,
    /// The recordings that it wrote over.
    pub files: Vec<ReplacedFile>,
    /// The conflict that it settled for the disk's side, which undoing it opens again.
    pub settled: Option<(DocKey, Option<Doc>)>,
    /// Before and after.
    pub selection: [Selection; 2],
    /// The scene that it renamed, and the new name.
    pub renamed: Option<[Name; 2]>,
    made: Instant,
}

/// An index into a [`Change`]'s pairs.
pub(crate) const BEFORE: usize = 0;
pub(crate) const AFTER: usize = 1;

impl Change {
    fn new(docs: impl Iterator<Item = (DocKey, [Option<Doc>; 2])>) -> Self {
        Self {
            docs: docs.collect(),
            outdated: BTreeSet::new(),
            files: Vec::new(),
            settled: None,
            selection: Default::default(),
            renamed: None,
            made: Instant::now(),
        }
    }

    pub fn of(key: &DocKey, versions: [Option<Doc>; 2]) -> Self {
        Self::new([(key.clone(), versions)].into_iter())
    }

    pub fn between(before: &Bundle, after: &Bundle) -> Self {
        let keys = DocKey::differing(before, after).into_iter();
        Self::new(keys.map(|key| (key.clone(), [key.get(before), key.get(after)])))
    }

    pub fn apply(&self, bundle: &mut Bundle) {
        self.docs.iter().for_each(|(key, docs)| key.put(bundle, docs[AFTER].clone()));
    }

    fn weight(&self) -> usize {
        // One side of each pair is shared with the step before or after.
        let docs =
            self.docs.values().filter_map(|pair| pair.iter().flatten().map(Doc::weight).max());
        docs.chain(self.selection.iter().map(|selection| selection.nodes().len())).sum()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
    /// Of both together.
    weight: usize,
}

impl Workbench {
    /// Adds a step, unless it changed nothing, to one scene's history, and keeps
    /// all histories within their bound.
    pub(crate) fn record(&mut self, owner: Name, change: Change) {
        if change.docs.is_empty() && change.files.is_empty() {
            return;
        }
        self.views.entry(owner).or_default().history.record(change);
        trim(self.views.values_mut().map(|view| &mut view.history).collect(), MOST_WEIGHT);
    }
}

/// Forgets the oldest steps, whichever scene they are of, but never the last that is left.
fn trim(mut histories: Vec<&mut History>, most: usize) {
    let mut weight: usize = histories.iter().map(|history| history.weight).sum();
    let mut count: usize = histories.iter().map(|it| it.done.len() + it.undone.len()).sum();
    while weight > most && count > 1 {
        let aged = histories.iter_mut().filter_map(|it| Some((it.farthest()?.made, it)));
        let Some((_, oldest)) = aged.min_by_key(|(made, _)| *made) else { return };
        (weight, count) = (weight - oldest.forget_farthest(), count - 1);
    }
}

fn free(steps: impl Send + 'static, weight: usize) {
    if weight > SLOW_TO_FREE {
        drop_in_background(steps);
    }
}

impl History {
    fn record(&mut self, change: Change) {
        let undone = std::mem::take(&mut self.undone);
        let weight = undone.iter().map(Change::weight).sum();
        self.weight -= weight;
        free(undone, weight);
        self.push(BEFORE, change);
    }

    /// The step that can go without leaving a gap.
    fn farthest(&self) -> Option<&Change> {
        self.done.front().or(self.undone.first())
    }

    /// Returns its weight.
    fn forget_farthest(&mut self) -> usize {
        let gone = self
            .done
            .pop_front()
            .or_else(|| (!self.undone.is_empty()).then(|| self.undone.remove(0)));
        let weight = gone.as_ref().map_or(0, Change::weight);
        self.weight -= weight;
        free(gone, weight);
        weight
    }

    /// The step to undo, toward `BEFORE`, or to redo, toward `AFTER`.
    pub fn next(&self, side: usize) -> Option<&Change> {
        if side == BEFORE { self.done.back() } else { self.undone.last() }
    }

    /// Takes [`Self::next`] out.
    pub fn pop(&mut self, side: usize) -> Option<Change> {
        let change = if side == BEFORE { self.done.pop_back() } else { self.undone.pop() }?;
        self.weight -= change.weight();
        Some(change)
    }

    /// Makes a step the next toward `side`.
    pub fn push(&mut self, side: usize, change: Change) {
        self.weight += change.weight();
        if side == BEFORE { self.done.push_back(change) } else { self.undone.push(change) }
    }

    pub fn mark_outdated(&mut self, keys: &BTreeSet<DocKey>) {
        for change in self.done.iter_mut().chain(&mut self.undone) {
            change.outdated.extend(change.docs.keys().filter(|key| keys.contains(key)).cloned());
        }
    }
}

#[cfg(test)]
mod tests {
    use cuewire_shared::doc::Scene;

    use super::*;

    #[test]
    fn all_histories_keep_to_one_bound_and_lose_their_oldest_steps() {
        let (mut bundle, mut histories) = (Bundle::default(), <[History; 3]>::default());
        for (turn, scene) in [0, 0, 1, 1, 2, 1, 2, 2].into_iter().enumerate() {
            let (before, note) = (bundle.clone(), turn.to_string());
            bundle
                .scenes
                .insert(scene.to_string().into(), Scene { note, ..Scene::default() }.into());
            let change = Change::between(&before, &bundle);
            let five_steps = 5 * change.weight();
            histories[scene].record(change);
            if turn == 1 {
                let undone = histories[0].pop(BEFORE).unwrap();
                histories[0].push(AFTER, undone);
            }
            trim(histories.iter_mut().collect(), five_steps);
        }
        assert_eq!(histories.each_ref().map(|it| it.done.len() + it.undone.len()), [0, 2, 3]);
        histories[1].done[0].apply(&mut bundle);
        assert_eq!(bundle.scenes["1"].note, "3");
        trim(histories.iter_mut().collect(), 0);
        assert_eq!(histories.each_ref().map(|it| it.next(BEFORE).is_some()), [false, false, true]);
    }
}
