//! Relations, drawn from the edge that is read to the edge that it places.

use cuewire_shared::time_expr::Edge;
use cuewire_workbench::Preview;
use egui::{Rect, Shape, Stroke, Ui, pos2, vec2};

use super::culling::VisibleBars;
use super::tracks::Tracks;
use super::view::View;
use crate::context::Cx;

/// More could not be told apart. Among specks, only the selection's links are drawn.
const MOST_DRAWN: usize = 500;

pub fn show(
    ui: &Ui,
    cx: &Cx<'_>,
    view: &View,
    tracks: &Tracks,
    visible: &VisibleBars,
    preview: &Preview,
) {
    let (cues, mut drawn) = (&preview.recording.cues, 0);
    for link in &tracks.links {
        let is_selected = visible.is_selected(link.from.0) || visible.is_selected(link.to.0);
        if drawn == MOST_DRAWN || (visible.is_dense() && !is_selected) {
            continue;
        }
        let [source, reader] = [link.from.0, link.to.0].map(|place| &tracks.bars[place]);
        let read = &cues[source.cue];
        let middle = |lane| view.y(lane) + view.lane_height / 2.0;
        let from = if link.from.1 == Edge::Start { read.start } else { read.end };
        let from = pos2(view.x(from), middle(source.lane));
        let to = pos2(view.x(reader.time_of(&cues[reader.cue], link.to.1)), middle(reader.lane));
        if !Rect::from_two_pos(from, to).intersects(view.area) {
            continue;
        }
        drawn += 1;
        let color = cx.theme.time_wire.gamma_multiply(if is_selected { 1.0 } else { 0.6 });
        let stroke = Stroke::new(if is_selected { 2.0 } else { 1.0 }, color);
        // An offset runs along the border between lanes, where it crosses no text.
        let side = if from.y < to.y { -0.5 } else { 0.5 };
        let border = to.y + side * view.lane_height;
        let path = if (from.x - to.x).abs() < 1.0 {
            vec![from, to]
        } else {
            vec![from, pos2(from.x, border), pos2(to.x, border), to]
        };
        ui.painter().add(Shape::line(path, stroke));
        let size = if is_selected { 1.1 } else { 0.7 };
        let rim = Stroke::new(1.0, cx.theme.canvas);
        ui.painter().circle(from, 3.5 * size, cx.theme.time_wire, rim);
        let way = -2.0 * side;
        let arrow =
            [vec2(0.0, 4.0 * way), vec2(-4.5 * way, -4.0 * way), vec2(4.5 * way, -4.0 * way)];
        let arrow = arrow.map(|corner| to + corner * size).into();
        ui.painter().add(Shape::convex_polygon(arrow, cx.theme.time_wire, rim));
    }
}
