//! An edit that walks the whole project, such as a variable's rename, worked out on another thread.

use cuewire_runtime::{Story, tooling};
use cuewire_shared::Mistake;
use cuewire_shared::doc::{Bundle, Name};
use cuewire_tools::jobs::{Progress, Stopped};

use super::draft::{Draft, Edited};
use crate::{DocKey, Edit, Named, Workbench};

/// For [`Workbench::finish_wide_edit`].
pub struct WideEdit {
    edit: Edit,
    /// The documents, the open scene and the selection counter that it was worked out from.
    basis: (Bundle, Name, u64),
    outcome: Result<(Edited, Story), Mistake>,
}

impl Workbench {
    /// Whether an edit walks every scene, and means the same whichever is open.
    pub fn is_wide(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Rename(Named::Node | Named::Mark | Named::Shot | Named::Parameter, ..) => false,
            Edit::Rename(Named::Actor, old, _) => self.project().cast.contains_key(old),
            Edit::RenameLook { owner, .. } => self.project().cast.contains_key(owner),
            Edit::Rename(..) | Edit::RenameField { .. } => true,
            Edit::DeleteSkin(_) | Edit::Replace(_) | Edit::RefileOrphans => true,
            _ => false,
        }
    }

    /// The slow part of an edit that [is wide](Self::is_wide).
    pub fn begin_wide_edit(
        &mut self,
        edit: Edit,
    ) -> Result<impl FnOnce(&Progress) -> Result<WideEdit, Stopped> + Send + use<>, Mistake> {
        self.end_gesture();
        if let Edit::Rename(named, old, new) = &edit {
            Draft::of(self).begin_rename(*named, old, new)?;
        }
        let (mut draft, story) = (Draft::of(self).without_preview(), self.story.clone());
        let basis = (self.bundle.clone(), self.current.clone(), self.counters.selection);
        Ok(move |progress: &Progress| {
            let edited = draft.apply(edit.clone()).map(|()| draft.finish());
            progress.report(2, 3)?;
            let outcome = edited.map(|edited| {
                let story = tooling::compile(edited.bundle.clone(), Some(&story));
                (edited, story)
            });
            progress.report(3, 3)?;
            Ok(WideEdit { edit, basis, outcome })
        })
    }

    /// Makes it, as one undo step. If the artist has gone on meanwhile, it is worked out again.
    pub fn finish_wide_edit(&mut self, wide: WideEdit) -> Result<(), Mistake> {
        let WideEdit { edit, basis: (bundle, scene, selection), outcome } = wide;
        self.end_gesture();
        let still_holds = (&self.current, self.counters.selection) == (&scene, selection)
            && DocKey::differing(&bundle, &self.bundle).is_empty();
        if still_holds {
            let (edited, story) = outcome?;
            self.compiled_ahead = Some(story);
            self.adopt(edited);
        } else {
            self.edit(edit)?;
        }
        self.end_gesture();
        Ok(())
    }
}
