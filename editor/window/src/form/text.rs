//! Fields for plain texts and names.

use std::ops::Deref;

use cuewire_shared::doc::Name;
use cuewire_workbench::{Edit, Named};
use egui::{Key, Response, vec2};

use super::{Form, LINE};
use crate::context::Verb;
use crate::widgets::TextField;

pub(super) fn text_edit<'t>(text: &'t mut String, hint: &str, is_multiline: bool) -> TextField<'t> {
    let field = if is_multiline {
        TextField::multiline(text).with(|edit| edit.desired_rows(2))
    } else {
        TextField::singleline(text)
    };
    let hint = hint.to_owned();
    field.with(|edit| {
        let edit = edit.hint_text(hint).desired_width(f32::INFINITY);
        edit.margin(vec2(6.0, 2.0)).min_size(vec2(0.0, LINE))
    })
}

impl Form<'_, '_> {
    pub fn text<T: Deref<Target = str> + From<String>>(
        &mut self,
        value: &mut T,
        hint: &str,
    ) -> Response {
        let mut text = value.to_owned();
        let response = self.control(text_edit(&mut text, hint, false));
        if response.changed() {
            *value = text.into();
        }
        response
    }

    pub fn note(&mut self, note: &mut String) {
        self.control(text_edit(note, "For you and your team", true));
    }

    /// A text that takes effect only when the artist leaves the field. Escape drops it.
    pub fn committed(&mut self, present: &str, hint: &str) -> Option<String> {
        let draft = self.recall::<Option<String>>("draft").flatten();
        let mut text = draft.clone().unwrap_or_else(|| present.to_owned());
        let response = self.control(text_edit(&mut text, hint, false));
        let (pressed, escaped) =
            self.ui.input(|input| (input.pointer.any_pressed(), input.key_pressed(Key::Escape)));
        // By the time that the press ends, another selection may have taken this field away.
        // Saving and closing end the typing too.
        if (pressed && !response.contains_pointer()) || self.cx.is_invoked(Verb::Save) {
            response.surrender_focus();
        }
        let is_typing =
            response.has_focus() || self.ui.memory(|memory| memory.has_focus(response.id));
        self.remember("draft", is_typing.then(|| text.clone()));
        let text = text.trim();
        (draft.is_some() && !is_typing && !escaped && text != present).then(|| text.to_owned())
    }

    /// A name that every reference follows.
    pub fn rename(&mut self, named: Named, name: &Name) -> Option<Name> {
        let typed = self.committed(name, "")?;
        let must_be_word = matches!(
            named,
            Named::Node | Named::Variable | Named::Function | Named::Parameter | Named::GameAction
        );
        let new = Name::from(if must_be_word { typed.replace(' ', "_") } else { typed });
        self.note_rename(name, &new);
        self.run(Edit::Rename(named, name.clone(), new.clone()));
        Some(new)
    }
}
