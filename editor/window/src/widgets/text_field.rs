//! The one text field of the window: egui's, made to work in right-to-left text too.

use std::sync::Arc;

use egui::text::{CCursorRange, LayoutJob};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::text_selection::text_cursor_state::cursor_rect;
use egui::text_selection::visuals::paint_text_cursor;
use egui::{
    Align, Color32, Event, FontId, Key, Response, TextBuffer, TextEdit, TextStyle, Ui, vec2,
};

use super::bidi::{self, Ordered};

/// Styles a text, for a width.
type Styling<'t> = &'t dyn Fn(&str, f32) -> LayoutJob;
type Setting<'t> = Box<dyn for<'e> FnOnce(TextEdit<'e>) -> TextEdit<'e> + 't>;

pub struct TextField<'t> {
    text: &'t mut String,
    is_multiline: bool,
    font: Option<FontId>,
    styled: Option<Styling<'t>>,
    settings: Vec<Setting<'t>>,
}

impl<'t> TextField<'t> {
    pub fn singleline(text: &'t mut String) -> Self {
        Self { text, is_multiline: false, font: None, styled: None, settings: Vec::new() }
    }

    pub fn multiline(text: &'t mut String) -> Self {
        Self { is_multiline: true, ..Self::singleline(text) }
    }

    pub fn font(self, font: FontId) -> Self {
        Self { font: Some(font), ..self }
    }

    pub fn styled(self, job: Styling<'t>) -> Self {
        Self { styled: Some(job), ..self }
    }

    /// Sets any other of egui's options.
    pub fn with(mut self, setting: impl for<'e> FnOnce(TextEdit<'e>) -> TextEdit<'e> + 't) -> Self {
        self.settings.push(Box::new(setting));
        self
    }

    pub fn show(self, ui: &mut Ui) -> TextEditOutput {
        if !bidi::has_right_to_left(self.text) {
            return self.edit(ui).0;
        }
        let focused = ui.memory(|memory| memory.focused());
        let before = focused.and_then(|id| TextEditState::load(ui.ctx(), id)?.cursor.char_range());
        let from_right = before.is_some_and(|it| is_from_right_at(self.text, it.primary.index.0));
        // egui's own caret and selection take a row to run from the left.
        let style = ui.style().clone();
        ui.visuals_mut().selection.bg_fill = Color32::TRANSPARENT;
        ui.visuals_mut().text_cursor.stroke.color = Color32::TRANSPARENT;
        swap_arrows(ui, from_right);
        let (mut output, ordered) = self.edit(ui);
        swap_arrows(ui, from_right);
        ui.set_style(style);
        match ordered {
            Some(ordered) => {
                let before = before.filter(|_| focused == Some(output.response.id));
                place_cursor(ui, &mut output, &ordered, before);
                paint_cursor(ui, &output, &ordered);
            }
            None => ui.ctx().request_repaint(),
        }
        output
    }

    fn edit(self, ui: &mut Ui) -> (TextEditOutput, Option<Arc<Ordered>>) {
        let Self { text, is_multiline, font, styled, settings } = self;
        let font = font.unwrap_or_else(|| TextStyle::Body.resolve(ui.style()));
        let from_right = is_from_right_at(text, 0);
        let mut ordered = None;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let job = match styled {
                Some(job) => job(text.as_str(), width),
                None => plain(ui, text.as_str(), font.clone(), is_multiline.then_some(width)),
            };
            let galley = ui.painter().layout_job(job);
            ordered = bidi::in_order(ui.ctx(), &galley);
            ordered.as_ref().map_or(galley, |ordered| ordered.galley.clone())
        };
        let edit =
            if is_multiline { TextEdit::multiline(text) } else { TextEdit::singleline(text) };
        let edit = edit.horizontal_align(if from_right { Align::Max } else { Align::Min });
        let edit =
            settings.into_iter().fold(edit.font(font.clone()), |edit, setting| setting(edit));
        (edit.layouter(&mut layouter).show(ui), ordered)
    }
}

