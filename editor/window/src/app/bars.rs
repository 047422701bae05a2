//! The menus and scene tabs above the panels, and the status below them.

use std::path::PathBuf;

use cuewire_shared::Mistake;
use cuewire_workbench::{Command, DocKey, Workbench};
use egui::{Align, Button, Layout, Margin, Panel, RichText, Ui};

use super::App;
use super::session::Session;
use crate::context::{Menu, Pane, Request, Verb, Workspace};
use crate::{icons, widgets};

/// Checking this many is over before a word about it could be read.
const FEW_SCENES: usize = 20;

/// How long a message stays in the status bar, in seconds.
const NOTICE_TIME: f64 = 8.0;

pub(super) struct Notice {
    text: String,
    pub is_warning: bool,
    until: f64,
}

impl App {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        let until = self.ctx.input(|input| input.time) + NOTICE_TIME;
        self.notice = Some(Notice { text: text.into(), is_warning: false, until });
        self.ctx.request_repaint();
    }

    pub(super) fn warn(&mut self, mistake: &Mistake) {
        self.tell(widgets::sentence(&format!("{mistake}.")));
        self.notice.iter_mut().for_each(|notice| notice.is_warning = true);
    }

    pub(super) fn tell_reloaded(&mut self, keys: &[DocKey]) {
        match (keys, self.bench()) {
            ([], _) | (_, None) => {}
            ([key], Some(bench)) => {
                self.tell(format!("Reloaded {}, which changed on disk.", bench.file_of(key)))
            }
            _ => self.tell(format!("Reloaded {} files that changed on disk.", keys.len())),
        }
    }

    fn bar(&self, panel: Panel) -> Panel {
        panel.show_separator_line(false).frame(
            egui::Frame::NONE.fill(self.theme().chrome).inner_margin(Margin::symmetric(8, 3)),
        )
    }

    pub(super) fn menu_bar(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let mut recent = None;
        self.bar(Panel::top("menus")).show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                for menu in Menu::ALL {
                    let button = ui.menu_button(format!("{menu:?}"), |ui| {
                        recent = self.menu(ui, menu, requests)
                    });
                    widgets::name(&button.response, format!("{menu:?} menu"));
                }
                ui.add_space(16.0);
                if self.session.is_some() {
                    self.workspaces(ui, requests);
                    ui.add_space(16.0);
                }
                if let Some(bench) = self.bench() {
                    let tabs = egui::ScrollArea::horizontal().scroll_bar_visibility(
                        egui::scroll_area::ScrollBarVisibility::AlwaysHidden,
                    );
                    tabs.show(ui, |ui| self.scene_tabs(ui, bench, requests));
                }
            });
        });
        recent.into_iter().for_each(|path: PathBuf| self.when_safe(move |app| app.open(&path)));
    }

    fn workspaces(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let layout = &self.prefs.layout;
        let shown = Workspace::ALL.map(|it| it == layout.workspace() && !layout.is_maximised());
        let restore = layout.is_maximised().then_some((Verb::Maximise, "Restore the panels", true));
        let buttons =
            Verb::WORKSPACES.into_iter().zip(shown).map(|(it, is_on)| (it, it.label(), is_on));
        for (verb, label, is_on) in buttons.chain(restore) {
            let button = ui.selectable_label(is_on, format!("{} {label}", verb.icon()));
            widgets::name(
                &button,
                if verb == Verb::Maximise { label.into() } else { format!("{label} workspace") },
            );
            let button = button.on_hover_text(verb.keys(&self.ctx).unwrap_or_default());
            requests.extend(button.clicked().then_some(Request::Invoke(verb)));
        }
    }

    /// Returns the recent project that was picked.
    fn menu(&self, ui: &mut Ui, menu: Menu, requests: &mut Vec<Request>) -> Option<PathBuf> {
        let mut picked = None;
        for (place, (_, verbs)) in Verb::SECTIONS.iter().filter(|(of, _)| *of == menu).enumerate() {
            if place > 0 {
                ui.separator();
            }
            requests.extend(
                verbs
                    .iter()
                    .filter(|verb| verb.menu_item(ui, self.bench()))
                    .map(|verb| Request::Invoke(*verb)),
            );
            if verbs.contains(&Verb::Open) && !self.prefs.recent.is_empty() {
                ui.menu_button(format!("{}  Open recent", icons::CLOCK_COUNTER_CLOCKWISE), |ui| {
                    picked = self
                        .prefs
                        .recent
                        .iter()
                        .filter(|path| ui.button(cuewire_tools::system::shown(path)).clicked())
                        .last()
                        .cloned();
                });
            }
        }
        if menu == Menu::View && self.session.is_some() {
            ui.separator();
            let panes = Pane::ALL
                .iter()
                .filter(|pane| ui.button(format!("{}  {}", pane.icon(), pane.title())).clicked());
            requests.extend(panes.map(|pane| Request::ShowPane(*pane)));
        }
        picked
    }

    fn scene_tabs(&self, ui: &mut Ui, bench: &Workbench, requests: &mut Vec<Request>) {
        for scene in bench.tabs() {
            let (theme, is_open) = (self.theme(), scene == bench.scene_name());
            let frame = egui::Frame::NONE.corner_radius(5).inner_margin(Margin::symmetric(6, 0));
            frame.fill(if is_open { theme.control } else { theme.panel }).show(ui, |ui| {
                let mark =
                    if bench.is_unsaved(&DocKey::Scene(scene.clone())) { " •" } else { "" };
                let label = RichText::new(format!("{} {scene}{mark}", icons::FILM_SLATE));
                let tab = ui.add(
                    Button::new(label.color(if is_open {
                        theme.text_strong
                    } else {
                        theme.text_weak
                    }))
                    .frame(false),
                );
                widgets::name(&tab, format!("Tab {scene}"));
                if tab.clicked() {
                    requests
                        .push(Request::Run(Command::Reveal { scene: scene.clone(), node: None }));
                }
                if bench.tabs().len() > 1 {
                    let close = ui.add(Button::new(RichText::new(icons::X).small()).frame(false));
                    widgets::name(&close, format!("Close {scene}"));
                    requests.extend(
                        (close.clicked() || tab.middle_clicked())
                            .then(|| Request::Run(Command::CloseTab(scene.clone()))),
                    );
                }
            });
        }
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (theme, now) = (self.theme(), self.ctx.input(|input| input.time));
        self.notice.take_if(|notice| notice.until <= now);
        let Some(Session { bench, media, problems, .. }) = &self.session else { return };
        self.bar(Panel::bottom("status")).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let counts = [
                        (problems.warnings, icons::WARNING, theme.warning),
                        (problems.errors, icons::X_CIRCLE, theme.error),
                    ];
                    for (count, icon, color) in counts {
                        let text = RichText::new(format!("{icon} {count}")).color(if count > 0 {
                            color
                        } else {
                            theme.text_weak
                        });
                        requests.extend(
                            ui.add(Button::new(text).frame(false))
                                .clicked()
                                .then_some(Request::ShowPane(Pane::Problems)),
                        );
                    }
                    if let Some(live) = bench.live() {
                        let (icon, color, text) = crate::panels::link::summary(live, theme);
                        let text = RichText::new(format!("{icon} {text}  ")).color(color);
                        let is_clicked = ui.add(Button::new(text).frame(false)).clicked();
                        requests.extend(is_clicked.then_some(Request::ShowPane(Pane::Link)));
                    }
                    if let Some(reason) = media.speaker.problem() {
                        ui.weak(format!("{} No sound  ", icons::SPEAKER_SLASH))
                            .on_hover_text(reason);
                    }
                    // Before the counts, whose coming and going would move Cancel.
                    self.job_bars(ui);
                    if let Some(progress) = bench.measuring().filter(|progress| progress.done > 0) {
                        ui.weak(format!(
                            "Measuring clips: {} of {}  ",
                            progress.done, progress.total
                        ));
                    } else if bench.unchecked() > FEW_SCENES {
                        ui.weak(format!("Checking: {} scenes to go  ", bench.unchecked()));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let text = match &self.notice {
                            Some(notice) => {
                                self.ctx.request_repaint_after_secs((notice.until - now) as f32);
                                RichText::new(&notice.text).color(if notice.is_warning {
                                    theme.warning
                                } else {
                                    theme.text
                                })
                            }
                            None => RichText::new(format!(
                                "{} lists every command",
                                Verb::Palette.keys(&self.ctx).unwrap_or_default()
                            ))
                            .weak(),
                        };
                        ui.add(egui::Label::new(text).truncate());
                    });
                });
            });
        });
    }
}
