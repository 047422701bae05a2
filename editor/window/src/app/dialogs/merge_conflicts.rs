//! The dialog in which the artist picks a side for each conflict that git left in a file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::Folder;
use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::merge::{self, Clash, Resolution, Row, Side};
use cuewire_workbench::Workbench;
use egui::{Button, Id, Key, Label, Modal, RichText, ScrollArea, Ui};

use crate::app::App;
use crate::icons;
use crate::theme::Theme;
use crate::widgets::{self, sentence};

const LABEL_WIDTH: f32 = 140.0;

#[derive(Default)]
pub(crate) struct Merging {
    dialog: Option<Dialog>,
    /// Files with marks that the artist has put off.
    postponed: BTreeSet<PathBuf>,
    /// The project whose git settings have been looked at.
    renewed: Option<PathBuf>,
}

struct Dialog {
    resolution: Resolution,
    /// By conflict.
    rows: Vec<Vec<Row>>,
    /// What could not be opened until this file is mended.
    then_open: Option<PathBuf>,
    /// What the present picks would break.
    loose_ends: Vec<String>,
    refusal: Option<String>,
}

enum Pressed {
    Save,
    Later,
}

impl Merging {
    pub fn is_showing(&self) -> bool {
        self.dialog.is_some()
    }
}

impl App {
    pub(crate) fn set_up_merging(&mut self) {
        let done = self.bench().map(|bench| merge::set_up(bench.root()));
        if let Some(lacking) =
            done.and_then(|done| self.or_report("Merging could not be set up", done))
        {
            let done = "git now merges this project by step. Commit .gitattributes, and do this once on each computer.";
            self.tell(lacking.map_or(done.to_owned(), |lacking| format!("{done} {lacking}")));
        }
    }

    /// A clone that is set up goes on merging after the program is updated or moved.
    fn renew_merging(&mut self) {
        let root = self.bench().map(Workbench::root);
        if root != self.merging.renewed.as_deref() {
            self.merging.renewed = root.map(Path::to_owned);
            self.merging.renewed.iter().for_each(|root| merge::renew_for_project(root));
        }
    }

    pub(crate) fn resume_merging(&mut self) {
        self.merging.postponed.clear();
        if self.bench().is_some_and(|bench| bench.marked_files().is_empty()) {
            self.tell("No file has a merge conflict.");
        }
    }

    /// Returns whether it is conflict marks that keep `path` from opening, and takes those up.
    pub(crate) fn merge_before_opening(&mut self, path: &Path, error: &Diagnostic) -> bool {
        let folder = (error.code == Code::Conflict).then(|| Folder::open(path).ok()).flatten();
        let file = folder.map(|folder| folder.root.join(&error.file));
        file.inspect(|file| self.begin_merge(file, Some(path.to_owned()))).is_some()
    }

    fn begin_merge(&mut self, file: &Path, then_open: Option<PathBuf>) {
        let resolution = self.or_report("The conflicts cannot be shown", Resolution::open(file));
        self.merging.dialog = resolution.map(|resolution| {
            let rows = resolution.file.clashes().map(Clash::rows).collect();
            Dialog { resolution, rows, then_open, loose_ends: Vec::new(), refusal: None }
        });
        if self.merging.dialog.is_none() {
            self.merging.postponed.insert(file.to_owned());
        }
        self.ctx.request_repaint();
    }

    pub(crate) fn show_merge(&mut self) {
        self.renew_merging();
        let marked = self.bench().map(Workbench::marked_files).unwrap_or_default();
        let Merging { dialog, postponed, .. } = &mut self.merging;
        postponed.retain(|file| marked.contains(file));
        // The merge may have been finished or called off in git.
        dialog.take_if(|d| d.then_open.is_none() && !marked.contains(&d.resolution.path));
        if !self.prompts.is_empty() || self.picker.is_some() {
            return;
        }
        let Some(mut dialog) = dialog.take() else {
            if let Some(file) = marked.iter().find(|file| !postponed.contains(*file)) {
                self.begin_merge(file, None);
            }
            return;
        };
        let file = dialog.resolution.path.clone();
        let root = self.bench().map(Workbench::root).filter(|root| file.starts_with(root));
        let name = root.or(file.parent()).and_then(|root| file.strip_prefix(root).ok());
        let name = name.unwrap_or(&file).to_string_lossy().replace('\\', "/");
        let frame = egui::Frame::window(&self.ctx.global_style()).inner_margin(18);
        let modal = Modal::new(Id::new(("merge", &file))).frame(frame);
        match modal.show(&self.ctx, |ui| dialog.show(ui, self.theme(), &name)).inner {
            None => return self.merging.dialog = Some(dialog),
            Some(Pressed::Later) => {
                self.merging.postponed.insert(file);
                self.tell(format!("{name} is left as it is, and cannot be edited until its conflicts are resolved."));
            }
            Some(Pressed::Save) if dialog.resolution.is_stale() => {
                self.tell(format!("{name} changed on disk meanwhile, so nothing was saved."));
                self.after_merge(dialog.then_open);
            }
            Some(Pressed::Save) => match dialog.resolution.save() {
                Ok(()) => {
                    self.after_merge(dialog.then_open);
                    self.tell(format!(
                        "Saved {name}. Mark it as resolved in git to finish the merge."
                    ));
                }
                Err(error) => {
                    dialog.refusal =
                        Some(format!("Nothing was saved: {}; {}.", error.message, error.hint));
                    self.merging.dialog = Some(dialog);
                }
            },
        }
        self.ctx.request_repaint();
    }

