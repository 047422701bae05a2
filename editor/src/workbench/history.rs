//! Undo and redo, by snapshots of the documents that a gesture changed. Each scene has its own.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use cuewire_shared::Mistake;
use cuewire_shared::doc::{Bundle, Name};

use super::documents::{Doc, DocKey};
use super::{Selection, Workbench};

/// The oldest steps go once the snapshots of all scenes together hold this many entries.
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
    made: Instant,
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
        Some(Self { docs: docs.collect(), selection, renamed, made: Instant::now() })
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
        // One side of each pair is shared with the step before or after.
        let docs =
            self.docs.values().filter_map(|pair| pair.iter().flatten().map(Doc::weight).max());
        docs.chain(self.selection.iter().map(|selection| selection.nodes().len())).sum()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
    /// Of both together.
    weight: usize,
}

impl Workbench {
    /// Adds a step to one scene's history, and keeps all histories within their bound.
    pub(super) fn record(&mut self, owner: Name, change: Change) {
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

impl History {
    fn record(&mut self, change: Change) {
        self.weight -= self.undone.drain(..).map(|undone| undone.weight()).sum::<usize>();
        self.weight += change.weight();
        self.done.push_back(change);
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
        let weight = gone.map_or(0, |change| change.weight());
        self.weight -= weight;
        weight
    }

    /// Takes over a step that was undone in another history.
    pub fn offer_redo(&mut self, change: Change) {
        self.weight += change.weight();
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
            let change = Change::between(&before, &bundle, Default::default(), None).unwrap();
            let five_steps = 5 * change.weight();
            histories[scene].record(change);
            if turn == 1 {
                histories[0].go(&mut bundle, BEFORE).unwrap();
            }
            trim(histories.iter_mut().collect(), five_steps);
        }
        assert_eq!(histories.each_ref().map(|it| it.done.len() + it.undone.len()), [0, 2, 3]);
        histories[1].go(&mut bundle, BEFORE).unwrap();
        assert_eq!(bundle.scenes["1"].note, "3");
        trim(histories.iter_mut().collect(), 0);
        assert_eq!(histories.each_ref().map(|it| it.can_go(BEFORE)), [false, false, true]);
    }
}
