//! What is wrong with the project. Scenes are checked a few at a time, so no edit waits for it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use cuewire_runtime::{Story, tooling};
use cuewire_shared::Diagnostic;
use cuewire_shared::doc::Name;

use super::{Preview, Workbench};

#[derive(Default)]
pub(super) struct Problems {
    of_project: Vec<Diagnostic>,
    of_scenes: BTreeMap<Name, Vec<Diagnostic>>,
    /// The scenes that are yet to be checked, the most urgent last.
    stale: Vec<Name>,
    project_is_stale: bool,
    /// Changes whenever the findings do.
    pub revision: u64,
}

impl Problems {
    pub fn story_changed(&mut self, old: Option<&Story>, new: &Story) {
        let is_changed = |name: &&str| old.is_none_or(|old| !tooling::same_scene(old, new, name));
        self.stale.extend(new.scenes().filter(is_changed).map(Name::from));
        self.stale.sort();
        self.stale.dedup();
        self.of_scenes.retain(|name, _| tooling::bundle(new).scenes.contains_key(name));
        self.project_is_stale = true;
    }

    /// Until its full check, the open scene has what compiling and its take have found.
    pub fn previewed(&mut self, story: &Story, preview: &Preview) {
        let scene = &preview.plan.scene;
        let is_stale = self.stale.contains(scene);
        let found = self.of_scenes.entry(scene.clone()).or_default();
        if is_stale {
            *found = tooling::compile_diagnostics(story, scene, preview.plan.locale.as_deref());
            self.stale.sort_by_key(|name| name == scene);
        }
        self.revision += 1;
    }

    fn check_some(&mut self, story: &Story, time: Duration) {
        let began = Instant::now();
        while let Some(scene) = self.stale.pop() {
            self.of_scenes.insert(scene.clone(), tooling::check_scene(story, &scene));
            if began.elapsed() > time {
                break;
            }
        }
        if self.stale.is_empty() && std::mem::take(&mut self.project_is_stale) {
            self.of_project = tooling::check_project(story);
        }
        self.revision += 1;
    }
}

impl Workbench {
    pub fn is_checking(&self) -> bool {
        self.problems.project_is_stale
    }

    /// Checks scenes for about `time`, and at least one.
    pub fn check_some(&mut self, time: Duration) {
        if self.is_checking() {
            self.problems.check_some(&self.story, time);
        }
    }

    /// Changes whenever [`Self::problems`] may have.
    pub fn problems_revision(&self) -> u64 {
        self.problems.revision
    }

    /// What the scene's full check found, whatever the take; `None` until that is done.
    pub fn checked(&self, scene: &Name) -> Option<&[Diagnostic]> {
        let found = self.problems.of_scenes.get(scene);
        found.filter(|_| !self.problems.stale.contains(scene)).map(Vec::as_slice)
    }

    /// A scene's problems. The open scene's include those of its take, such as a slow click.
    pub fn problems_of(&self, scene: &str) -> impl Iterator<Item = &Diagnostic> + use<'_> {
        let checked = self.problems.of_scenes.get(scene).map_or(&[][..], Vec::as_slice);
        let preview = self.preview.iter().filter(|_| !checked.iter().any(Diagnostic::is_error));
        let played = preview.flat_map(|preview| &preview.recording.diagnostics);
        let scene = scene.to_owned();
        let played: Vec<_> = played.filter(|d| d.scene.as_ref() == Some(&scene)).collect();
        // The take's own finding wins, since its amounts are the ones on the timeline.
        let keys: std::collections::HashSet<_> =
            played.iter().map(|d| (d.code, &d.step, &d.locale)).collect();
        checked.iter().filter(move |d| !keys.contains(&(d.code, &d.step, &d.locale))).chain(played)
    }

    /// Every problem: unreadable files, the project's, then each scene's.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        let scenes = self.problems.of_scenes.keys().flat_map(|scene| self.problems_of(scene));
        self.disk.unreadable.iter().chain(&self.problems.of_project).chain(scenes)
    }
}
