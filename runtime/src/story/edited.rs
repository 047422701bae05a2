//! The story after an edit in one long scene, made by patching that scene's program.

use std::sync::{Arc, OnceLock, Weak};

use cuewire_shared::doc::Bundle;

use super::{Content, SceneData, Story, for_each_locale};
use crate::compile;
use crate::program::{LocaleIx, SceneIx, StepIx};

/// How a story differs from the one that it was patched from.
pub(super) struct Edit {
    before: Weak<Content>,
    scene: SceneIx,
    steps: Vec<StepIx>,
}

impl Story {
    pub(crate) fn after_edit(&self, bundle: Bundle) -> Self {
        let Some((edit, data)) = self.patch(&bundle) else {
            return Self::compile(bundle, Some(self));
        };
        let mut scenes = self.content.scenes.clone();
        scenes[edit.scene] = Arc::new(data);
        let content = Content::new(bundle, scenes, self.content.shared_counts.clone(), None);
        Self::of(Content { edit: Some(edit), ..content })
    }

    /// The steps of a scene that are all that it has otherwise than `before`, if that is known.
    pub(crate) fn edited_since(&self, before: &Self, scene: SceneIx) -> Option<&[StepIx]> {
        let edit = self.content.edit.as_ref()?;
        let is_it = edit.before.as_ptr() == Arc::as_ptr(&before.content) && edit.scene == scene;
        is_it.then_some(&edit.steps)
    }

    fn patch(&self, new: &Bundle) -> Option<(Edit, SceneData)> {
        let old = self.bundle();
        let mut changed = old.scenes.differing(&new.scenes, Arc::ptr_eq);
        let name = changed.next()?;
        let is_alone = changed.next().is_none()
            && Arc::ptr_eq(&old.project, &new.project)
            && Arc::ptr_eq(&old.assets, &new.assets)
            && old.word_breaks == new.word_breaks
            && old.strings.differing(&new.strings, Arc::ptr_eq).next().is_none();
        let scene = self
            .find_scene(name)
            .filter(|_| is_alone && !self.is_split() && !self.is_deferred())?;
        let (data, source) = (&self.content.scenes[scene], new.scenes.get(name)?);
        let depends_on_it = |other: &Arc<SceneData>| {
            let compile::Compiled { program, diagnostics, read, .. } = &*other.compiled;
            let mut templates = program.scopes.iter().skip(1).flat_map(|scope| &scope.scene);
            read.iter().any(|(read, _)| read == name)
                && (!diagnostics.is_empty() || templates.any(|template| template == name))
        };
        (!self.content.scenes.iter().any(depends_on_it)).then_some(())?;
        let (compiled, steps) = compile::patch(new, &data.compiled, [&data.source, source])?;
        let mut localized = for_each_locale(new);
        if let Some(before) = data.localized[LocaleIx::SOURCE].get() {
            localized[LocaleIx::SOURCE] =
                compile::localize_added(new, &compiled.program, before).into();
        }
        let data = SceneData {
            compiled: Arc::new(compiled),
            source: source.clone(),
            fingerprint: OnceLock::new(),
            entries: data.entries.clone(),
            entries_made: data.entries_made.clone(),
            localized,
            files: None,
        };
        Some((Edit { before: Arc::downgrade(&self.content), scene, steps }, data))
    }
}
