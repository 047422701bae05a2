//! The table itself. Only the rows in view are laid out.

use cuewire_runtime::tooling::TextKind;
use cuewire_shared::doc::Translation;
use cuewire_workbench::Command;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align2, Color32, FontId, Frame, Id, Key, KeyboardShortcut, Modifiers, Rect, Response,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2,
};

use super::{Cursor, Mode, TranslationsPanel, look};
use crate::context::Cx;
use crate::panels::cues;
use crate::widgets;

const ROW: f32 = 42.0;
const HEADER: f32 = 22.0;
const SPEAKER: f32 = 104.0;
const NARROWEST: f32 = 150.0;
const PADDING: egui::Vec2 = vec2(6.0, 4.0);
const TEXT: FontId = FontId::proportional(13.0);
const ICON: f32 = 16.0;

/// Where the columns are in a row: the speaker, the source, and then each language.
#[derive(Clone, Copy)]
struct Widths(f32);

impl Widths {
    fn speaker(row: Rect) -> Rect {
        row.with_max_x(row.left() + SPEAKER)
    }

    /// The source is language 0.
    fn language(self, row: Rect, place: usize) -> Rect {
        let left = row.left() + SPEAKER + self.0 * place as f32;
        row.with_min_x(left).with_max_x(left + self.0)
    }
}

fn paint(ui: &Ui, rect: Rect, text: &str, font: FontId, color: Color32, rows: usize) -> bool {
    let inner = rect.shrink2(PADDING);
    let galley = widgets::fitted(ui.painter(), text, font, color, inner.width(), rows);
    let is_rtl = widgets::reads_from_right(text);
    let left = if is_rtl { inner.right() - galley.size().x } else { inner.left() };
    let is_cut = galley.elided;
    ui.painter_at(rect).galley(pos2(left, inner.top()), galley, color);
    is_cut
}

fn text_cell(ui: &Ui, rect: Rect, response: Response, text: &str, color: Color32) -> Response {
    match paint(ui, rect, text, TEXT, color, 2) {
        true => response.on_hover_text(text),
        false => response,
    }
}

