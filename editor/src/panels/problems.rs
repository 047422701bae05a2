//! What is wrong with the project, each with a way to its step and, where there is one, a repair.

use cuewire_assets::icons;
use cuewire_shared::Diagnostic;
use egui::{Label, RichText, ScrollArea, Sense, Ui, UiBuilder};

use super::{Cx, Pane, Request};
use crate::widgets;
use crate::workbench::Command;

/// More would only be more of the same.
const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct ProblemsPanel {
    /// What `listed` was made from: the findings' revision and the open scene.
    made_from: Option<(u64, String)>,
    listed: Vec<Diagnostic>,
}

impl ProblemsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let key = Some((cx.bench.problems_revision(), cx.bench.scene_name().to_string()));
        if self.made_from != key {
            self.listed = cx.bench.problems().cloned().collect();
            self.listed.sort_by_key(|problem| {
                // Most projects await some translation, which must not bury what can be mended now.
                let is_awaited = problem.code == cuewire_shared::Code::MissingTranslation;
                let is_elsewhere = problem.scene.as_deref() != Some(cx.bench.scene_name());
                (problem.code.severity(), is_awaited, is_elsewhere)
            });
            self.made_from = key;
        }
        if self.listed.is_empty() {
            let text = if cx.bench.is_checking() {
                "Checking…"
            } else {
                "No problems in any scene, branch or language."
            };
            return widgets::empty_hint(ui, cx.theme, icons::CHECK_CIRCLE, text);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, problem) in self.listed.iter().take(MOST_LISTED).enumerate() {
                ui.push_id(index, |ui| row(ui, cx, problem));
            }
            if let Some(more) = self.listed.len().checked_sub(MOST_LISTED + 1) {
                ui.weak(format!("  and {} more", more + 1));
            }
        });
    }
}

fn row(ui: &mut Ui, cx: &mut Cx<'_>, problem: &Diagnostic) {
    let response = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
        let fill = if ui.response().hovered() { cx.theme.raised } else { cx.theme.panel };
        egui::Frame::NONE.fill(fill).inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            explain(ui, cx, problem);
        });
    });
    widgets::name(&response.response, format!("Problem: {}", problem.message));
    if response.response.clicked() {
        match &problem.scene {
            Some(scene) => cx.run(Command::Reveal {
                scene: scene.as_str().into(),
                node: problem.step.as_deref().map(Into::into),
            }),
            None if problem.file == cuewire_shared::asset_path::PROJECT_FILE => {
                cx.request(Request::ShowPane(Pane::Project))
            }
            None => {}
        }
    }
}

/// A problem with its hint and its repair, as the list, a node and a cue all show it.
pub fn explain(ui: &mut Ui, cx: &mut Cx<'_>, problem: &Diagnostic) {
    let (icon, color) = widgets::severity(cx.theme, problem);
    let place = match (&problem.scene, problem.line) {
        (Some(scene), _) if scene == cx.bench.scene_name().as_str() => String::new(),
        (Some(scene), _) => format!("{scene}: "),
        (None, Some(line)) => format!("{}, line {line}: ", problem.file),
        (None, None) => format!("{}: ", problem.file),
    };
    ui.horizontal_top(|ui| {
        ui.add(Label::new(RichText::new(icon).color(color).size(15.0)).selectable(false));
        ui.vertical(|ui| {
            ui.add(
                Label::new(place + &widgets::sentence(&problem.message)).wrap().selectable(false),
            );
            ui.add(
                Label::new(RichText::new(widgets::sentence(&problem.hint)).small().weak())
                    .wrap()
                    .selectable(false),
            );
            if let Some((repair, scene)) = cx.bench.repair(problem).zip(problem.scene.as_deref()) {
                let button = ui.button(format!("{} {}", icons::WRENCH, repair.label));
                widgets::name(&button, &repair.label);
                if button.clicked() {
                    cx.run(Command::Reveal { scene: scene.into(), node: None });
                    cx.run(repair.edit);
                    egui::Popup::close_all(ui.ctx());
                }
            }
        });
    });
}
