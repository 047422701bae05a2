//! The questions and messages that stand in front of the window, one at a time.

use std::collections::BTreeMap;

use cuewire_shared::doc::Name;
use cuewire_shared::{Diagnostic, Mistake, Time};
use cuewire_workbench::{DocKey, Edit, Named, Recovery, Workbench};
use egui::{Id, Key, Modal, RichText, Ui};

use super::closing::{AfterTyping, Leaving};
use super::{App, import, strings, video, voice};
use crate::widgets::search_list::SearchList;
use crate::widgets::{self, sentence};

pub(super) enum Prompt {
    Failure(&'static str, Diagnostic),
    Unsaved(Leaving),
    /// Waits for the running jobs.
    Working(Leaving),
    Confirm(Question),
    Recover(Recovery),
    /// Work to recover for a project that is gone.
    Homeless(Recovery),
    Import(import::ImportPrompt),
    Recordings(Box<voice::Report>),
    Name(Naming),
    Palette(SearchList),
    Strings(strings::Exchange),
    Video(video::VideoForm),
}

pub(super) struct Question {
    title: &'static str,
    text: String,
    button: &'static str,
    then: Box<dyn FnOnce(&mut App)>,
}

pub(super) struct Naming {
    title: String,
    text: String,
    is_typed_in: bool,
    is_new: bool,
    refused: Option<Mistake>,
    edit: Box<dyn Fn(Name) -> Edit>,
}

/// When each of the flow's steps last starts.
fn flow_starts(bench: &Workbench) -> BTreeMap<Name, Time> {
    let cues = bench.preview().into_iter().flat_map(|preview| &preview.recording.cues);
    cues.filter(|cue| cue.on_flow).map(|cue| (cue.step.clone(), cue.start)).collect()
}

impl App {
    pub(super) fn is_prompting(&self) -> bool {
        !self.prompts.is_empty()
            || self.picker.is_some()
            || self.merging.is_showing()
            || self
                .bench()
                .is_some_and(|bench| bench.conflict().is_some() || bench.is_folder_gone())
    }

    /// Does `then` if the artist presses `button`. Enter and Escape both cancel.
    pub(super) fn confirm(
        &mut self,
        title: &'static str,
        text: String,
        button: &'static str,
        then: impl FnOnce(&mut Self) + 'static,
    ) {
        self.prompts.push_back(Prompt::Confirm(Question {
            title,
            text,
            button,
            then: Box::new(then),
        }));
        self.ctx.request_repaint();
    }

    pub(super) fn is_name_refused(&self) -> bool {
        matches!(self.prompts.front(), Some(Prompt::Name(naming)) if naming.refused.is_some())
    }

    pub(super) fn ask_for_name(
        &mut self,
        title: &str,
        text: &str,
        edit: impl Fn(Name) -> Edit + 'static,
    ) {
        let naming = Naming {
            title: title.to_owned(),
            text: text.to_owned(),
            is_typed_in: false,
            is_new: true,
            refused: None,
            edit: Box::new(edit),
        };
        self.prompts.push_back(Prompt::Name(naming));
    }

    pub(super) fn ask_to_rename(&mut self, named: Named, old: Name) {
        self.ask_for_name(&format!("Rename {old}"), &old.clone(), move |new| {
            Edit::Rename(named, old.clone(), new)
        });
    }

    pub(super) fn show_prompt(&mut self) {
        let conflict = self.bench().and_then(|bench| bench.conflict().cloned());
        match self.prompts.pop_front() {
            Some(Prompt::Failure(title, problem)) => self.failure(title, problem),
            Some(Prompt::Unsaved(then)) => self.unsaved(then),
            Some(Prompt::Working(then)) => self.working(then),
            Some(Prompt::Confirm(question)) => self.question(question),
            Some(Prompt::Homeless(recovery)) => self.homeless(recovery),
            Some(Prompt::Recover(recovery)) => self.recover(recovery),
            Some(Prompt::Video(form)) => self.video_form(form),
            Some(Prompt::Import(prompt)) => self.import_prompt(prompt),
            Some(Prompt::Recordings(report)) => self.recordings_report(report),
            Some(Prompt::Name(naming)) => self.naming(naming),
            Some(Prompt::Strings(exchange)) => self.exchange(exchange),
            Some(Prompt::Palette(list)) => self.palette(list),
            None if self.picker.is_some() => {}
            None if self.bench().is_some_and(Workbench::is_folder_gone) => self.folder_gone(),
            None => conflict.into_iter().for_each(|key| self.conflict(&key)),
        }
    }