    fn after_merge(&mut self, then_open: Option<PathBuf>) {
        match (then_open, &mut self.session) {
            (Some(path), _) => self.open(&path),
            (None, Some(session)) => drop(session.bench.reload()),
            (None, None) => {}
        }
    }
}

fn whose(side: Side) -> &'static str {
    side.of(["mine", "theirs"])
}

impl Dialog {
    fn show(&mut self, ui: &mut Ui, theme: &Theme, name: &str) -> Option<Pressed> {
        let window = ui.ctx().content_rect().size();
        ui.set_width((window.x - 120.0).min(860.0));
        ui.spacing_mut().button_padding = egui::vec2(12.0, 4.0);
        ui.heading(format!("Merge conflicts in {name}"));
        ui.weak(if self.rows.is_empty() {
            "Both sides changed this file, but their changes fit together."
        } else {
            "Pick the version to keep of each. All other changes, from both sides, are kept."
        });
        ui.add_space(8.0);
        let Resolution { file, picks, warnings, .. } = &mut self.resolution;
        let picks_before = picks.clone();
        let height = window.y - 300.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for ((clash, rows), pick) in file.clashes().zip(&self.rows).zip(picks.iter_mut()) {
                egui::Frame::group(ui.style())
                    .inner_margin(10)
                    .show(ui, |ui| card(ui, theme, clash, rows, pick));
                ui.add_space(4.0);
            }
            for warning in warnings.iter() {
                ui.colored_label(theme.warning, sentence(warning) + ".");
            }
        });
        let warning = self.loose_ends.iter().take(2).map(|warning| sentence(warning) + ".");
        warning.for_each(|warning| drop(ui.colored_label(theme.warning, warning)));
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme.error, sentence(refusal));
        }
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let open = picks.iter().filter(|pick| pick.is_none()).count();
            let save = ui.add_enabled_ui(open == 0, |ui| {
                widgets::primary_button(ui, theme, "Save the result")
            });
            let is_later = ui.button("Later").clicked()
                || ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
            if open > 0 {
                ui.weak(format!("{open} left to pick"));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                for side in [Side::Theirs, Side::Ours] {
                    if picks.len() > 1 && ui.button(format!("All {}", whose(side))).clicked() {
                        picks.fill(Some(side));
                    }
                }
            });
            save.inner.clicked().then_some(Pressed::Save).or(is_later.then_some(Pressed::Later))
        });
        if *picks != picks_before {
            (self.loose_ends, self.refusal) = (self.resolution.loose_ends(), None);
            ui.ctx().request_repaint();
        }
        buttons.inner
    }
}

/// A label and a cell for each side, in columns that line up from row to row.
fn columns(ui: &mut Ui, label: RichText, mut side_cell: impl FnMut(&mut Ui, Side)) {
    let width = (ui.available_width() - LABEL_WIDTH) / 2.0 - ui.spacing().item_spacing.x - 1.0;
    let cell = |ui: &mut Ui, width: f32, content: &mut dyn FnMut(&mut Ui)| {
        ui.vertical(|ui| {
            ui.set_width(width);
            content(ui);
        });
    };
    ui.horizontal_top(|ui| {
        cell(ui, LABEL_WIDTH, &mut |ui| drop(ui.add(Label::new(label.clone()).wrap())));
        for side in Side::BOTH {
            cell(ui, width, &mut |ui| side_cell(ui, side));
        }
    });
}

fn card(ui: &mut Ui, theme: &Theme, clash: &Clash, rows: &[Row], pick: &mut Option<Side>) {
    let subject = sentence(&clash.subject());
    ui.label(RichText::new(&subject).font(widgets::bold(14.0)));
    columns(ui, RichText::new(""), |ui, side| {
        let is_picked = *pick == Some(side);
        let icon = if is_picked { icons::CHECK_CIRCLE } else { icons::CIRCLE };
        let is_absent = side.of(clash.sides.each_ref()).is_empty();
        let text = format!(
            "{icon}  Keep {}{}",
            whose(side),
            if is_absent { ": leave it out" } else { "" }
        );
        let button = Button::new(text).selected(is_picked);
        let response = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
        widgets::name(&response, format!("{subject}: keep {}", whose(side)));
        if response.clicked() {
            *pick = Some(side);
        }
    });
    for Row { label, values } in rows {
        columns(ui, RichText::new(sentence(label)).color(theme.text_weak), |ui, side| {
            let value = side.of(values.each_ref()).as_deref();
            let text = RichText::new(value.unwrap_or("–"));
            let text = match *pick {
                _ if value.is_none() || values[0] == values[1] => text.color(theme.text_weak),
                Some(picked) if picked != side => text.color(theme.text_weak).strikethrough(),
                _ => text.color(theme.warning),
            };
            ui.add(Label::new(text).wrap());
        });
    }
}
