//! Long work in the window: a bar with Cancel in the status bar, and then a completion.

use std::time::Duration;

use cuewire_shared::{Diagnostic, Mistake};
use cuewire_tools::jobs::{Deadline, Job, Progress, Stopped, Update};
use cuewire_workbench::{Command, Edit};
use egui::{Button, ProgressBar, Ui};

use super::App;
use super::dialogs::Prompt;
use super::session::Session;
use crate::panels::memo::is_large;
use crate::widgets;

/// In seconds.
const POLLED_EVERY: f32 = 0.1;
const WIDE_EDIT: &str = "Changing every scene";

type Completion = Box<dyn FnOnce(&mut App) + Send>;

pub(super) struct Running {
    title: String,
    job: Job<Completion>,
}

impl App {
    /// Does `work` on another thread. `then` gets its result, also after Cancel.
    pub fn start_job<T: Send + 'static>(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let title = title.into();
        let job = Job::start(&title, move |progress| {
            let result = work(progress);
            Box::new(move |app: &mut Self| then(app, result)) as Completion
        });
        self.jobs.push(Running { title, job: job.tidying_on_drop() });
        self.ctx.request_repaint();
    }

    /// The same, for work that a small project is done with at once. That then shows no bar.
    /// `then` gets only a result: a failure is reported under `failed`.
    pub(super) fn start_task<T: Send + 'static>(
        &mut self,
        (title, failed): (&str, &'static str),
        work: impl FnOnce(&Progress) -> Result<T, Stopped> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        // "Saved." must not stand beside the next save's bar.
        self.notice.take_if(|notice| !notice.is_warning);
        self.start_job(title, work, move |app, outcome| match outcome {
            Ok(result) => then(app, result),
            Err(Stopped::Cancelled) => app.tell(format!("Cancelled. {failed}.")),
            Err(Stopped::Failed(problem)) => {
                app.prompts.push_back(Prompt::Failure(failed, *problem))
            }
        });
        if let Some(running) = self.jobs.pop() {
            self.look_in_on(running, Deadline::after(self.patience));
        }
    }

    /// Runs a command. An edit that walks all of a large project becomes a task, unless it is refused.
    pub(crate) fn run_or_start(&mut self, command: Command) -> Result<(), Mistake> {
        let Some(Session { bench, .. }) = &mut self.session else { return Ok(()) };
        let edit = match command {
            Command::Edit(edit) if bench.is_wide(&edit) && is_large(bench.bundle()) => edit,
            command => return bench.run(command),
        };
        let said = match &edit {
            Edit::Rename(_, old, new) => format!("Renamed “{old}” to “{new}”."),
            _ => "Every scene is up to date.".to_owned(),
        };
        let work = bench.begin_wide_edit(edit)?;
        self.start_task((WIDE_EDIT, "Nothing was changed"), work, |app, wide| {
            match app.session.as_mut().map(|it| it.bench.finish_wide_edit(wide)) {
                Some(Err(mistake)) => app.warn(&mistake),
                Some(Ok(())) | None => app.tell(said),
            }
        });
        Ok(())
    }

    /// Until it is made, a save or an export would lack it, and Undo would take back another.
    pub(super) fn awaits_wide_edit(&self) -> bool {
        self.jobs.iter().any(|running| running.title == WIDE_EDIT)
    }

    fn look_in_on(&mut self, running: Running, deadline: Deadline) {
        match running.job.wait(deadline) {
            Update::Pending => self.jobs.push(running),
            Update::Result(completion) => completion(self),
            Update::Crashed(crash) => self.show_crash(*crash),
            Update::Ended => {}
        }
    }

    pub fn is_working(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Each running job's title and progress.
    pub(super) fn job_progress(&self) -> impl Iterator<Item = (&str, &Progress)> {
        self.jobs.iter().map(|running| (running.title.as_str(), running.job.progress()))
    }

    pub(super) fn finish_jobs(&mut self) {
        for running in std::mem::take(&mut self.jobs) {
            self.look_in_on(running, Deadline::after(Duration::ZERO));
        }
        if !self.awaits_wide_edit() {
            std::mem::take(&mut self.after_wide_edit).into_iter().for_each(|then| then(self));
        }
        if self.is_working() {
            self.ctx.request_repaint_after_secs(POLLED_EVERY);
        }
    }

    /// Looks in on the jobs that have no bar: they load pictures, thumbnails, sounds and fonts.
    pub(super) fn poll_loaders(&mut self) {
        // With no project there is no status bar, so a crash waits for one.
        let Some(Session { media, .. }) = &mut self.session else { return };
        let fonts = match self.font_search.as_ref().map(Job::poll) {
            Some(Update::Crashed(crash)) => Err(crash),
            _ => Ok(()),
        };
        let outcomes =
            [media.view.receive(), media.thumbnails.receive(), media.clips.check(), fonts];
        outcomes.into_iter().filter_map(Result::err).for_each(|crash| self.show_crash(*crash));
    }

    pub(super) fn show_crash(&mut self, crash: Diagnostic) {
        self.warn(&Mistake::new(&crash.message, &crash.hint));
        if let Some(session) = &mut self.session {
            session.bench.report_crash(crash);
        }
    }

    /// From right to left.
    pub(super) fn job_bars(&self, ui: &mut Ui) {
        let reloading = self.session.iter().filter_map(|session| session.watcher.progress());
        for (title, progress) in self.job_progress().chain(reloading.map(|it| ("Reloading", it))) {
            ui.add_space(12.0);
            let cancel = ui.add_enabled(!progress.is_cancelled(), Button::new("Cancel").small());
            widgets::name(&cancel, format!("Cancel: {title}"));
            if cancel.clicked() {
                progress.cancel();
            }
            ui.add(ProgressBar::new(progress.share()).desired_width(140.0).desired_height(8.0));
            ui.label(format!("{title}  {:.0}%", progress.share() * 100.0));
        }
    }
}
