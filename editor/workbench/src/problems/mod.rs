//! What is wrong with the project. Scenes are checked in the background, so no edit waits.

pub(crate) mod repair;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Source};
use cuewire_shared::diagnostic::Severity;
use cuewire_shared::doc::Name;
use cuewire_shared::{Code, Diagnostic, asset_path};
use cuewire_tools::jobs::{Deadline, Job, Outbox, Update, drop_in_background};
use cuewire_tools::scene_check::SceneCheck;
use cuewire_tools::tally::Tally;

use crate::preview::Preview;
use crate::{Selection, Workbench};

pub(crate) struct Problems {
    /// Of background jobs. They stay for as long as the project is open.
    crashes: Vec<Diagnostic>,
    of_file_names: Vec<Diagnostic>,
    names_job: Option<Job<Vec<Diagnostic>>>,
    of_project: Vec<Diagnostic>,
    of_scenes: BTreeMap<Name, Vec<Diagnostic>>,
    /// Those in numbers, since a game that is yet to be recorded has a million.
    tallies: BTreeMap<Name, Tally>,
    /// The scenes that are yet to be checked.
    stale: BTreeSet<Name>,
    project_is_stale: bool,
    /// With the story that it checks.
    job: Option<(Story, Job<Finding>)>,
    /// Whether the story has changed since the job began.
    is_outdated: bool,
    /// Whether a skin or a font has, so that none of its findings holds.
    has_old_looks: bool,
    /// Changes whenever the findings do.
    pub revision: u64,
}

enum Finding {
    OfScene(Name, Vec<Diagnostic>),
    OfProject(Vec<Diagnostic>),
}

fn check(
    root: &Path,
    story: &Story,
    mut scenes: Vec<Name>,
    first: &Name,
    outbox: &Outbox<Finding>,
) {
    let mut check = SceneCheck::new(root, story, true);
    // An error must not wait behind a thousand scenes that have none.
    scenes.sort_by_cached_key(|scene| (scene != first, !tooling::has_errors(story, scene)));
    for scene in scenes.into_iter().take_while(|_| outbox.is_wanted()) {
        let found = check.scene(&scene);
        outbox.send(Finding::OfScene(scene, found));
    }
    // In a large game this takes a core for seconds, which the next keystroke would waste.
    let pauses = 0..story.scenes().count().min(1000) / 50;
    pauses
        .take_while(|_| outbox.is_wanted())
        .for_each(|_| std::thread::sleep(Duration::from_millis(25)));
    let borders = |story: &Story| tooling::check_borders(story, root);
    let passes: [&dyn Fn(&Story) -> _; 4] =
        [&tooling::check_project, &tooling::check_takes, &borders, &tooling::check_orphans];
    let found = passes.iter().map(|pass| outbox.is_wanted().then(|| pass(story)));
    if let Some(found) = found.collect::<Option<Vec<_>>>() {
        outbox.send(Finding::OfProject(found.concat()));
    }
}

impl Problems {
    pub fn new(story: &Story) -> Self {
        Self {
            crashes: Vec::new(),
            of_file_names: Vec::new(),
            names_job: None,
            of_project: Vec::new(),
            of_scenes: BTreeMap::new(),
            tallies: BTreeMap::new(),
            stale: tooling::bundle(story).scenes.keys().cloned().collect(),
            project_is_stale: true,
            job: None,
            is_outdated: false,
            has_old_looks: false,
            revision: 0,
        }
    }

    pub fn story_changed(&mut self, old: &Story, new: &Story) {
        self.stale.extend(tooling::changed_scenes(old, new).cloned());
        for gone in tooling::bundle(old).scenes.differing(&tooling::bundle(new).scenes, |_, _| true)
        {
            if !tooling::bundle(new).scenes.contains_key(gone) {
                self.of_scenes.remove(gone);
                self.tallies.remove(gone);
                self.stale.remove(gone);
            }
        }
        let [was, is] = [old, new].map(|story| &tooling::bundle(story).project);
        if (&was.skins, &was.settings.skin) != (&is.skins, &is.settings.skin) {
            self.looks_changed(new);
        }
        self.start_over();
    }

    /// No scene is compiled again for a skin or a font, but any of their texts may fit otherwise.
    pub fn looks_changed(&mut self, story: &Story) {
        self.stale.extend(tooling::bundle(story).scenes.keys().cloned());
        self.has_old_looks = true;
        self.start_over();
    }

    /// Until the story is whole, it is not known which scenes have changed.
    pub fn put_off(&mut self, open_scene: &Name) {
        self.stale.insert(open_scene.clone());
        self.start_over();
    }