    /// Shows a dialog, and returns the button that was pressed. Enter presses the first button,
    /// and Escape the one named Cancel or OK.
    pub(super) fn dialog(
        &self,
        title: &str,
        buttons: &[&'static str],
        body: impl FnOnce(&mut Ui),
    ) -> Option<&'static str> {
        let frame = egui::Frame::window(&self.ctx.global_style()).inner_margin(18);
        let modal = Modal::new(Id::new(("prompt", title))).frame(frame).show(&self.ctx, |ui| {
            let key = |key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
            let escaped = buttons
                .iter()
                .find(|button| ["Cancel", "OK"].contains(button))
                .filter(|_| key(Key::Escape));
            let mut pressed = escaped.or(buttons.first().filter(|_| key(Key::Enter))).copied();
            ui.set_width(420.0);
            ui.heading(title);
            ui.add_space(6.0);
            body(ui);
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding = egui::vec2(12.0, 4.0);
                for (place, label) in buttons.iter().enumerate() {
                    let button = if place == 0 {
                        widgets::primary_button(ui, self.theme(), label)
                    } else {
                        ui.button(*label)
                    };
                    pressed = pressed.or(button.clicked().then_some(label));
                }
            });
            pressed
        });
        modal.inner.inspect(|_| self.ctx.request_repaint())
    }

    pub(super) fn files_of<'a>(&self, keys: impl Iterator<Item = &'a DocKey>) -> String {
        let files: Vec<_> = keys.filter_map(|key| Some(self.bench()?.file_of(key))).collect();
        let more =
            if files.len() > 4 { format!(" and {} more", files.len() - 4) } else { String::new() };
        files[..files.len().min(4)].join(", ") + &more
    }

    fn failure(&mut self, title: &'static str, problem: Diagnostic) {
        let pressed = self.dialog(title, &["OK"], |ui| {
            let line = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
            if !problem.file.is_empty() {
                ui.label(RichText::new(format!("{}{line}", problem.file)).monospace());
            }
            ui.label(sentence(&problem.message) + ".");
            ui.weak(sentence(&problem.hint));
        });
        if pressed.is_none() {
            self.prompts.push_front(Prompt::Failure(title, problem));
        }
    }

    fn question(&mut self, question: Question) {
        let body = |ui: &mut Ui| drop(ui.label(&question.text));
        match self.dialog(question.title, &["Cancel", question.button], body) {
            Some("Cancel") => {}
            Some(_) => (question.then)(self),
            None => self.prompts.push_front(Prompt::Confirm(question)),
        }
    }

    fn naming(&mut self, mut naming: Naming) {
        let pressed = self.dialog(&naming.title.clone(), &["Done", "Cancel"], |ui| {
            let mut field = widgets::TextField::singleline(&mut naming.text)
                .with(|edit| edit.desired_width(f32::INFINITY))
                .show(ui);
            widgets::name(&field.response, "New name");
            field.response.request_focus();
            naming.is_typed_in |= field.response.changed();
            if std::mem::take(&mut naming.is_new) {
                let all = [0, naming.text.chars().count()].map(egui::text::CCursor::new);
                field
                    .state
                    .cursor
                    .set_char_range(Some(egui::text::CCursorRange::two(all[0], all[1])));
                field.state.store(ui.ctx(), field.response.id);
            }
            if let Some(mistake) = &naming.refused {
                ui.colored_label(self.theme().error, sentence(&mistake.to_string()));
            }
        });
        // Closing the window finishes the typing, as it does in a panel's field.
        let is_leaving = matches!(self.waits_for_typing, Some(AfterTyping::Leave(_)));
        let pressed = pressed.or((is_leaving && naming.is_typed_in).then_some("Done"));
        if let (Some("Done"), Some(session)) = (pressed, &mut self.session) {
            let (edit, before) =
                ((naming.edit)(naming.text.trim().into()), flow_starts(&session.bench));
            let is_template = matches!(edit, Edit::MakeTemplate(..));
            naming.refused = session.bench.run(edit).err();
            let after = flow_starts(&session.bench);
            let moved = before
                .iter()
                .find(|(step, start)| after.get(*step).is_some_and(|now| now != *start));
            if let Some((step, _)) = moved.filter(|_| is_template) {
                let cause = format!(
                    "`{step}` has moved, since the flow now waits for all that is in the template"
                );
                self.warn(&Mistake::new(cause, "change when the Use's next step follows, or undo"));
            }
        }
        if pressed.is_none() || (pressed == Some("Done") && naming.refused.is_some()) {
            self.prompts.push_front(Prompt::Name(naming));
        }
    }
}