impl TranslationsPanel {
    pub(super) fn grid(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let languages = self.columns.len() as f32 + 1.0;
        let widths = Widths(((ui.available_width() - SPEAKER - 12.0) / languages).max(NARROWEST));
        let size = vec2(SPEAKER + widths.0 * languages, ROW * self.rows.len() as f32);
        let (header, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEADER), Sense::hover());
        let opened = self.cursor.as_ref().filter(|cursor| cursor.mode != Mode::Resting);
        let opened = opened.and_then(|cursor| self.rows.binary_search(&cursor.row).ok());
        let area = ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, view| {
            let (all, _) = ui.allocate_exact_size(size, Sense::hover());
            let last = ((view.bottom() / ROW) as usize + 1).min(self.rows.len());
            let in_view = (view.top() / ROW) as usize..last;
            // A field that is not shown would lose the focus.
            for place in opened.filter(|at| !in_view.contains(at)).into_iter().chain(in_view) {
                let top = all.left_top() + vec2(0.0, ROW * place as f32);
                self.row(ui, cx, place, Rect::from_min_size(top, vec2(size.x, ROW)), widths);
            }
        });
        ui.painter().rect_filled(header, 0, cx.theme.raised);
        let header = header.translate(vec2(-area.state.offset.x, 0.0));
        let source = format!("{} (source)", cx.bench.project().source_locale());
        let locales = self.columns.iter().map(|column| self.table.columns[*column].0.as_str());
        let titles = [source.as_str()].into_iter().chain(locales).enumerate();
        let titles = titles.map(|(place, title)| (widths.language(header, place), title));
        for (rect, title) in titles.chain([(Widths::speaker(header), "Speaker")]) {
            paint(ui, rect, title, widgets::bold(12.0), cx.theme.text, 1);
        }
    }

    fn row(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, place: usize, rect: Rect, widths: Widths) {
        let (row, theme) = (self.rows[place], cx.theme);
        let entry = &self.table.entries[row];
        let is_selected = entry.scene == *cx.bench.scene_name()
            && entry.kind != TextKind::CastName
            && cx
                .bench
                .selection()
                .nodes()
                .contains(cuewire_tools::scene::diagram::node_of(&entry.step));
        let source = widths.language(rect, 0);
        let own = rect.with_max_x(source.right());
        if is_selected {
            ui.painter().rect_filled(own, 0, theme.selected_fill);
        }
        ui.painter().hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, theme.grid));
        let who = match &entry.speaker_name {
            Some(name) if entry.kind == TextKind::Line => name.to_string(),
            None if entry.kind == TextKind::Line => "Narrator".to_owned(),
            _ => widgets::sentence(entry.kind.as_str()),
        };
        let speaker = Widths::speaker(rect);
        paint(ui, speaker, &who, widgets::bold(12.0), theme.text, 1);
        if entry.kind != TextKind::CastName {
            let below = speaker.with_min_y(speaker.top() + 17.0);
            paint(ui, below, &entry.scene, FontId::proportional(11.0), theme.text_weak, 1);
        }
        let response = ui.interact(own, Id::new(("source text", &entry.id)), Sense::CLICK);
        widgets::name(&response, format!("Source of {}", entry.id));
        if text_cell(ui, source, response, &entry.source, theme.text).clicked() {
            self.reveal(cx, row);
        }
        for at in 0..self.columns.len() {
            let (column, rect) = (self.columns[at], widths.language(rect, at + 1));
            let cursor = self.cursor.as_ref().filter(|c| (c.row, c.column) == (row, column));
            match cursor.map(|cursor| cursor.mode) {
                Some(Mode::Resting) | None => self.cell(ui, cx, (row, column), rect),
                Some(mode) => self.field(ui, cx, (place, column), rect, mode),
            }
        }
    }

    fn reveal(&self, cx: &mut Cx<'_>, row: usize) {
        let entry = &self.table.entries[row];
        cx.run(Command::Reveal { scene: entry.scene.clone(), node: Some(entry.step.clone()) });
    }

    /// Starts typing in a cell, with the stage showing that line in that language.
    fn open(&mut self, cx: &mut Cx<'_>, row: usize, column: usize) {
        let locale = &self.table.columns[column].0;
        if cx.bench.locale() != Some(locale) {
            cx.run(Command::SetLocale(Some(locale.clone())));
        }
        self.reveal(cx, row);
        let id = self.table.entries[row].id.clone();
        self.cursor = Some(Cursor { id, row, column, mode: Mode::Opening, shown_in: None });
    }

    /// Keeps the playhead where all of the text is typed out, as its length changes.
    fn show_on_stage(&mut self, cx: &mut Cx<'_>) {
        let (Some(cursor), transport) = (&mut self.cursor, cx.bench.transport()) else { return };
        let (entry, preview) = (&self.table.entries[cursor.row], cx.bench.counters().preview);
        if cursor.shown_in.replace(preview) != Some(preview)
            && entry.scene == *cx.bench.scene_name()
            && !transport.playing
            && let Some(cue) =
                cx.bench.preview().and_then(|it| it.cue_near(&entry.step, transport.playhead))
        {
            cx.run(Command::Seek(cues::fully_shown(cue)));
        }
    }

    /// What the documents have under a text's id, since a large table is some keystrokes behind them.
    /// A stale one may be another text's, and then the cell knows which is this one's.
    fn typed<'a>(&'a self, cx: &Cx<'a>, row: usize, column: usize) -> Option<&'a Translation> {
        let (entry, (locale, cells)) = (&self.table.entries[row], &self.table.columns[column]);
        let typed = cx.bench.bundle().strings.get(locale)?.texts.get(&entry.id)?;
        if typed.is_stale(&entry.source) { cells[row].translation.as_ref() } else { Some(typed) }
    }

    fn cell(&mut self, ui: &Ui, cx: &mut Cx<'_>, (row, column): (usize, usize), rect: Rect) {
        let (id, (locale, cells)) = (&self.table.entries[row].id, &self.table.columns[column]);
        let (cell, theme) = (&cells[row], cx.theme);
        let response = ui.interact(rect, Id::new(("translation", id, locale)), Sense::CLICK);
        widgets::name(&response, format!("{id} in {locale}"));
        if response.hovered() {
            ui.painter().rect_filled(rect.shrink(1.0), 3, theme.raised);
        }
        if self.cursor.as_ref().is_some_and(|cursor| (cursor.row, cursor.column) == (row, column)) {
            ui.painter().rect_stroke(rect.shrink(1.0), 3, (1.0, theme.outline), StrokeKind::Inside);
        }
        for (place, (flaw, _)) in cell.flaws.iter().take(2).enumerate() {
            let (icon, color) = look(theme, *flaw);
            let at = rect.right_top() + vec2(-4.0, PADDING.y + ICON * place as f32);
            ui.painter().text(at, Align2::RIGHT_TOP, icon, TEXT, color);
        }
        let (text, color) = match self.typed(cx, row, column).map_or(cell.text(), |it| &it.text) {
            "" => ("Not translated yet", theme.text_weak),
            text => (text, theme.text_strong),
        };
        let response = text_cell(ui, rect.with_max_x(rect.right() - ICON), response, text, color);
        if response.on_hover_cursor(egui::CursorIcon::Text).clicked() {
            self.open(cx, row, column);
        }
    }

    fn field(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, at: (usize, usize), rect: Rect, mode: Mode) {
        let (place, column) = at;
        let (row, (locale, _)) = (self.rows[place], &self.table.columns[column]);
        let name = format!("Typing {} in {locale}", self.table.entries[row].id);
        let typed = self.typed(cx, row, column);
        let (id, mut text) =
            (Id::new(&name), typed.map(|it| it.text.to_string()).unwrap_or_default());
        ui.painter().rect(
            rect.shrink(1.0),
            3,
            cx.theme.canvas,
            (1.0, cx.theme.accent),
            StrokeKind::Inside,
        );
        let inner = rect.shrink2(PADDING);
        let field = widgets::TextField::multiline(&mut text).font(TEXT).with(|edit| {
            let edit = edit.id(id).frame(Frame::NONE).margin(0).desired_rows(2);
            let new_line = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);
            edit.desired_width(inner.width() - ICON).return_key(new_line)
        });
        let mut output = ScrollArea::vertical()
            .id_salt(id)
            .min_scrolled_height(0.0)
            .show(&mut ui.new_child(UiBuilder::new().max_rect(inner)), |ui| field.show(ui))
            .inner;
        widgets::name(&output.response, name);
        if output.response.changed() {
            self.set(cx, row, column, &text);
        }
        self.show_on_stage(cx);
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
        let next = if mode == Mode::Opening {
            let end = CCursor::new(text.chars().count());
            output.state.cursor.set_char_range(Some(CCursorRange::one(end)));
            output.state.store(ui.ctx(), id);
            output.response.request_focus();
            ui.scroll_to_rect(rect, None);
            ui.ctx().request_repaint();
            Mode::Typing
        } else if output.response.has_focus() && !is_entered {
            Mode::Typing
        } else {
            output.response.surrender_focus();
            ui.ctx().request_repaint();
            Mode::Resting
        };
        match self.rows.get(place + 1).filter(|_| is_entered && mode == Mode::Typing) {
            Some(&below) => self.open(cx, below, column),
            None => self.cursor.iter_mut().for_each(|cursor| cursor.mode = next),
        }
    }
}
