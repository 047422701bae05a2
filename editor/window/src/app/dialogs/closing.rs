//! AfterClosing a project, by any way, without dropping a half-typed text, a running job or an edit.

use cuewire_workbench::Workbench;
use egui::{ProgressBar, Ui, UserAttentionType, ViewportCommand};

use super::Prompt;
use crate::app::App;
use crate::context::Verb;

/// What to do once the open project may go.
pub(crate) type AfterClosing = Box<dyn FnOnce(&mut App) + Send>;

/// What waits for the field that has the focus to hand in its text.
pub(crate) enum AfterTyping {
    Save,
    Leave(AfterClosing),
}

impl App {
    /// Does `then` once nothing is at stake, or the artist has said what to do about it.
    pub(crate) fn when_safe(&mut self, then: impl FnOnce(&mut Self) + Send + 'static) {
        self.prompts.retain(|prompt| !matches!(prompt, Prompt::Unsaved(_) | Prompt::Working(_)));
        self.after_typing(AfterTyping::Leave(Box::new(then)));
    }

    /// Some fields, such as a step's name, make their edit only when the typing is over.
    pub(crate) fn after_typing(&mut self, then: AfterTyping) {
        if self.is_typing() {
            self.invoked.push(Verb::Save);
            self.waits_for_typing = Some(then);
            self.ctx.request_repaint();
        } else {
            self.resume(then);
        }
    }

    fn is_typing(&self) -> bool {
        self.session.is_some() && self.ctx.text_edit_focused()
    }

    /// After the panels and the dialog have had their turn. If what was typed `is_refused`, the
    /// project stays open, for the artist to see why.
    pub(crate) fn finish_typing(&mut self, is_refused: bool) {
        if self.invoked.contains(&Verb::Save) {
            return;
        }
        match self.waits_for_typing.take() {
            Some(AfterTyping::Leave(_)) if is_refused => {}
            Some(then) => self.resume(then),
            None => {}
        }
    }

    fn resume(&mut self, then: AfterTyping) {
        match then {
            AfterTyping::Save => self.save(Box::new(|_| {})),
            AfterTyping::Leave(then) => self.when_idle(Box::new(|app| app.when_saved(then))),
        }
    }

    /// Does `then` once no job is running.
    pub(crate) fn when_idle(&mut self, then: AfterClosing) {
        if self.is_working() {
            self.prompts.push_front(Prompt::Working(then));
            self.ctx.request_repaint();
        } else {
            then(self);
        }
    }

    fn when_saved(&mut self, then: AfterClosing) {
        self.session.iter_mut().for_each(|session| session.bench.end_gesture());
        if self.has_unsaved() {
            self.prompts.push_front(Prompt::Unsaved(then));
            self.ctx.request_repaint();
        } else {
            then(self);
        }
    }

    pub(crate) fn has_unsaved(&self) -> bool {
        self.bench().is_some_and(|bench| !bench.unsaved().is_empty())
    }

    pub(crate) fn unsaved(&mut self, then: AfterClosing) {
        let files = self.files_of(self.bench().map(Workbench::unsaved).unwrap_or_default().iter());
        let body = |ui: &mut Ui| drop(ui.label(format!("There are unsaved changes to {files}.")));
        match self.dialog("Save your changes?", &["Save them", "Discard them", "Cancel"], body) {
            Some("Save them") => self.save(then),
            Some("Discard them") => then(self),
            Some(_) => {}
            None => self.prompts.push_front(Prompt::Unsaved(then)),
        }
    }

    pub(crate) fn working(&mut self, then: AfterClosing) {
        if !self.is_working() {
            return self.after_jobs(then);
        }
        let pressed = self.dialog("Waiting for work to finish", &["Cancel", "Stop the work"], |ui| {
            for (title, progress) in self.job_progress() {
                ui.label(title);
                ui.add(ProgressBar::new(progress.share()).desired_height(8.0));
            }
            ui.weak("Cuewire goes on by itself when it is done. Cancel keeps the project open, and the work running.");
        });
        if pressed == Some("Stop the work") {
            self.job_progress().for_each(|(_, progress)| progress.cancel());
        }
        if pressed != Some("Cancel") {
            self.prompts.push_front(Prompt::Working(then));
        }
    }

    /// An export that has failed must be seen to have.
    fn after_jobs(&mut self, then: AfterClosing) {
        if !self.prompts.iter().any(|prompt| matches!(prompt, Prompt::Failure(..))) {
            then(self);
        }
        self.ctx.request_repaint();
    }

    pub(crate) fn quit(&mut self) {
        self.close();
        self.may_quit = true;
        self.ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    /// Whether the system has asked to close the window, which is then held open.
    fn hold_window_open(&self) -> bool {
        let is_asked = !self.may_quit && self.ctx.input(|input| input.viewport().close_requested());
        if is_asked {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        is_asked
    }

    pub(crate) fn handle_close_request(&mut self) {
        if self.hold_window_open() {
            self.invoke(Verb::Quit);
        }
    }

    /// In place of a frame, while the window is minimised or covered.
    pub fn run_hidden(&mut self) {
        if self.hold_window_open() {
            self.invoke(Verb::Quit);
            if !self.may_quit {
                // Wayland lets a program only ask for attention.
                let attention = ViewportCommand::RequestUserAttention(UserAttentionType::Critical);
                for command in
                    [ViewportCommand::Minimized(false), ViewportCommand::Focus, attention]
                {
                    self.ctx.send_viewport_cmd(command);
                }
            }
        } else if matches!(self.prompts.front(), Some(Prompt::Working(_))) {
            self.finish_jobs();
            if !self.is_working()
                && let Some(Prompt::Working(then)) = self.prompts.pop_front()
            {
                self.after_jobs(then);
            }
            self.autosave();
        }
    }
}
