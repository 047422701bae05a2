//! The languages side by side.

mod grid;
mod listing;

use cuewire_tools::jobs::drop_in_background;
use std::sync::Arc;

use cuewire_shared::doc::{TextId, Translation};
use cuewire_workbench::Edit;
use cuewire_workbench::translation_table::{Flaw, Table};
use egui::{Color32, ComboBox, Frame, Label, Panel, RichText, Ui};

use super::memo::BackgroundMemo;
use crate::context::{Cx, Pane, Request, Verb};
use crate::theme::Theme;
use crate::{icons, widgets};
use listing::{Filter, Listing};

/// The translation that was clicked last.
struct Cursor {
    id: TextId,
    /// Places in the table, which `id` finds again when the texts change.
    row: usize,
    column: usize,
    mode: Mode,
    /// The preview in which the playhead was last put on its words.
    shown_in: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Resting,
    /// Its field is yet to take the focus.
    Opening,
    Typing,
}

#[derive(Default)]
pub struct TranslationsPanel {
    table: Arc<Table>,
    filter: Filter,
    /// By the bench's content, the filter and the text that is being typed.
    memo: BackgroundMemo<(u64, Filter, Option<TextId>), Listing>,
    rows: Vec<usize>,
    columns: Vec<usize>,
    counts: [usize; Flaw::ALL.len()],
    cursor: Option<Cursor>,
}

fn look(theme: &Theme, flaw: Flaw) -> (&'static str, Color32) {
    match flaw {
        Flaw::Missing => (icons::CIRCLE_DASHED, theme.text_weak),
        Flaw::Stale => (icons::CLOCK_COUNTER_CLOCKWISE, theme.warning),
        Flaw::TooLong => (icons::RULER, theme.warning),
        Flaw::Faulty => (icons::WARNING, theme.error),
    }
}