    fn set(&mut self, scene: Name, found: Vec<Diagnostic>) {
        let mut tally = Tally::default();
        tally.add(&found);
        self.tallies.insert(scene.clone(), tally);
        self.of_scenes.insert(scene, found);
    }

    fn start_over(&mut self) {
        (self.project_is_stale, self.is_outdated) = (true, true);
        self.job.iter().for_each(|(_, job)| job.cancel());
        self.revision += 1;
    }

    pub fn note_crash(&mut self, crash: Diagnostic) {
        if !self.crashes.contains(&crash) {
            self.crashes.push(crash);
            self.revision += 1;
        }
    }

    fn poll_names(&mut self, deadline: Deadline) {
        match self.names_job.as_ref().map(|job| job.wait(deadline)) {
            None | Some(Update::Pending) => return,
            Some(Update::Result(found)) => self.of_file_names = found,
            Some(Update::Crashed(crash)) => self.note_crash(*crash),
            Some(Update::Ended) => {}
        }
        (self.names_job, self.revision) = (None, self.revision + 1);
    }

    fn poll(&mut self, root: &Path, story: &Story, first: &Name, deadline: Deadline) {
        while self.project_is_stale {
            let Some((checked, job)) = &mut self.job else {
                let scenes = self.stale.iter().cloned().collect();
                let (root, copy, first) = (root.to_owned(), story.clone(), first.clone());
                let job = Job::stream("Checking the project", move |outbox| {
                    check(&root, &copy, scenes, &first, outbox)
                });
                (self.job, self.is_outdated) = (Some((story.clone(), job)), false);
                self.has_old_looks = false;
                continue;
            };
            match job.wait(deadline) {
                Update::Result(Finding::OfScene(scene, found)) => {
                    if !self.has_old_looks && tooling::same_scene(checked, story, &scene) {
                        self.stale.remove(&scene);
                        self.set(scene, found);
                    }
                }
                Update::Result(Finding::OfProject(found)) if !self.is_outdated => {
                    (self.of_project, self.project_is_stale, self.job) = (found, false, None);
                }
                // It may be the last to hold a whole game as that was before a checkout.
                Update::Result(Finding::OfProject(_)) | Update::Ended => {
                    drop_in_background(self.job.take().map(|(story, _)| story))
                }
                Update::Crashed(crash) => {
                    // The same story would crash again, so only a newer one is checked.
                    (self.project_is_stale, self.job) = (self.is_outdated, None);
                    self.note_crash(*crash);
                }
                Update::Pending => return,
            }
            self.revision += 1;
        }
    }
}

impl Workbench {
    /// Until its full check, the open scene has what compiling and its take have found.
    pub(crate) fn note_previewed(&mut self) {
        let Some(Preview { plan, .. }) = &self.preview else { return };
        if self.problems.stale.contains(&plan.scene) {
            let mut found =
                tooling::compile_diagnostics(&self.story, &plan.scene, plan.locale.as_deref());
            if self.measuring().is_some() {
                found.retain(|d| !matches!(d.code, Code::MissingAsset | Code::MissingVoice));
            }
            self.problems.set(plan.scene.clone(), found);
        }
        self.problems.revision += 1;
    }

    pub(crate) fn check_file_names(&mut self) {
        let (documents, assets) =
            (Vec::from_iter(self.stamps.keys().cloned()), self.assets.files.clone());
        let (project, is_project) =
            (self.bundle.project.clone(), self.disk.source == Source::Project);
        self.problems.names_job = Some(Job::start("Checking the files' names", move |_| {
            let files = documents.iter().chain(&*assets).map(String::as_str);
            tooling::check_file_names(&project, files.filter(|_| is_project))
        }));
    }

    /// Lists a background job's crash among the problems.
    pub fn report_crash(&mut self, crash: Diagnostic) {
        self.problems.note_crash(crash);
    }

    /// Whether files are still being looked at, or scenes checked.
    pub fn is_checking(&self) -> bool {
        self.problems.project_is_stale || self.problems.names_job.is_some() || self.assets.is_busy()
    }

    /// How many scenes are yet to be checked.
    pub fn unchecked(&self) -> usize {
        if self.problems.project_is_stale { self.problems.stale.len() } else { 0 }
    }