impl egui::Widget for TextField<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).response.response
    }
}

/// With no width, it is one row.
fn plain(ui: &Ui, text: &str, font: FontId, width: Option<f32>) -> LayoutJob {
    let visuals = ui.visuals();
    let color = visuals.override_text_color.unwrap_or(visuals.widgets.inactive.text_color());
    let job = LayoutJob::simple(text.to_owned(), font, color, width.unwrap_or(f32::INFINITY));
    LayoutJob { break_on_newline: width.is_some(), keep_trailing_whitespace: true, ..job }
}

/// Whether the paragraph with this character reads from the right.
fn is_from_right_at(text: &str, character: usize) -> bool {
    let nth = text.chars().take(character).filter(|c| *c == '\n').count();
    let paragraph = text.split('\n').nth(nth).unwrap_or_default();
    bidi::has_right_to_left(paragraph) && bidi::reads_from_right(paragraph)
}

/// To egui, Right is onward through the text.
fn swap_arrows(ui: &Ui, from_right: bool) {
    ui.input_mut(|input| {
        for event in input.events.iter_mut().filter(|_| from_right) {
            match event {
                Event::Key { key: key @ Key::ArrowLeft, .. } => *key = Key::ArrowRight,
                Event::Key { key: key @ Key::ArrowRight, .. } => *key = Key::ArrowLeft,
                _ => {}
            }
        }
    });
}

/// Does again what egui did by a place on the screen: a click, a drag, or a move to another row.
fn place_cursor(
    ui: &Ui,
    output: &mut TextEditOutput,
    ordered: &Ordered,
    before: Option<CCursorRange>,
) {
    let (response, galley) = (&output.response.response, &*ordered.galley);
    let cursor = &mut output.state.cursor;
    let is_vertical = ui.input(|it| it.key_pressed(Key::ArrowUp) || it.key_pressed(Key::ArrowDown));
    if let Some(pointer) = response.interact_pointer_pos() {
        let (at, is_dragged) = (pointer - output.galley_pos, ui.is_being_dragged(response.id));
        cursor.pointer_interaction(ui, response, ordered.cursor_at(at), galley, is_dragged);
    } else if let Some((before, mut now)) = before.zip(cursor.char_range()).filter(|_| is_vertical)
        && let [old, new] = [before, now].map(|range| galley.pos_from_cursor(range.primary))
        && old.top() != new.top()
    {
        let is_selecting = ui.input(|input| input.modifiers.shift) && !now.is_empty();
        now.primary = ordered.cursor_at(vec2(now.h_pos.unwrap_or(old.left()), new.center().y));
        now.secondary = if is_selecting { now.secondary } else { now.primary };
        cursor.set_char_range(Some(now));
    } else {
        return;
    }
    output.cursor_range = output.cursor_range.and(cursor.char_range());
    output.state.clone().store(ui.ctx(), response.id);
}

fn paint_cursor(ui: &Ui, output: &TextEditOutput, ordered: &Ordered) {
    let (galley, at) = (&ordered.galley, output.galley_pos);
    let has_focus = ui.memory(|memory| memory.has_focus(output.response.id));
    let Some(range) = output.state.cursor.range(galley).filter(|_| has_focus) else { return };
    let (painter, colors) =
        (ui.painter_at(output.text_clip_rect.expand(1.0)), ui.visuals().selection);
    let selected = range.as_sorted_char_range();
    for rect in ordered.covered(selected.start.0..selected.end.0) {
        let painter = painter.with_clip_rect(rect.translate(at.to_vec2()));
        painter.rect_filled(painter.clip_rect(), 0, colors.bg_fill);
        painter.galley_with_override_text_color(at, galley.clone(), colors.stroke.color);
    }
    if ui.input(|input| input.focused) {
        let caret = cursor_rect(galley, &range.primary, 0.0).translate(at.to_vec2());
        paint_text_cursor(ui, &painter, caret, 0.0);
    }
}
