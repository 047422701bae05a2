//! "Why is it here?": the chain of times, beside the tracks and on them.

use cuewire_shared::Time;
use cuewire_shared::doc::Name;
use cuewire_tools::scene::diagram::node_of;
use cuewire_workbench::relations::{Reason, why};
use cuewire_workbench::{Command, Preview};
use egui::{Align2, Label, RichText, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, pos2};

use super::tracks::Tracks;
use super::view::View;
use crate::context::Cx;
use crate::widgets;

#[derive(Default)]
pub struct Why {
    pub is_open: bool,
    /// The node that is explained, and a time in the lap that is meant.
    subject: Option<(Name, Time)>,
    /// Selected by a click on a reason, which must not start a new chain.
    visited: Option<Name>,
    made_from: Option<u64>,
    reasons: Vec<Reason>,
    hovered: Option<usize>,
}

impl Why {
    pub fn ask(&mut self, node: &Name, near: Time) {
        *self = Self { is_open: true, subject: Some((node.clone(), near)), ..Self::default() };
        self.visited = Some(node.clone());
    }

    fn refresh(&mut self, cx: &Cx<'_>, preview: &Preview) {
        let selected = cx.bench.selection().only_node();
        if selected != self.visited.as_ref() {
            self.subject = selected.map(|node| (node.clone(), cx.bench.transport().playhead));
            (self.visited, self.made_from) = (selected.cloned(), None);
        }
        let content = Some(cx.bench.counters().content);
        if std::mem::replace(&mut self.made_from, content) != content {
            let subject = self.subject.iter().filter(|(node, _)| cx.scene.has_node(node));
            self.reasons =
                subject.flat_map(|(node, near)| why(cx.scene, preview, node, *near)).collect();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, preview: &Preview) {
        self.refresh(cx, preview);
        self.hovered = None;
        if self.reasons.is_empty() {
            let hint = "Click a cue to see the chain of times that placed it.";
            return widgets::empty_hint(ui, cx.theme, crate::icons::QUESTION, hint);
        }
        ScrollArea::vertical().id_salt("why").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (place, reason) in self.reasons.iter().enumerate() {
                let row =
                    ui.scope_builder(UiBuilder::new().id_salt(place).sense(Sense::CLICK), |ui| {
                        let fill =
                            if ui.response().hovered() { cx.theme.raised } else { cx.theme.panel };
                        let margin = egui::Margin { left: 27, right: 8, top: 4, bottom: 4 };
                        egui::Frame::NONE.fill(fill).inner_margin(margin).show(ui, |ui| {
                            ui.set_width(ui.available_width());
                            ui.add(
                                Label::new(RichText::new(&reason.sentence).size(12.0))
                                    .wrap()
                                    .selectable(false),
                            );
                        });
                    });
                let row = row.response.on_hover_cursor(egui::CursorIcon::PointingHand);
                badge(ui, cx, row.rect.min + egui::vec2(14.0, 12.0), place, 7.5);
                widgets::name(&row, format!("Reason {}", place + 1));
                self.hovered = self.hovered.or(row.hovered().then_some(place));
                if row.clicked() {
                    self.visited = Some(node_of(&reason.about.name).into());
                    let scene = cx.bench.scene_name().clone();
                    cx.run(Command::Reveal { scene, node: self.visited.clone() });
                    reason.moment.into_iter().for_each(|moment| cx.run(Command::Seek(moment)));
                }
            }
        });
    }

    /// Outlines the chain's cues, and numbers its moments as the list does.
    pub fn highlight(&self, ui: &Ui, cx: &Cx<'_>, view: &View, tracks: &Tracks, preview: &Preview) {
        for (place, reason) in self.reasons.iter().enumerate().rev().filter(|_| self.is_open) {
            let Some(moment) = reason.moment else { continue };
            let mut y = view.area.min.y + 9.0;
            if let Some((bar, cue)) = tracks.near(preview, &reason.about.name, moment) {
                let rect = view.rect(bar.lane, cue.start, cue.end);
                ui.painter().rect_stroke(rect, 4, (2.0, cx.theme.time_wire), StrokeKind::Outside);
                y = rect.min.y.max(view.y(0) + 7.0);
            }
            let radius = if self.hovered == Some(place) { 10.0 } else { 7.0 };
            badge(ui, cx, pos2(view.x(moment), y), place, radius);
        }
    }
}

fn badge(ui: &Ui, cx: &Cx<'_>, at: egui::Pos2, place: usize, radius: f32) {
    ui.painter().circle(at, radius, cx.theme.kinds.timing, (1.0, cx.theme.canvas));
    ui.painter().text(
        at,
        Align2::CENTER_CENTER,
        place + 1,
        widgets::bold(10.0),
        cx.theme.text_on_color,
    );
}