impl TranslationsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        if cx.bench.project().locales.len() < 2 {
            let text = "The project has one language. Add another, and translate it here.";
            widgets::empty_hint(ui, cx.theme, icons::TRANSLATE, text);
            if ui.vertical_centered(|ui| ui.button("Open the project's settings")).inner.clicked() {
                cx.request(Request::ShowPane(Pane::Project));
            }
            return;
        }
        self.refresh(ui, cx);
        self.toolbar(ui, cx);
        let frame = Frame::NONE.fill(cx.theme.chrome).inner_margin(6);
        let strip = Panel::bottom("translation details").frame(frame).resizable(false);
        strip.exact_size(48.0).show(ui, |ui| self.details(ui, cx));
        match (self.table.entries.is_empty(), self.rows.is_empty()) {
            (true, _) if !self.memo.has_done(|_| true) => {
                widgets::empty_hint(ui, cx.theme, icons::TRANSLATE, "Reading every text…")
            }
            (true, _) => widgets::empty_hint(
                ui,
                cx.theme,
                icons::TRANSLATE,
                "Write a line, and it shows here.",
            ),
            (_, true) => {
                widgets::empty_hint(ui, cx.theme, icons::CHECK_CIRCLE, "No text fits this filter.")
            }
            _ => self.grid(ui, cx),
        }
    }

    fn refresh(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        // A drag on the timeline changes no words, and must not wait for a long script.
        if ui.ctx().dragged_id().is_some() && cx.bench.is_in_gesture() && !self.columns.is_empty() {
            return;
        }
        let typing = self.cursor.as_ref().filter(|cursor| cursor.mode != Mode::Resting);
        let typed_in = typing.map(|cursor| cursor.id.clone());
        let key = (cx.bench.counters().content, self.filter.clone(), typed_in.clone());
        let work = || {
            let (table, story) = (self.table.clone(), cx.bench.story().clone());
            let filter = self.filter.clone();
            move || Listing::new(table, &story, &filter, typed_in.as_ref())
        };
        let polled = self.memo.poll(ui.ctx(), cx.bench.bundle(), "Listing the texts", key, work);
        let Some(listing) = cx.or_show_crash(polled) else {
            return;
        };
        // Freeing a large table takes half a frame.
        drop_in_background(std::mem::take(&mut self.table));
        Listing {
            table: self.table,
            rows: self.rows,
            columns: self.columns,
            counts: self.counts,
        } = listing;
        let table = &self.table;
        self.cursor = self.cursor.take().and_then(|cursor| {
            let row = table.entries.iter().position(|entry| entry.id == cursor.id)?;
            (cursor.column < table.columns.len()).then_some(Cursor { row, ..cursor })
        });
        self.filter.locale.take_if(|locale| table.columns.iter().all(|(own, _)| own != locale));
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let (before, filter) = (self.filter.clone(), &mut self.filter);
        widgets::filter_bar(ui, &mut filter.words, "Find a text", |ui| {
            for (verb, label) in
                [(Verb::ImportStrings, "Import…"), (Verb::ExportStrings, "Export…")]
            {
                let button = ui.button(format!("{} {label}", verb.icon()));
                widgets::name(&button, label);
                if button.on_hover_text(verb.label()).clicked() {
                    cx.request(Request::Invoke(verb));
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            if self.columns.is_empty() {
                return;
            }
            ui.add_space(6.0);
            let all = ui.selectable_value(
                &mut filter.flaw,
                None,
                format!("All {}", self.table.entries.len()),
            );
            widgets::name(&all, "Show all texts");
            for (flaw, count) in Flaw::ALL.into_iter().zip(self.counts) {
                let text = format!("{} {} {count}", look(cx.theme, flaw).0, flaw.label());
                let button = ui.selectable_value(&mut filter.flaw, Some(flaw), text);
                widgets::name(&button, format!("{}: {count}", flaw.label()));
            }
            if self.table.columns.len() > 1 {
                const EVERY: &str = "All languages";
                let shown = filter.locale.as_deref().unwrap_or(EVERY).to_owned();
                let menu =
                    ComboBox::from_id_salt("languages").selected_text(shown).show_ui(ui, |ui| {
                        ui.selectable_value(&mut filter.locale, None, EVERY);
                        for (locale, _) in &self.table.columns {
                            ui.selectable_value(
                                &mut filter.locale,
                                Some(locale.clone()),
                                locale.as_str(),
                            );
                        }
                    });
                widgets::name(&menu.response, "Languages shown");
            }
        });
        if self.filter != before {
            ui.ctx().request_repaint();
        }
    }

    /// Sets a translation, as made from today's words.
    fn set(&self, cx: &mut Cx<'_>, row: usize, column: usize, text: &str) {
        let entry = &self.table.entries[row];
        let translation = Translation { source: entry.source.clone(), text: text.into() };
        cx.run(Edit::SetTranslation {
            locale: self.table.columns[column].0.clone(),
            id: entry.id.clone(),
            translation: Some(translation).filter(|_| !text.is_empty()),
        });
    }

    fn details(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let line = |ui: &mut Ui, text: &str, color| {
            ui.add(Label::new(RichText::new(text).color(color)).truncate());
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let Some(&Cursor { row, column, .. }) = self.cursor.as_ref() else {
            return line(
                ui,
                "Click a translation to change it. Enter goes on to the next.",
                cx.theme.text_weak,
            );
        };
        let (entry, cell) = (&self.table.entries[row], &self.table.columns[column].1[row]);
        let context = [
            Some(entry.id.to_string()),
            entry.limit.map(|limit| format!("at most {}", widgets::seconds(limit))),
            Some(entry.note.replace('\n', " ")).filter(|note| !note.is_empty()),
            entry.before.as_ref().map(|before| format!("after “{}”", before.replace('\n', " "))),
        ];
        line(
            ui,
            &context.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            cx.theme.text_weak,
        );
        ui.horizontal(|ui| {
            if cell.has(Flaw::Stale) && ui.small_button("It is still right").clicked() {
                self.set(cx, row, column, cell.text());
            }
            if let Some((flaw, _)) = cell.flaws.first().filter(|_| cell.translation.is_some()) {
                let reasons: Vec<_> =
                    cell.flaws.iter().map(|(_, why)| widgets::sentence(why)).collect();
                line(ui, &reasons.join(" · "), look(cx.theme, *flaw).1);
            }
        });
    }
}
