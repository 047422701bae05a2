//! Edits gather into a gesture, which ends as one undo step or is taken back.

use std::collections::BTreeSet;

use cuewire_runtime::{Story, tooling};
use cuewire_shared::Mistake;
use cuewire_shared::doc::{Answer, Bundle, Name};
use cuewire_tools::jobs::drop_in_background;
use cuewire_tools::voice::{Listing, ReplacedFile};

use super::history::Change;
use super::{background_edit, draft};
use crate::Workbench;
use crate::command::{Edit, Selection};
use crate::preview::Preview;

/// How things stood when the present gesture made its first edit.
pub(crate) struct Gesture {
    story: Story,
    bundle: Bundle,
    current: Name,
    tabs: Vec<Name>,
    selection: Selection,
    fresh: BTreeSet<Name>,
    renamed: Option<[Name; 2]>,
    files: Vec<ReplacedFile>,
}

impl Workbench {
    pub(crate) fn edit(&mut self, edit: Edit) -> Result<(), Mistake> {
        let mut draft = draft::Draft::of(self);
        draft.apply(edit)?;
        self.adopt(draft.finish());
        Ok(())
    }

    /// How the open scene would play after an edit, which is not made.
    pub(crate) fn try_edit(&self, edit: Edit) -> Result<(Story, Preview), Mistake> {
        let mut draft = draft::Draft::of(self);
        draft.apply(edit)?;
        let story = tooling::compile_edit(draft.finish().bundle, &self.story);
        let preview = self.preview().and_then(|it| Preview::new(&story, it.plan.clone()));
        let preview = preview
            .ok_or_else(|| Mistake::new("the scene cannot be played", "mend its errors first"))?;
        Ok((story, preview))
    }

    pub(crate) fn adopt(&mut self, outcome: draft::Edited) {
        let gesture = self.gesture.take().unwrap_or_else(|| Gesture {
            story: self.story.clone(),
            bundle: self.bundle.clone(),
            current: self.current.clone(),
            tabs: self.tabs.clone(),
            selection: self.selection().clone(),
            fresh: self.view().fresh.clone(),
            renamed: None,
            files: Vec::new(),
        });
        self.gesture =
            Some(Gesture { renamed: outcome.renamed.clone().or(gesture.renamed), ..gesture });
        let before = std::mem::replace(&mut self.bundle, outcome.bundle);
        self.counters.selection += u64::from(outcome.selected_anew);
        self.counters.reveal += u64::from(outcome.selected_anew);
        (self.view_mut().selection, self.view_mut().fresh) = (outcome.selection, outcome.fresh);
        if let Some([old, new]) = &outcome.renamed {
            self.follow_rename(old, new);
        }
        if outcome.selected_anew {
            self.view_mut().aim = crate::Aim::Selection;
        }
        if let Some((choice, option)) = outcome.followed {
            let answer = Answer { option: Some(option + 1), ..Answer::default() };
            self.view_mut().take.answers.insert(choice, vec![answer]);
        }
        for renaming in &outcome.renamings {
            self.views
                .iter_mut()
                .for_each(|(scene, view)| renaming.in_take(&before, scene, &mut view.take));
        }
        if let Some(scene) = outcome.opened {
            self.show(scene);
        }
        self.recompile();
    }

    /// Lists clips that have just been copied into the project, as one undo step, which also brings
    /// back the files that they `replaced`.
    pub fn list_voices(
        &mut self,
        listings: Vec<Listing>,
        replaced: Vec<ReplacedFile>,
    ) -> Result<(), Mistake> {
        self.end_gesture();
        self.reload();
        self.run(Edit::Many(listings.into_iter().map(Edit::SetVoice).collect()))?;
        if let Some(gesture) = &mut self.gesture {
            gesture.files = replaced;
        }
        self.end_gesture();
        Ok(())
    }

    pub(crate) fn follow_rename(&mut self, old: &Name, new: &Name) {
        if let Some(view) = self.views.remove(old) {
            self.views.insert(new.clone(), view);
        }
        self.tabs
            .iter_mut()
            .chain([&mut self.current])
            .filter(|name| *name == old)
            .for_each(|name| *name = new.clone());
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some() || self.has_background_edit()
    }

    /// Makes the edits since the last call one undo step.
    pub fn end_gesture(&mut self) {
        self.flush_background_edit();
        if self.gesture.is_none() {
            return;
        }
        let mut draft = draft::Draft::of(self);
        if draft.name_fresh_nodes() {
            self.adopt(draft.finish());
        }
        let notes = self
            .gesture
            .iter()
            .flat_map(|g| cuewire_tools::voice::notes_after_edit(&g.story, &self.story));
        let notes: Vec<_> = notes.map(Edit::SetVoice).collect();
        if !notes.is_empty() {
            drop(self.edit(Edit::Many(notes)));
        }
        let Some(Gesture { story, bundle, current, selection, renamed, files, .. }) =
            self.gesture.take()
        else {
            return;
        };
        // The step belongs to the scene that it was made in, or if that is gone to the open one.
        let owner = Some(current)
            .filter(|name| self.bundle.scenes.contains_key(name))
            .unwrap_or(self.current.clone());
        let view = self.views.entry(owner.clone()).or_default();
        let mut change = Change::between(&bundle, &self.bundle);
        change.selection = [selection, view.selection.clone()];
        (change.renamed, change.files) = (renamed, files);
        if change.docs.keys().any(|key| key.scene() != Some(&owner)) {
            // It may be the last to hold the whole game as that was compiled before.
            drop_in_background(story);
        }
        self.record(owner, change);
    }

    /// Takes back the present gesture's edits, and leaves no undo step.
    pub fn cancel_gesture(&mut self) {
        self.background_edits = background_edit::BackgroundEdits::default();
        let Some(gesture) = self.gesture.take() else { return };
        if let Some([old, new]) = &gesture.renamed {
            self.follow_rename(new, old);
        }
        self.bundle = gesture.bundle;
        (self.current, self.tabs) = (gesture.current, gesture.tabs);
        (self.view_mut().selection, self.view_mut().fresh) = (gesture.selection, gesture.fresh);
        self.recompile();
    }
}
