//! The open scene as a screenplay, along the working take. Lines are typed in place.

mod draft;
mod edits;
mod line_style;
mod reordering;
mod rows;
mod speakers;

use std::cell::LazyCell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use cuewire_shared::doc::{Name, Scene};
use cuewire_tools::scene::{diagram, flow};
use cuewire_workbench::relations::beats;
use cuewire_workbench::relations::reorder::Reorder;
use cuewire_workbench::{Command, Counters};
use egui::{Align2, Event, FontId, Key, Pos2, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::cues;
use crate::context::Cx;
use crate::{icons, widgets};
use draft::{Draft, Opening};
use edits::Writer;
use speakers::Speakers;

/// Room below the last row, so that the line being typed is not at the panel's very edge.
const FOOT: f32 = 60.0;
/// Rows are measured as they come into view, which moves the one that was scrolled to.
const SCROLLS: u8 = 8;

#[derive(Clone)]
struct Row {
    /// Its place among the take's cues.
    cue: usize,
    step: Name,
    is_line: bool,
    is_marker: bool,
    on_flow: bool,
    /// How many choices it is in a branch of.
    depth: usize,
    /// As it was last drawn; a guess before that.
    height: f32,
}

#[derive(Default)]
pub struct ScriptPanel {
    rows: Vec<Row>,
    /// The scene that `rows` are of.
    listed: Option<Arc<Scene>>,
    seen: Option<Counters>,
    draft: Option<Draft>,
    /// The draft that the present press of the pointer has ended.
    left: Option<Draft>,
    opening: Option<Opening>,
    /// The rows that are being dragged.
    held: Option<Reorder>,
    opens_last_row: bool,
    /// If the opening finds no line, the typing goes on in the last row.
    keeps_caret: bool,
    drafts_begun: u64,
    /// Keys that were typed ahead of the line that they are for.
    backlog: VecDeque<Event>,
    /// A row to bring into view, and how often that may yet be tried.
    sought: Option<(usize, u8)>,
    /// The draft has begun or changed, so the stage and the scroll should go to it.
    follows_draft: bool,
    lit_row: Option<usize>,
    /// The rows in view, with their places in `rows`.
    shown: Vec<(Rect, usize)>,
}

impl ScriptPanel {
    /// The line that was last drawn at a point of the window.
    pub fn line_at(&self, at: Pos2) -> Option<&Name> {
        let (_, place) = self.shown.iter().find(|(rect, _)| rect.contains(at))?;
        self.rows.get(*place).filter(|row| row.is_line).map(|row| &row.step)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        self.shown.clear();
        if cx.bench.preview().is_none() {
            let hint = "Add a scene in the Scenes panel to write its lines here.";
            return widgets::empty_hint(ui, cx.theme, icons::SCROLL, hint);
        }
        let speakers = Speakers::of(cx.bench.project(), cx.scene);
        let revealed = self.refresh(ui, cx);
        self.keep_draft(ui, cx, &speakers);
        let wanted = self.follow_draft(cx).or(revealed).or(self.follow_playhead(cx));
        let sought = wanted.map(|row| (row, SCROLLS)).or(self.sought.take());
        let (wanted, mut has_settled) = (sought.map(|(row, _)| row), true);
        self.take_page(ui, cx);
        locale_banner(ui, cx);
        let area = ScrollArea::vertical().id_salt(cx.bench.scene_name().as_str());
        area.auto_shrink(false).animated(false).show(ui, |ui| {
            let (corner, width) = (ui.max_rect().min + vec2(0.0, 4.0), ui.available_width());
            let (mut top, in_view) = (0.0, ui.clip_rect().y_range());
            for place in 0..=self.rows.len() {
                let height = self.rows.get(place).map_or(rows::LINE_HEIGHT, |row| row.height);
                let rect = Rect::from_min_size(corner + vec2(0.0, top), vec2(width, height));
                if wanted == Some(place) {
                    ui.scroll_to_rect(rect.expand2(vec2(0.0, rows::LINE_HEIGHT)), None);
                    has_settled &= in_view.intersects(rect.y_range());
                }
                let is_draft = self.draft.as_ref().is_some_and(|draft| draft.row == place);
                if place == self.rows.len() {
                    self.last_row(ui, cx, &speakers, rect);
                } else if is_draft || in_view.intersects(rect.y_range()) {
                    self.rows[place].height = self.row(ui, cx, &speakers, place, rect);
                    if self.rows[place].height != height {
                        has_settled = false;
                        ui.ctx().request_repaint();
                    }
                }
                top += self.rows.get(place).map_or(height, |row| row.height);
            }
            ui.set_min_height(top + FOOT);
            self.follow_drag(ui, cx);
        });
        let again = sought.filter(|_| !has_settled);
        self.sought = again.and_then(|(row, scrolls)| Some((row, scrolls.checked_sub(1)?)));
        if self.sought.is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// Follows the documents and the selection. Returns a row to bring into view.
    fn refresh(&mut self, ui: &Ui, cx: &Cx<'_>) -> Option<usize> {
        let counters = cx.bench.counters();
        let seen = self.seen.replace(counters);
        if seen.is_none_or(|seen| seen.content != counters.content) {
            self.list_rows(cx);
        }
        if seen.is_some_and(|seen| {
            (seen.selection, seen.reveal) == (counters.selection, counters.reveal)
        }) {
            return None;
        }
        let (playhead, cues) = (cx.bench.transport().playhead, cues::all_cues(cx.bench));
        let near = self.rows.partition_point(|row| cues[row.cue].start <= playhead);
        let row = self.selected_row(cx, near.saturating_sub(1))?;
        // A line that another panel has just added is waiting for its words.
        let is_blank =
            edits::say_of(cx.scene, &self.rows[row].step).is_some_and(|say| say.text.is_empty());
        let is_added = seen.is_none_or(|seen| seen.content != counters.content);
        if is_blank && is_added && self.draft.is_none() && !ui.ctx().text_edit_focused() {
            self.opening.get_or_insert(Opening::at_end_of(row));
        }
        Some(row)
    }

    fn list_rows(&mut self, cx: &Cx<'_>) {
        let (old, scene) = (std::mem::take(&mut self.rows), cx.bench.scene().cloned());
        let listed = std::mem::replace(&mut self.listed, scene);
        let changed = listed.and_then(|listed| diagram::changed_nodes(&listed, cx.scene));
        let heights = LazyCell::new(|| -> HashMap<_, _> {
            old.iter().map(|row| (&row.step, row.height)).collect()
        });
        // For each choice that the rows are in a branch of, the step that follows it.
        let (sources, mut joins) = (LazyCell::new(|| flow::sources(cx.scene)), Vec::new());
        let rows = cues::own_cues(cx.bench).enumerate().map(|(index, (place, cue))| {
            let is_same = |row: &&Row| diagram::same_name(&row.step, &cue.step);
            let kept = old.get(index).filter(is_same);
            let is_unchanged = |_: &&Row| {
                changed
                    .as_deref()
                    .is_some_and(|changed| changed.len() < 8 && !changed.contains(&&cue.step))
            };
            let is_line = kept.filter(is_unchanged).map(|row| row.is_line);
            let is_line = is_line.unwrap_or_else(|| edits::say_of(cx.scene, &cue.step).is_some());
            let height = kept.map(|row| row.height).or_else(|| heights.get(&cue.step).copied());
            let guess = if is_line { rows::LINE_HEIGHT } else { rows::DIRECTION_HEIGHT };
            let height = height.unwrap_or(guess);
            let is_marker = cue.start == cue.end
                && cx.scene.steps.get(&cue.step).is_some_and(|it| beats::is_marker(it));
            if !joins.is_empty()
                && cue.on_flow
                && sources.get(&cue.step).is_some_and(|wires| wires.len() > 1)
            {
                joins.pop();
                while joins.pop_if(|join| *join == Some(&cue.step)).is_some() {}
            }
            let row = Row {
                cue: place,
                step: cue.step.clone(),
                is_line,
                is_marker,
                on_flow: cue.on_flow,
                depth: joins.len(),
                height,
            };
            if !cue.options.is_empty() {
                joins.push(cx.scene.steps.get(&cue.step).and_then(|step| step.next.as_ref()));
            }
            row
        });
        self.rows = rows.collect();
    }

    /// Of the selected step's rows, one for each time that it plays, the nearest.
    fn selected_row(&self, cx: &Cx<'_>, near: usize) -> Option<usize> {
        let step = cx.bench.selection().only_node()?;
        let rows = self.rows.iter().enumerate().filter(|(_, row)| row.step == *step);
        rows.map(|(place, _)| place).min_by_key(|place| place.abs_diff(near))
    }

    /// Begins and ends drafts. One follows its step by the selection, since names change.
    fn keep_draft(&mut self, ui: &Ui, cx: &mut Cx<'_>, speakers: &Speakers) {
        self.left.take_if(|_| !ui.input(|i| i.pointer.any_down() || i.pointer.any_released()));
        if let Some(Opening { near_row, cursor }) = self.opening.take() {
            let row = self.selected_row(cx, near_row);
            let line =
                row.and_then(|row| Some((row, edits::say_of(cx.scene, &self.rows[row].step)?)));
            self.draft = line.map(|(row, say)| {
                let text = rows::editable(cx, speakers, &self.rows[row].step, say);
                let mut draft = Draft::new(ui, self.draft_id(ui), row, text, say.clone(), cursor);
                draft.is_step = true;
                draft
            });
            self.follows_draft = true;
            self.opens_last_row |= std::mem::take(&mut self.keeps_caret) && self.draft.is_none();
        }
        if std::mem::take(&mut self.opens_last_row) {
            let (id, like) = (self.draft_id(ui), edits::blank_at(cx.bench, cx.scene, usize::MAX));
            self.draft = Some(Draft::new(ui, id, self.rows.len(), String::new(), like, 0));
        }
        let Some(mut draft) = self.draft.take() else { return self.backlog.clear() };
        let selection = cx.bench.counters().selection;
        let row = match draft.is_step {
            true if *draft.selection.get_or_insert(selection) != selection => None,
            true => self.selected_row(cx, draft.row).filter(|row| self.rows[*row].is_line),
            false => Some(self.rows.len()),
        };
        let Some(row) = row else { return };
        draft.row = row;
        if draft.has_focus(ui) {
            self.draft = Some(draft);
        } else if ui.input(|input| input.key_pressed(Key::Escape)) {
            draft::drop_if_idle(cx, &draft, &self.rows);
        } else {
            self.left = Some(draft);
        }
    }

    fn draft_id(&mut self, ui: &Ui) -> egui::Id {
        self.drafts_begun += 1;
        ui.id().with(("draft", self.drafts_begun))
    }

    /// Puts the playhead where the stage shows all of the line being typed, and returns its row.
    fn follow_draft(&mut self, cx: &mut Cx<'_>) -> Option<usize> {
        let draft = self.draft.as_ref().filter(|_| std::mem::take(&mut self.follows_draft))?;
        let cue = self.rows.get(draft.row).and_then(|row| cues::all_cues(cx.bench).get(row.cue));
        if let Some(cue) = cue.filter(|_| !cx.bench.transport().playing) {
            // A line that is left blank goes again, and the playhead would be past the end.
            let is_blank = cue.text.as_deref().is_none_or(str::is_empty);
            cx.run(Command::Seek(if is_blank { cue.start } else { cues::fully_shown(cue) }));
        }
        Some(draft.row)
    }

    /// The flow's row at the playhead, when it has just become so.
    fn follow_playhead(&mut self, cx: &Cx<'_>) -> Option<usize> {
        let (playhead, cues) = (cx.bench.transport().playhead, cues::all_cues(cx.bench));
        let begun = self.rows.partition_point(|row| cues[row.cue].start <= playhead);
        let lit = self.rows[..begun].iter().rposition(|row| row.on_flow);
        let was = std::mem::replace(&mut self.lit_row, lit);
        lit.filter(|_| was != lit && self.draft.is_none())
    }

    /// Text that is pasted over the panel, with no field to take it, becomes lines.
    fn take_page(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        let is_free = !ui.ctx().text_edit_focused() && self.draft.is_none();
        if !is_free || cx.bench.locale().is_some() || !ui.rect_contains_pointer(ui.max_rect()) {
            return;
        }
        let page = ui.input(|input| {
            input.events.iter().find_map(|event| match event {
                Event::Paste(page) => Some(page.clone()),
                _ => None,
            })
        });
        let Some(page) = page else { return };
        let after = self.selected_row(cx, 0).map(|row| &self.rows[row]).filter(|row| row.on_flow);
        let place = after.map_or(usize::MAX, |row| row.cue + 1);
        let (mut writer, like) =
            (Writer::new(cx.bench, cx.scene, None), edits::blank_at(cx.bench, cx.scene, place));
        writer.insert_typed(cues::outlet_before(cx.bench, place), &edits::lines_of(&page), &like);
        cx.run(writer.finish());
    }

    /// The blank line at the end, which becomes a step once something is typed in it.
    fn last_row(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, speakers: &Speakers, rect: Rect) {
        let (area, theme) = (rows::text_area(rect), cx.theme);
        if cx.bench.locale().is_some() {
            return;
        } else if self.draft.as_ref().is_some_and(|draft| !draft.is_step) {
            ui.painter().rect_filled(rect, 0, theme.selected_fill.gamma_multiply(0.6));
            self.field(ui, cx, speakers, area);
            return;
        }
        // All the room below the last row is a place to start typing.
        let below = rect.with_max_y(ui.clip_rect().bottom().max(rect.bottom()));
        let response = ui.interact(below, ui.id().with("last row"), Sense::CLICK);
        widgets::name(&response, "Write the next line");
        let hint = if self.rows.iter().any(|row| row.is_line) {
            "Click to write the next line"
        } else {
            "Click here and type a line, such as “Voss: Hold your course.” Enter begins the next one. You can paste a whole page, too."
        };
        let font = FontId::proportional(13.0);
        let galley =
            ui.painter().layout(hint.to_owned(), font.clone(), theme.text_weak, area.width());
        ui.painter().galley(area.min, galley, theme.text_weak);
        let icon_at = rect.left_center() + vec2(area.left() - rect.left() - 14.0, 0.0);
        ui.painter().text(
            icon_at,
            Align2::CENTER_CENTER,
            icons::PENCIL_SIMPLE,
            font,
            theme.text_weak,
        );
        if response.on_hover_cursor(egui::CursorIcon::Text).clicked() {
            self.left
                .take()
                .into_iter()
                .for_each(|left| draft::drop_if_idle(cx, &left, &self.rows));
            self.opens_last_row = true;
            ui.ctx().request_repaint();
        }
    }
}

fn locale_banner(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(locale) = cx.bench.locale() else { return };
    let source = cx.bench.project().source_locale();
    egui::Frame::NONE.fill(cx.theme.raised).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            let text =
                format!("Translating into {locale}. Lines are added and reworded in {source}.");
            ui.label(RichText::new(text).color(cx.theme.text));
            if ui.button(format!("Switch to {source}")).clicked() {
                cx.run(Command::SetLocale(None));
            }
        });
    });
}
