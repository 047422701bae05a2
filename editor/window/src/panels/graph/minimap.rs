//! The whole graph in a corner, while not all of it is in view.

use egui::emath::RectTransform;
use egui::{Mesh, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::model::Model;
use super::view::View;
use crate::theme::Theme;
use crate::{actions, widgets};

const LARGEST: Vec2 = vec2(120.0, 76.0);
/// Of the nodes in a square of this side, only one is drawn.
const CELL: f32 = 2.0;
const CELLS: usize = (LARGEST.x / CELL) as usize;
/// The most of the panel's width that it takes.
pub const ROOM: f32 = LARGEST.x + 10.0;

/// The nodes as specks, made once for each change of the scene.
pub struct Minimap {
    bounds: Rect,
    size: Vec2,
    specks: Vec<(Rect, Option<cuewire_shared::doc::ActionKind>)>,
}

impl Minimap {
    pub fn new(model: &Model) -> Self {
        let bounds = model.bounds(&Default::default());
        let size = (bounds.size() * (LARGEST / bounds.size()).min_elem()).max(vec2(8.0, 8.0));
        let to_map = RectTransform::from_to(bounds, Rect::from_min_size(Default::default(), size));
        let mut covered = [[false; CELLS]; CELLS];
        let specks = model.nodes.iter().map(|node| (to_map.transform_rect(node.rect), node.kind));
        let specks = specks.filter(|(rect, _)| {
            let [x, y] = [rect.left(), rect.top()].map(|at| ((at / CELL) as usize).min(CELLS - 1));
            !std::mem::replace(&mut covered[y][x], true)
        });
        Self {
            bounds,
            size,
            specks: specks
                .map(|(rect, kind)| {
                    (Rect::from_min_size(rect.min, rect.size().max(vec2(2.0, 2.0))), kind)
                })
                .collect(),
        }
    }

    pub fn show(&self, ui: &Ui, theme: &Theme, panel: Rect, view: &mut View) {
        let visible = view.to_screen(panel).inverse() * panel;
        let rect = Rect::from_min_size(panel.max - self.size - vec2(14.0, 14.0), self.size);
        let id = ui.id().with("minimap");
        if self.specks.is_empty()
            || (visible.contains_rect(self.bounds) && !ui.ctx().is_being_dragged(id))
        {
            return;
        }
        let response = ui.interact(rect.expand(6.0), id, Sense::CLICK | Sense::DRAG);
        widgets::name(&response, "Minimap");
        let (painter, to_map) =
            (ui.painter_at(rect.expand(6.0)), RectTransform::from_to(self.bounds, rect));
        painter.rect(
            response.rect,
            5,
            theme.panel.gamma_multiply(0.9),
            Stroke::new(1.0, theme.outline),
            StrokeKind::Inside,
        );
        let mut mesh = Mesh::default();
        for (speck, kind) in &self.specks {
            mesh.add_colored_rect(
                speck.translate(rect.min.to_vec2()),
                actions::look(theme, *kind).color.gamma_multiply(0.8),
            );
        }
        painter.add(mesh);
        painter.rect_stroke(
            to_map.transform_rect(visible),
            2,
            Stroke::new(1.0, theme.text_strong),
            StrokeKind::Middle,
        );
        if let Some(pointer) = response.interact_pointer_pos() {
            view.centre = to_map.inverse().transform_pos_clamped(pointer);
        }
    }
}
