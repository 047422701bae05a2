//! The project's scenes.

use cuewire_assets::icons;
use cuewire_shared::doc::{Name, Project};
use egui::{Button, RichText, ScrollArea, TextEdit, Ui};

use super::{Cx, Request};
use crate::app::Verb;
use crate::widgets;
use crate::workbench::{Command, Edit, Named};

#[derive(Default)]
pub struct ScenesPanel {
    filter: String,
}

impl ScenesPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| {
                cx.verb_button(ui, Verb::NewScene);
                let filter = ui.add(
                    TextEdit::singleline(&mut self.filter)
                        .hint_text("Filter scenes")
                        .desired_width(f32::INFINITY),
                );
                widgets::name(&filter, "Filter scenes");
            });
            let (scenes, filter) = (&cx.bench.bundle().scenes, self.filter.to_lowercase());
            if scenes.is_empty() {
                return widgets::empty_hint(
                    ui,
                    cx.theme,
                    icons::FILM_SLATE,
                    "No scenes yet. Add one with the + above.",
                );
            }
            let names: Vec<_> = scenes
                .keys()
                .filter(|name| filter.is_empty() || name.to_lowercase().contains(&filter))
                .collect();
            let height = ui.spacing().interact_size.y;
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                height,
                names.len(),
                |ui, rows| {
                    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                        names[rows].iter().for_each(|name| row(ui, cx, name));
                    });
                },
            );
        });
    }
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, name: &Name) {
    let bench = cx.bench;
    let (icon, role) = match &bench.bundle().scenes[name] {
        scene if !scene.params.is_empty() => (icons::PUZZLE_PIECE, "A template"),
        _ if bench.story().first_scene() == Some(name) => (icons::FLAG, "The first scene"),
        _ => (icons::FILM_SLATE, "A scene"),
    };
    let worst = bench.problems_of(name).min_by_key(|problem| problem.code.severity());
    let (badge, color) =
        worst.map_or(("", cx.theme.text), |problem| widgets::severity(cx.theme, problem));
    let button =
        Button::selectable(name == bench.scene_name(), format!("{icon}  {name}")).truncate();
    let response = ui.add(button.right_text(RichText::new(badge).color(color))).on_hover_text(role);
    widgets::name(&response, format!("Scene {name}"));
    if response.clicked() {
        cx.run(Command::Reveal { scene: name.clone(), node: None });
    }
    response.context_menu(|ui| {
        if ui.button("Rename…").clicked() {
            cx.request(Request::AskToRename(Named::Scene, name.clone()));
        }
        if ui.button("Make it the first scene").clicked() {
            cx.run(Edit::SetProject(Box::new(Project {
                first_scene: Some(name.clone()),
                ..bench.project().clone()
            })));
        }
        if ui.button("Delete").clicked() {
            cx.run(Edit::DeleteScene(name.clone()));
            cx.request(Request::Tell(format!("Deleted the scene {name}. Undo brings it back.")));
        }
    });
}
