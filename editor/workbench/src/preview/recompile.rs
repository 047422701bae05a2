//! Brings the story and the preview up to date with the documents.

use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, TakePlan};
use cuewire_tools::jobs::{Deadline, Job, Update, drop_in_background};

use crate::Workbench;
use crate::preview::{Preview, plan};

/// While the story is [deferred](tooling::defer_compiling).
pub(crate) struct Compiling {
    /// The last whole story that the files and the problems were told of.
    noted: Story,
    job: Option<Job<Story>>,
}

impl Workbench {
    pub(crate) fn recompile(&mut self) {
        self.stop_playtest();
        self.tabs.retain(|name| self.bundle.scenes.contains_key(name));
        if self.scene().is_none() {
            self.show(
                self.tabs.last().or(self.bundle.scenes.keys().next()).cloned().unwrap_or_default(),
            );
        }
        self.select(self.selection().clone());
        self.compile_and_preview();
        if self.assets.is_due() {
            self.wait_for_measuring(self.background.patience);
        }
    }

    pub(crate) fn compile_and_preview(&mut self) {
        self.bundle.assets = self.assets.table.clone();
        let ahead = self.compiled_ahead.take();
        let previous = ahead.as_ref().unwrap_or(&self.story);
        let (story, preview) = self.background_edits.played.take().unwrap_or_else(|| {
            let deferred = tooling::defer_compiling(&self.bundle, previous);
            (deferred.unwrap_or_else(|| tooling::compile_edit(self.bundle.clone(), previous)), None)
        });
        let old = std::mem::replace(&mut self.story, story);
        self.counters.content += 1;
        let plays_alike = self.note_compiled(&old);
        if plays_alike && self.preview.as_ref().is_some_and(|it| it.plan.scene == self.current) {
            return;
        }
        let (is_long, mut spent) = (self.is_long() || ahead.is_some(), self.preview.take());
        let preview = preview.or_else(|| {
            let plan = self.plan();
            let patched = spent.as_mut().and_then(|old| old.after_edit(&self.story, &plan));
            patched.or_else(|| Preview::new(&self.story, plan))
        });
        if is_long {
            // Freeing a long scene takes a while too.
            let rest = preview.as_ref().map(|preview| preview.recording.rest_to_play());
            drop(Job::start("Playing the take", |_| {
                rest.into_iter().for_each(|play| play());
                drop((old, spent));
            }));
        }
        self.set_preview(preview);
    }

    /// Tells the files and the problems what has changed, once all of it is compiled. Returns whether
    /// nothing has.
    fn note_compiled(&mut self, old: &Story) -> bool {
        if tooling::is_deferred(&self.story) {
            self.compiling.get_or_insert_with(|| Compiling { noted: old.clone(), job: None });
            self.problems.put_off(&self.current);
            return false;
        }
        let noted = self.compiling.take().map(|compiling| compiling.noted);
        let (old, is_first) = (noted.as_ref().unwrap_or(old), noted.is_none());
        let (was, is) = (tooling::bundle(old), &self.bundle);
        let plays_alike = is_first
            && Arc::ptr_eq(&was.project, &is.project)
            && Arc::ptr_eq(&was.assets, &is.assets)
            && was.strings.differing(&is.strings, Arc::ptr_eq).next().is_none()
            && was.scenes.len() == is.scenes.len()
            && tooling::changed_scenes(old, &self.story).next().is_none();
        if !plays_alike {
            self.assets.story_changed(old, &self.story, &self.disk.source);
            self.problems.story_changed(old, &self.story);
        }
        noted.into_iter().for_each(drop_in_background);
        plays_alike
    }

    /// Has another thread compile all of a deferred story, and takes that in. Returns whether the
    /// story is whole.
    pub(crate) fn poll_compiling(&mut self, deadline: Deadline) -> bool {
        while let Some(Compiling { job, .. }) = &mut self.compiling {
            let story = self.story.clone();
            let compile = move |_: &_| tooling::whole(&story).clone();
            match job.get_or_insert_with(|| Job::start("Compiling", compile)).wait(deadline) {
                Update::Pending => return false,
                Update::Result(whole) => {
                    (*job, self.compiled_ahead) = (None, Some(whole));
                    self.compile_and_preview();
                }
                Update::Crashed(crash) => self.problems.note_crash(*crash),
                // It would crash again.
                Update::Ended => return false,
            }
        }
        true
    }

    fn plan(&self) -> TakePlan {
        plan(&self.story, &self.current, self.shown_locale(), self.take())
    }

    pub(crate) fn refresh_preview(&mut self) {
        self.set_preview(Preview::new(&self.story, self.plan()));
    }

    pub(crate) fn set_preview(&mut self, preview: Option<Preview>) {
        self.preview = preview;
        self.note_previewed();
        self.counters.content += 1;
        self.counters.preview += 1;
    }
}
