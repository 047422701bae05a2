//! A drag's edits in a long scene. Each is played in the background before it is made, so that
//! the scene follows a frame or two behind the pointer and no frame waits for it.

use cuewire_runtime::{Story, tooling};
use cuewire_shared::Mistake;
use cuewire_tools::jobs::{Job, Update};

use super::draft;
use crate::command::Edit;
use crate::preview::{Preview, plan};
use crate::{Counters, Workbench};

/// A take of up to this many cues is played again well within a frame.
const MOST_CUES_AT_ONCE: usize = 1000;

pub(crate) type Played = (Story, Option<Preview>);

#[derive(Default)]
pub(crate) struct BackgroundEdits {
    running: Option<Running>,
    /// The latest edit, if it came after the one that is running.
    waiting: Option<Edit>,
    /// What the edit that is being made compiles and plays as.
    pub played: Option<Played>,
}

struct Running {
    edit: Edit,
    outcome: draft::Edited,
    /// The counters when it began. If they have moved on, it was played from old documents.
    counters: Counters,
    job: Job<Played>,
}

impl Workbench {
    /// Whether playing the take again would hold a frame up.
    pub fn is_long(&self) -> bool {
        self.preview().is_some_and(|preview| preview.recording.cues.len() > MOST_CUES_AT_ONCE)
    }

    /// Whether an [`crate::Command::EditSoon`] is yet to be made.
    pub fn has_background_edit(&self) -> bool {
        self.background_edits.running.is_some() || self.background_edits.waiting.is_some()
    }

    pub(crate) fn edit_soon(&mut self, edit: Edit) -> Result<(), Mistake> {
        if !self.is_long() {
            self.background_edits = BackgroundEdits::default();
            return self.edit(edit);
        }
        self.background_edits.waiting = Some(edit);
        self.start_background_edit()
    }

    /// Makes the edit that has been played, if one has.
    pub fn poll_background_edit(&mut self) {
        let Some(running) = self.background_edits.running.take() else { return };
        match running.job.poll() {
            Update::Pending => self.background_edits.running = Some(running),
            Update::Result(played) if running.counters == self.counters => {
                self.background_edits.played = Some(played);
                self.adopt(running.outcome);
            }
            Update::Crashed(crash) => self.problems.note_crash(*crash),
            Update::Result(_) | Update::Ended => {
                _ = self.background_edits.waiting.get_or_insert(running.edit)
            }
        }
        // An edit that is refused changes nothing.
        drop(self.start_background_edit());
    }

    /// Makes the latest edit now.
    pub(crate) fn flush_background_edit(&mut self) {
        let BackgroundEdits { running, waiting, .. } = std::mem::take(&mut self.background_edits);
        if let Some(edit) = waiting.or(running.map(|running| running.edit)) {
            drop(self.edit(edit));
        }
    }

    fn start_background_edit(&mut self) -> Result<(), Mistake> {
        let is_free = self.background_edits.running.is_none();
        let Some(edit) = self.background_edits.waiting.take_if(|_| is_free) else { return Ok(()) };
        let mut draft = draft::Draft::of(self);
        draft.apply(edit.clone())?;
        let outcome = draft.finish();
        let (bundle, old) = (outcome.bundle.clone(), self.story.clone());
        let (scene, locale, take) =
            (self.current.clone(), self.shown_locale().cloned(), self.take().clone());
        let job = Job::start("Playing an edit", move |_| {
            let story = tooling::compile_edit(bundle, &old);
            let preview = Preview::new(&story, plan(&story, &scene, locale.as_ref(), &take));
            (story, preview)
        });
        self.background_edits.running =
            Some(Running { edit, outcome, counters: self.counters, job });
        Ok(())
    }
}
