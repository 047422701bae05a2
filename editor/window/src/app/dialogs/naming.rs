//! The dialog that asks for a name: of a new scene, of a template, or in place of an old one.

use std::collections::BTreeMap;

use cuewire_shared::doc::Name;
use cuewire_shared::{Mistake, Time};
use cuewire_workbench::{Edit, Named, Workbench};

use super::Prompt;
use super::closing::AfterTyping;
use crate::app::App;
use crate::widgets::{self, sentence};

pub(crate) struct Naming {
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
    pub(crate) fn is_name_refused(&self) -> bool {
        matches!(self.prompts.front(), Some(Prompt::Name(naming)) if naming.refused.is_some())
    }

    pub(crate) fn ask_for_name(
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

    pub(crate) fn ask_to_rename(&mut self, named: Named, old: Name) {
        self.ask_for_name(&format!("Rename {old}"), &old.clone(), move |new| {
            Edit::Rename(named, old.clone(), new)
        });
    }

    pub(super) fn naming(&mut self, mut naming: Naming) {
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
        if let (Some("Done"), Some(session)) = (pressed, &self.session) {
            let (edit, before) =
                ((naming.edit)(naming.text.trim().into()), flow_starts(&session.bench));
            let is_template = matches!(edit, Edit::MakeTemplate(..));
            naming.refused = self.run_or_start(edit.into()).err();
            let after = self.bench().map(flow_starts).unwrap_or_default();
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