    /// Takes in what has been measured and checked, and waits for the rest for `patience` at most.
    pub fn wait_for_checks(&mut self, patience: Duration) {
        let deadline = Deadline::after(patience);
        self.poll_scan(deadline);
        if self.compiling.is_some() {
            return;
        }
        self.problems.poll_names(deadline);
        // A clip that is yet to be measured would be reported as missing.
        if self.measuring().is_none() {
            self.problems.poll(&self.disk.root, &self.story, &self.current, deadline);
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

    /// The shot or the actor that a problem is written in, with its scene, which may be a template.
    pub fn faulty_part(&self, problem: &Diagnostic) -> Option<(&Name, Selection)> {
        let part = match problem.path.as_slice() {
            [list, name, ..] if list == "shots" => Selection::Shot(name.as_str().into()),
            [list, name, ..] if list == "actors" => Selection::Actor(name.as_str().into()),
            _ => return None,
        };
        let scenes = &self.bundle.scenes;
        let written_in = scenes.keys().find(|scene| asset_path::scene_file(scene) == problem.file);
        let found_in = || Some(scenes.get_key_value(problem.scene.as_deref()?)?.0);
        Some((written_in.or_else(found_in)?, part))
    }

    /// Every problem: crashed jobs, unreadable files, the project's, then each scene's.
    pub fn problems(&self) -> impl Iterator<Item = &Diagnostic> {
        let scenes = self.problems.of_scenes.keys().flat_map(|scene| self.problems_of(scene));
        self.general_problems().chain(scenes)
    }

    /// Those of [`Self::problems`] that name this scene, or none.
    pub fn problems_in<'a>(
        &'a self,
        scene: Option<&'a str>,
    ) -> impl Iterator<Item = &'a Diagnostic> {
        let lists = self.problems.tallies.iter().filter(move |(own, tally)| match scene {
            Some(scene) => own.as_str() == scene,
            None => tally
                .codes()
                .any(|code| tally.places(code).next().is_some_and(|it| it.0.scene.is_none())),
        });
        let all = self.general_problems().chain(lists.flat_map(|(own, _)| self.problems_of(own)));
        all.filter(move |problem| problem.scene.as_deref() == scene)
    }

    /// [`Self::problems`], in numbers.
    pub fn tally(&self) -> Tally {
        let (mut tally, played) = (Tally::default(), self.played_scenes());
        tally.add(self.general_problems());
        for (scene, own) in &self.problems.tallies {
            if played.contains(scene.as_str()) {
                tally.add(self.problems_of(scene))
            } else {
                tally.merge(own)
            }
        }
        tally
    }

    /// How many errors and warnings there are.
    pub fn problem_counts(&self) -> [usize; 2] {
        let (played, mut live) = (self.played_scenes(), Tally::default());
        live.add(self.general_problems());
        let (retaken, kept): (Vec<_>, Vec<_>) =
            self.problems.tallies.iter().partition(|(scene, _)| played.contains(scene.as_str()));
        retaken.into_iter().for_each(|(scene, _)| live.add(self.problems_of(scene)));
        let all = || kept.iter().map(|(_, tally)| *tally).chain([&live]);
        [Severity::Error, Severity::Warning]
            .map(|severity| all().map(|it| it.of_severity(severity)).sum())
    }

    /// Those in which the take has found something.
    fn played_scenes(&self) -> BTreeSet<&str> {
        let played = self.preview.iter().flat_map(|preview| &preview.recording.diagnostics);
        played.filter_map(|problem| problem.scene.as_deref()).collect()
    }

    fn general_problems(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_files = self.disk.unreadable.iter().chain(&self.problems.of_file_names);
        // A file that cannot be read may own what seems to be an orphan.
        let is_whole = self.disk.unreadable.is_empty() && self.disk.source == Source::Project;
        let of_project =
            self.problems.of_project.iter().filter(move |d| is_whole || d.code != Code::Orphan);
        self.problems.crashes.iter().chain(of_files).chain(of_project)
    }
}

#[cfg(test)]
mod tests {
    use cuewire_shared::doc::Bundle;

    use super::*;

    #[test]
    fn a_check_that_crashes_is_a_problem_and_is_not_tried_again_until_the_story_changes() {
        let story = tooling::compile(Bundle::default(), None);
        let poll = |problems: &mut Problems| {
            problems.poll(Path::new(""), &story, &Name::default(), Deadline::after(Duration::MAX));
        };
        let mut problems = Problems::new(&story);
        problems.job = Some((story.clone(), Job::stream("Checking", |_| panic!("a fault"))));
        problems.of_project = vec![Diagnostic::new(Code::Orphan, "from before", "")];
        poll(&mut problems);
        assert_eq!(problems.crashes[0].message, "Checking failed: a fault");
        assert!(!problems.project_is_stale && problems.job.is_none());
        assert_eq!(problems.of_project[0].message, "from before");

        problems.story_changed(&story, &story);
        poll(&mut problems);
        assert!(problems.of_project.iter().all(|problem| problem.message != "from before"));
    }
}
