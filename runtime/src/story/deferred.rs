//! The story after an edit that bears on much of a large game, such as a cast member's name.
//!
//! It is made at once, and compiles a scene when that is first asked for. Whatever asks for all of
//! them waits for the whole, which the editor has another thread compile meanwhile.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use cuewire_shared::doc::Name;
#[cfg(feature = "internal-tooling")]
use cuewire_shared::doc::{Bundle, Scene};
use cuewire_shared::limits;

use super::{SceneData, Story, for_each_locale};
use crate::compile;
use crate::program::SceneIx;

pub(super) struct Deferred {
    /// Its scenes stand in `Content::scenes`, for their names and their `Goto`s.
    earlier: Story,
    whole: OnceLock<Story>,
}

impl Story {
    /// `None` if the edit bears on little, or adds or removes a scene.
    #[cfg(feature = "internal-tooling")]
    pub(crate) fn deferring(&self, bundle: &Bundle) -> Option<Self> {
        // Fewer scenes, or fewer steps in them, are compiled well within a frame.
        const MANY_SCENES: usize = 16;
        const MANY_STEPS: usize = 5000;
        let earlier = self.last_whole();
        let (old, scenes) = (earlier.bundle(), &earlier.content.scenes);
        let plays_alike = |a: &Arc<Scene>, b: &Arc<Scene>| Arc::ptr_eq(a, b) || a.plays_like(b);
        let changed = Vec::from_iter(old.scenes.differing(&bundle.scenes, plays_alike));
        let is_touched = |scene: &&Arc<SceneData>| {
            let mut sources = scene.compiled.program.scopes.iter().flat_map(|it| &it.scene);
            !Arc::ptr_eq(&old.project, &bundle.project)
                || sources.any(|source| changed.binary_search(&source).is_ok())
        };
        let sizes = Vec::from_iter(scenes.iter().filter(is_touched).map(|it| it.compiled.size));
        let is_wide = sizes.len() >= MANY_SCENES && sizes.iter().sum::<usize>() >= MANY_STEPS;
        let stays =
            |name: &&Name| old.scenes.contains_key(name) && bundle.scenes.contains_key(name);
        (is_wide && changed.iter().all(stays)).then(|| {
            let counts = earlier.content.shared_counts.clone();
            let content = super::Content::new(bundle.clone(), scenes.clone(), counts, None);
            let deferred = Some(Deferred { earlier: earlier.clone(), whole: OnceLock::new() });
            Self::of(super::Content { deferred, ..content }).detached()
        })
    }

    pub(crate) fn is_deferred(&self) -> bool {
        self.content.deferred.is_some()
    }

    /// With every scene compiled, which may take a while.
    pub(crate) fn whole(&self) -> &Self {
        let Some(Deferred { earlier, whole }) = &self.content.deferred else { return self };
        whole.get_or_init(|| Self::compile(self.bundle().clone(), Some(earlier)))
    }

    /// The nearest story to this one that can be built on without waiting.
    pub(crate) fn last_whole(&self) -> &Self {
        let Some(Deferred { earlier, whole }) = &self.content.deferred else { return self };
        whole.get().unwrap_or(earlier)
    }

    pub(super) fn compile_deferred(&self, scene: SceneIx) -> Arc<SceneData> {
        let (bundle, name) = (self.bundle(), self.scene_name(scene));
        let (source, entries) = (&bundle.scenes[name], self.entries_now(scene));
        let (binding, room) = (BTreeMap::new(), limits::STORY_STEPS + source.steps.len());
        Arc::new(SceneData {
            compiled: compile::compile(bundle, name, source, &entries, &binding, None, room).into(),
            source: source.clone(),
            entries,
            localized: for_each_locale(bundle),
            ..SceneData::default()
        })
    }

    /// Of its own `Goto`s, and of those that led to one of its steps before the edit.
    fn entries_now(&self, scene: SceneIx) -> BTreeSet<Name> {
        let (scenes, name) = (&self.content.scenes, self.scene_name(scene));
        let leads_here = |other: &&Arc<SceneData>| {
            Arc::ptr_eq(other, &scenes[scene]) || other.entries_made.iter().any(|it| it.0 == *name)
        };
        let made = scenes.iter().filter(leads_here).flat_map(|other| {
            match &self.bundle().scenes[other.name()] {
                now if Arc::ptr_eq(now, &other.source) => other.entries_made.clone(),
                now => compile::entries_made_by(other.name(), now),
            }
        });
        made.filter(|(target, _)| target == name).map(|(_, step)| step).collect()
    }
}
