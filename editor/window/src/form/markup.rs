//! Fields for the texts that a player reads, and for their translations.

use std::ops::Range;

use cuewire_shared::doc::{Markup, TextId, Translation};
use cuewire_shared::expr::Scope;
use cuewire_shared::markup;
use cuewire_workbench::Edit;
use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, KeyboardShortcut, Modifiers, TextEdit};

use super::Form;
use super::expression::words;
use super::text::text_edit;
use crate::icons;

/// Each button's icon and label, and what goes before and after the selection.
const TAGS: [[&str; 4]; 8] = [
    [icons::TEXT_B, "Bold", "[b]", "[/b]"],
    [icons::TEXT_ITALIC, "Italic", "[i]", "[/i]"],
    [icons::PALETTE, "Colour", "[color=#ffcc55]", "[/color]"],
    [icons::WAVE_SINE, "Wave", "[wave]", "[/wave]"],
    [icons::VIBRATE, "Shake", "[shake]", "[/shake]"],
    [icons::GAUGE, "Typing speed", "[speed=0.5]", "[/speed]"],
    [icons::PAUSE, "Pause", "[pause=500ms]", ""],
    [icons::LIGHTNING, "Event for the game", "[event=flash]", ""],
];

/// Puts tags around the selected characters, or takes them away if they are there.
/// Returns the new text and its selection.
fn wrap(text: &str, selected: Range<usize>, open: &str, close: &str) -> (String, Range<usize>) {
    let byte = |place| text.char_indices().nth(place).map_or(text.len(), |(byte, _)| byte);
    let (from, to) = (byte(selected.start), byte(selected.end));
    let (before, inside, after) = (&text[..from], &text[from..to], &text[to..]);
    let (before, after) = match before.strip_suffix(open).zip(after.strip_prefix(close)) {
        Some((before, after)) => (before.to_owned(), after.to_owned()),
        None => (format!("{before}{open}"), format!("{close}{after}")),
    };
    let start = before.chars().count();
    (format!("{before}{inside}{after}"), start..start + inside.chars().count())
}

impl Form<'_, '_> {
    /// A wide field under its label and the buttons for markup. Returns the field's id.
    pub fn rich_text(&mut self, label: &str, text: &mut Markup, hint: &str) -> Id {
        self.paint_label(label, self.span.span());
        let mut field = self.wide(label);
        let insert = field.icon(icons::BRACKETS_CURLY, "Insert a variable", false);
        let mut tags = field.pick(&insert, |cx| words(cx)).map(|word| (format!("{{{word}}}"), ""));
        for [icon, label, open, close] in TAGS.into_iter().rev() {
            if field.icon(icon, label, false).clicked() {
                tags = Some((open.to_owned(), close));
            }
        }
        field.end_line();
        let (id, ctx) = (field.id.with("text"), field.ui.ctx().clone());
        if let Some((open, close)) = tags {
            let end = text.chars().count();
            let selected = field.recall("selected").unwrap_or(if close.is_empty() {
                end..end
            } else {
                0..end
            });
            let (wrapped, selected) = wrap(text, selected, &open, close);
            *text = wrapped.into();
            let mut state = TextEdit::load_state(&ctx, id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(selected.start),
                CCursor::new(selected.end),
            )));
            field.markup(text, hint, 3);
            state.store(&ctx, id);
            ctx.memory_mut(|memory| memory.request_focus(id));
        } else {
            field.markup(text, hint, 3);
        }
        id
    }

    /// Enter leaves the field, and Shift+Enter breaks the line.
    pub fn markup(&mut self, text: &mut Markup, hint: &str, rows: usize) {
        let (mut typed, id) = (text.to_string(), self.id.with("text"));
        let response = self.control(text_edit(&mut typed, hint, true).with(|edit| {
            let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
            edit.id(id).desired_rows(rows).return_key(new_line)
        }));
        if response.changed() {
            *text = typed.into();
        }
        if response.has_focus() {
            // A click on a button takes the focus, and the selection with it.
            if let Some(range) =
                TextEdit::load_state(self.ui.ctx(), id).and_then(|state| state.cursor.char_range())
            {
                let range = range.as_sorted_char_range();
                self.remember("selected", range.start.0..range.end.0);
            }
            if self.ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
                response.surrender_focus();
            }
        }
        let project = self.cx.bench.project();
        let checked =
            markup::compile(text, &mut Scope { project, step_id: &mut |step| Ok(step.into()) });
        if let (Err(mistake), false) = (checked, self.has_parameter(text)) {
            self.mistake(&mistake);
        }
    }

    /// A row for a text in the language that is showing, unless that is the source.
    pub fn translation(&mut self, label: &str, id: TextId, source: &Markup) {
        let bench = self.cx.bench;
        let Some(locale) = bench.locale().filter(|_| !source.is_empty()) else { return };
        let known =
            bench.bundle().strings.get(locale).and_then(|strings| strings.texts.get(id.as_str()));
        let text = known.map(|known| known.text.clone()).unwrap_or_default();
        let mut row = self.row(&format!("{label} in {locale}"));
        let stale = known.filter(|known| known.is_stale(source));
        let is_confirmed =
            stale.is_some() && row.icon(icons::CHECK, "It is still right", false).clicked();
        let changed = row.edit(&text, |row, text| row.markup(text, "Not translated yet", 1));
        if let Some(stale) = stale {
            row.hint(&format!("Translated from “{}”", stale.source));
        }
        if let Some(text) = changed.or(is_confirmed.then_some(text)) {
            let translation =
                (!text.is_empty()).then(|| Translation { source: source.clone(), text });
            row.run(Edit::SetTranslation { locale: locale.clone(), id, translation });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_go_around_characters_and_come_off_again() {
        let (bold, selected) = wrap("größer als", 2..6, "[b]", "[/b]");
        assert_eq!((bold.as_str(), selected.clone()), ("gr[b]ößer[/b] als", 5..9));
        assert_eq!(wrap(&bold, selected, "[b]", "[/b]"), ("größer als".to_owned(), 2..6));
        assert_eq!(wrap("a", 7..9, "[pause=1s]", "").0, "a[pause=1s]");
    }

    #[test]
    fn every_button_makes_valid_markup() {
        for [_, label, open, close] in TAGS {
            let text = wrap("Hello", 1..3, open, close).0;
            assert!(markup::parse(&text).is_ok(), "{label}");
            assert_eq!(markup::plain(&text), "Hello");
        }
    }
}
